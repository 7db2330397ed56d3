// Package evidence decides when a page can go without the browser: once its scripts have been seen,
// on pages with the same kinds of markup, to add nothing for a reader. In doubt it renders.
package evidence

import (
	"context"
	"hash/fnv"
	"iter"
	"maps"
	"slices"
	"sync"
)

const (
	// trials is how many pages a set of scripts must have left alone before any is skipped.
	trials = 3
	// hopeless is how many they may change, and none leave alone, before no more are compared.
	hopeless = 8
	// The gap between samples doubles while they agree.
	firstGap, widestGap = 8, 64
	// mostSets bounds the records of a site that gives every page a script of its own.
	mostSets = 2000
)

// Scripts names a set of scripts. It is never 0.
type Scripts uint64

// Name names a set of scripts, in any order.
func Name(scripts []string) Scripts {
	sum := fnv.New64a()
	for _, script := range slices.Sorted(slices.Values(scripts)) {
		_, _ = sum.Write([]byte(script + "\n"))
	}
	return Scripts(sum.Sum64() | 1)
}

// A Judge keeps one run's evidence. It is safe for concurrent use.
type Judge struct {
	mu       sync.Mutex
	records  map[Scripts]*record
	reaching [][]string // sets that have fetched data or added a frame
	sources  map[string]func() *source
}

// A record is what one set of scripts has been seen to do.
type record struct {
	always         bool
	opaque         bool // they load more code, which has not been read
	quiet, changed int  // pages
	// kinds is true for markup that they have left alone, and false for what was seen only on pages that they changed.
	kinds   map[kind]bool
	touches Touches

	gap, sinceSample int
	inBrowser        map[*Page]chan struct{} // each is closed when its finding is in
}

// NewJudge makes a judge with no evidence.
func NewJudge() *Judge {
	return &Judge{records: map[Scripts]*record{}, sources: map[string]func() *source{}}
}

// AlwaysRuns reports whether no page with these scripts will be skipped, so that none need be described.
func (j *Judge) AlwaysRuns(scripts Scripts) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := j.records[scripts]
	return r != nil && r.always
}

// Skips reports whether the page can go without the browser. If not, Learn must follow.
// It waits for pages that are in the browser just now, if they will settle the matter.
func (j *Judge) Skips(ctx context.Context, page *Page) bool {
	for {
		skip, awaited := j.decide(page)
		if awaited == nil {
			return skip
		}
		select {
		case <-awaited:
		case <-ctx.Done():
			return false
		}
	}
}

func (j *Judge) decide(page *Page) (skip bool, awaited chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := j.record(page)
	switch {
	case r.always || page.needsScripts:
	case r.quiet >= trials && r.knows(page):
		if r.sinceSample++; r.sinceSample < r.gap {
			page.touches = maps.Clone(r.touches)
			return true, nil
		}
		r.sinceSample, r.gap = 0, min(2*r.gap, widestGap)
	default:
		if awaited = r.comingEvidence(page); awaited != nil {
			return false, awaited
		}
	}
	page.record, r.inBrowser[page] = r, make(chan struct{})
	return false, nil
}

// unproven yields the page's kinds of markup that the scripts have not been seen to leave alone.
func (r *record) unproven(page *Page) iter.Seq[kind] {
	return func(yield func(kind) bool) {
		for kind, unnamed := range page.kinds {
			if !r.kinds[kind] && (!unnamed || r.opaque) && !yield(kind) {
				return
			}
		}
	}
}

func (r *record) knows(page *Page) bool {
	for range r.unproven(page) {
		return false
	}
	return true
}

// comingEvidence returns something to wait for, if the pages in the browser cover all that this one lacks.
func (r *record) comingEvidence(page *Page) (awaited chan struct{}) {
	if r.quiet+len(r.inBrowser) < trials {
		return nil
	}
	for _, awaited = range r.inBrowser {
		break
	}
	for kind := range r.unproven(page) {
		awaited = nil
		for other, finding := range r.inBrowser {
			if _, has := other.kinds[kind]; has {
				awaited = finding
			}
		}
		if _, blamed := r.kinds[kind]; blamed || awaited == nil {
			return nil
		}
	}
	return awaited
}

// A Finding is what rendering a page showed.
type Finding struct {
	Failed     bool // it showed nothing
	Changed    bool // a reader would have missed something without the browser
	Reaches    bool // its scripts fetched data or added a frame
	LoadedCode bool // its scripts loaded others
	Touches    Touches
}

// Learn takes a finding, and reports whether it disproves the evidence on which pages with these scripts may have been skipped.
func (j *Judge) Learn(page *Page, finding Finding) (disproved bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := page.record
	if r == nil {
		return false
	}
	close(r.inBrowser[page])
	delete(r.inBrowser, page)
	if r.always {
		return false
	}
	r.opaque = r.opaque || finding.LoadedCode
	finding.Changed = finding.Changed || !r.touches.adopt(finding.Touches)
	switch {
	case finding.Reaches:
		r.always = true
		if len(j.reaching) < mostSets {
			j.reaching = append(j.reaching, page.scripts)
		}
	case finding.Changed, finding.Failed:
		// With nothing unusual on the page to blame, the scripts may change any page.
		r.changed++
		r.always = finding.Changed && !page.needsScripts && r.knows(page) || r.quiet == 0 && r.changed >= hopeless
		for kind := range r.unproven(page) {
			r.kinds[kind] = false
		}
	default:
		r.quiet++
		for kind := range page.kinds {
			r.kinds[kind] = true
		}
	}
	return r.always && r.quiet >= trials
}

func (j *Judge) record(page *Page) *record {
	if r := j.records[page.Scripts]; r != nil {
		return r
	}
	r := &record{kinds: map[kind]bool{}, touches: Touches{}, gap: firstGap, inBrowser: map[*Page]chan struct{}{}}
	r.always = slices.ContainsFunc(j.reaching, func(set []string) bool {
		return !slices.ContainsFunc(set, func(script string) bool { return !slices.Contains(page.scripts, script) })
	})
	if len(j.records) >= mostSets {
		for name, old := range j.records {
			if old.quiet < trials {
				delete(j.records, name)
			}
		}
	}
	j.records[page.Scripts] = r
	return r
}
