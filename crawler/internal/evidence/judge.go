// Package evidence decides when a page can go without the browser. It learns from a few pages what their scripts do to
// the furniture that they share, and does the same to the others, if their own content holds only kinds of markup
// that the scripts have been seen to leave alone. In doubt it renders.
package evidence

import (
	"context"
	"slices"
	"sync"
)

const (
	// trials is how many pages of a template must have agreed before any is skipped.
	trials = 3
	// hopeless is how many may fit no template, while none is trusted, before no more are compared.
	hopeless      = 12
	mostTemplates = 8
	// The gap between samples doubles while they agree.
	firstGap, widestGap = 8, 64
	// mostSets bounds the records of a site that gives every page a script of its own.
	mostSets = 200
)

// A Judge keeps one run's evidence. It is safe for concurrent use.
type Judge struct {
	mu       sync.Mutex
	records  map[Scripts]*record
	reaching [][]string // sets that have fetched data or added a frame
	sources  map[string]func() *source
}

// A record is what one set of scripts has been seen to do.
type record struct {
	always    bool
	opaque    bool // they load more code, which has not been read
	templates []*template
	// novelties counts, for each family of kinds, the pages that brought a new member to no effect.
	novelties map[string]int
	misfits   int           // pages that agreed with no template
	blamed    map[kind]bool // seen only on pages whose content they changed

	skipped          bool // some page has gone without them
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

// Skips reports whether a page, which is stripped by now, can go without the browser. If so it has been given
// what the browser would have; if not, Learn must follow. It waits for pages that are in the browser, if they will decide it.
func (j *Judge) Skips(ctx context.Context, page *Page) bool {
	for {
		steps, skip, awaited := j.decide(page)
		if awaited == nil {
			for _, s := range steps {
				s.change.apply(s.node)
			}
			page.Edited = len(steps) > 0
			return skip
		}
		select {
		case <-awaited:
		case <-ctx.Done():
			return false
		}
	}
}

func (j *Judge) decide(page *Page) (steps []step, skip bool, awaited chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	r := j.record(page)
	if !r.always && !page.needsScripts {
		t := r.templateOf(page)
		if t != nil && t.pages >= trials {
			steps, skip = t.fit(page)
		}
		if !skip {
			awaited = r.comingEvidence(page, t)
		} else if r.sinceSample++; r.sinceSample >= r.gap {
			r.sinceSample, r.gap, page.sampleOf, skip = 0, min(2*r.gap, widestGap), t, false
		}
	}
	if skip {
		r.skipped = true
		return steps, true, nil
	}
	if awaited == nil {
		page.record, r.inBrowser[page] = r, make(chan struct{})
	}
	return nil, false, awaited
}

// templateOf is the one template that knows all of a page's markup and is most like it, or nil.
func (r *record) templateOf(page *Page) (best *template) {
	least, tied := 0, false
	for _, t := range r.templates {
		if !t.knows(page, r.excuses) {
			continue
		}
		switch lacking := t.lacking(page); {
		case best == nil || lacking < least:
			best, least, tied = t, lacking, false
		case lacking == least:
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

func (r *record) excuses(about doubt) bool {
	return about.unnamed && !r.opaque || about.family != "" && r.novelties[about.family] >= trials
}

// proves reports whether the scripts are known to leave a kind of markup alone.
func (r *record) proves(k kind, about doubt) bool {
	return r.excuses(about) || slices.ContainsFunc(r.templates, func(t *template) bool { return t.kinds[k] > 0 })
}

// comingEvidence returns something to wait for, if the pages in the browser cover all that this one lacks.
func (r *record) comingEvidence(page *Page, t *template) (awaited chan struct{}) {
	agreed := 0
	for _, other := range r.templates {
		if t == nil || other == t {
			agreed = max(agreed, other.pages)
		}
	}
	if agreed+len(r.inBrowser) < trials {
		return nil
	}
	for _, awaited = range r.inBrowser {
		break
	}
	// A few at a time is enough to keep the browser busy, and each finding may spare the rest.
	if len(r.inBrowser) >= 2*trials {
		return awaited
	}
	for k, about := range page.kinds {
		if about.family != "" || r.proves(k, about) {
			continue
		}
		awaited = nil
		for other, finding := range r.inBrowser {
			if _, has := other.kinds[k]; has {
				awaited = finding
			}
		}
		if r.blamed[k] || awaited == nil {
			return nil
		}
	}
	return awaited
}

// A Finding is what rendering a page showed.
type Finding struct {
	Failed     bool // it showed nothing
	Reaches    bool // its scripts fetched data of its own or added a frame
	LoadedCode bool // its scripts loaded others
	Edits
}

// Learn takes a finding, and reports whether it disproves the evidence on which pages with these scripts were skipped.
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
	switch {
	case finding.Reaches:
		r.always = true
		if len(j.reaching) < mostSets {
			j.reaching = append(j.reaching, page.scripts)
		}
	case finding.Failed:
		r.misfits++
	case finding.InContent:
		// With nothing unusual on the page to blame, the scripts may change any page.
		r.misfits++
		r.always = !page.needsScripts && r.templateOf(page) != nil
		for k, about := range page.kinds {
			r.blamed[k] = r.blamed[k] || about.family == "" && !r.proves(k, about)
		}
	case page.sampleOf != nil && !page.sampleOf.agrees(finding.Edits):
		r.always = true
	default:
		r.file(page, finding.Edits)
	}
	trusted := slices.ContainsFunc(r.templates, func(t *template) bool { return t.pages >= trials })
	r.always = r.always || !trusted && r.misfits >= hopeless
	return r.always && r.skipped
}

// file adds a page to the template that it agrees with, or begins another.
func (r *record) file(page *Page, edits Edits) {
	novel := map[string]bool{}
	for k, about := range page.kinds {
		if about.family != "" && !novel[about.family] && !r.proves(k, about) {
			novel[about.family] = true
			r.novelties[about.family]++
		}
	}
	for _, t := range append([]*template{r.templateOf(page)}, r.templates...) {
		if t != nil && t.agrees(edits) {
			t.learn(page, edits)
			return
		}
	}
	if r.misfits++; len(r.templates) < mostTemplates {
		t := newTemplate()
		t.learn(page, edits)
		r.templates = append(r.templates, t)
	}
}

func (j *Judge) record(page *Page) *record {
	if r := j.records[page.Scripts]; r != nil {
		return r
	}
	r := &record{novelties: map[string]int{}, blamed: map[kind]bool{}, gap: firstGap, inBrowser: map[*Page]chan struct{}{}}
	r.always = slices.ContainsFunc(j.reaching, func(set []string) bool {
		return !slices.ContainsFunc(set, func(script string) bool { return !slices.Contains(page.scripts, script) })
	})
	if len(j.records) >= mostSets {
		for name, old := range j.records {
			if !old.skipped {
				delete(j.records, name)
			}
		}
	}
	j.records[page.Scripts] = r
	return r
}
