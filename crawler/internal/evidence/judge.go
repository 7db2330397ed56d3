// Package evidence decides when a page can go without the browser: once its scripts have been seen,
// on pages with the same kinds of markup, to add nothing for a reader. In doubt it renders.
package evidence

import (
	"hash/fnv"
	"slices"
	"sync"
)

const (
	// trials is how many pages a set of scripts must have left alone before any is skipped.
	trials = 3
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
	always bool
	quiet  int           // pages that they left alone
	kinds  map[kind]bool // the markup of those pages

	gap, sinceSample int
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

// Skips reports whether the page can go without the browser. It may be asked again while it says no.
func (j *Judge) Skips(page *Page) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := j.records[page.Scripts]
	if page.sample || r == nil || !r.vouchesFor(page) {
		return false
	}
	if r.sinceSample++; r.sinceSample >= r.gap {
		page.sample, r.sinceSample, r.gap = true, 0, min(2*r.gap, widestGap)
	}
	return !page.sample
}

func (r *record) vouchesFor(page *Page) bool {
	return !r.always && r.quiet >= trials && !page.needsScripts && r.knows(page)
}

func (r *record) knows(page *Page) bool {
	for kind := range page.kinds {
		if !r.kinds[kind] {
			return false
		}
	}
	return true
}

// A Finding is what rendering a page showed.
type Finding struct {
	Changed bool // a reader would have missed something without the browser
	Reaches bool // its scripts fetched data or added a frame
}

// Learn takes a finding, and reports whether it disproves the evidence on which pages with these scripts may have been skipped.
func (j *Judge) Learn(page *Page, finding Finding) (disproved bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := j.record(page)
	if r.always {
		return false
	}
	switch {
	case finding.Reaches:
		r.always = true
		if len(j.reaching) < mostSets {
			j.reaching = append(j.reaching, page.scripts)
		}
	case page.needsScripts && finding.Changed:
	case finding.Changed:
		// With nothing unusual on the page to blame, the scripts may change any page.
		r.always = r.knows(page)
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
	r := &record{kinds: map[kind]bool{}, gap: firstGap}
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
