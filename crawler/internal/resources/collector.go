// Package resources gathers all that a page shows, through style sheets, frames and drawings, into a manifest.
// Each resource is fetched, stripped and stored once a run.
package resources

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"sitekeep/crawler/internal/capture"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
)

const (
	// mostLevels bounds sheets and frames inside one another, which a server can make up without end.
	mostLevels    = 12
	mostResources = 10_000
	// atOnce is how many of a page's resources are in hand together. The gate bounds the requests.
	atOnce = 16
)

// An Entry is one line of a manifest.
type Entry = record.Resource

// Config connects a Collector to its run.
type Config struct {
	Fetch capture.Fetch
	// Render runs a frame's scripts. It returns nil if there are none to run.
	Render   func(context.Context, *Document, *gate.Response) (*Rendered, error)
	Store    record.StreamStore
	LeaveOut func(scope.FileKind) bool

	Media Media

	TextLimit int64 // for a sheet, frame or drawing, which must be held in memory to be stripped
	Refresh   bool  // send no conditional requests
	Mend      bool  // ask only for what the held copy lacks or has lost
}

// A Collector serves one run. It is safe for concurrent use.
type Collector struct {
	config  Config
	shown   memo[*node] // as the site has them now
	held    memo[*node] // as the store has them, by hash too
	loaded  memo[Entry]
	imports imports
}

// New makes a Collector.
func New(config Config) *Collector { return &Collector{config: config} }

// A Page is what Collect starts from.
type Page struct {
	URL      string
	Refs     *Refs
	Rendered *Rendered // nil if no script counts
	Previous []Entry   // the manifest of the copy that is held
	// MediaLater leaves video and sound as MediaToCome, for a repair to fetch.
	MediaLater bool
}

// A Manifest is all that a page needs.
type Manifest struct {
	Shown, Loaded []Entry
	// Links are the page's frames, which may be pages of the site too, and the links in them.
	Links    []scope.Link
	Warnings []*reason.Reason
}

// A need is a resource and who asks for it.
type need struct {
	ref
	referer, policy, encoding string
	previous                  Entry
}

// Collect returns once every resource is stored or known to be missing. Its error is a Halt or ctx's.
//
// It goes level by level, and no resource waits for those that it names, so a circle of imports is no trouble.
func (c *Collector) Collect(ctx context.Context, page Page) (Manifest, error) {
	g := gathering{seen: map[ref]bool{}, places: map[string]int{}, previous: map[string]Entry{}}
	for _, entry := range page.Previous {
		g.previous[entry.URL] = entry
	}
	if err := c.Adopt(page.Rendered); err != nil {
		return Manifest{}, err
	}
	loaded, err := c.loadedBy(ctx, page.Rendered, page.URL)
	if err != nil {
		return Manifest{}, err
	}
	g.policy = page.Refs.referrers.policy
	g.want(page.Refs, page.URL, false)
	g.wantStyled()
	for level := 0; len(g.next) > 0; level++ {
		needs := g.next
		g.next = nil
		nodes, err := each(needs, c.atHand, func(n need) (*node, error) {
			if level >= mostLevels {
				return missing(n, reason.NestedTooDeep.With()), nil
			}
			if page.MediaLater && n.role == media && !IsMade(n.url) && !c.config.LeaveOut(scope.Media) {
				return missing(n, reason.MediaToCome.With()), nil
			}
			return c.get(ctx, n)
		})
		if err != nil {
			return Manifest{}, err
		}
		for _, found := range nodes {
			g.add(found, page.URL)
			loaded = append(loaded, found.loaded...)
		}
		g.wantStyled()
	}
	for _, entry := range loaded {
		if _, listed := g.places[entry.URL]; !listed {
			g.places[entry.URL] = -1
			g.Loaded = append(g.Loaded, entry)
		}
	}
	if len(g.seen) >= mostResources {
		g.Warnings = append(g.Warnings, reason.TooManyResources.With("limit", strconv.Itoa(mostResources)))
	}
	return g.Manifest, nil
}

type gathering struct {
	Manifest
	seen     map[ref]bool
	places   map[string]int // in Shown
	previous map[string]Entry
	next     []need
	policy   string // the page's referrer policy, for what states none

	documents []func() names // the page and its frames
	styled    []styled       // wait for a document that their rule can match
}

// want takes what a document, sheet or drawing names. A drawing's rules style the drawing, whose names are not kept.
func (g *gathering) want(refs *Refs, referer string, isDrawing bool) {
	needOf := func(r ref) need {
		return need{r, referer, cmp.Or(refs.ReferrerPolicy(r.url), g.policy), refs.encoding, g.previous[r.url]}
	}
	for _, r := range refs.shown {
		g.wantOne(needOf(r))
	}
	if refs.names != nil {
		g.documents = append(g.documents, refs.names)
	}
	for _, s := range refs.styled {
		if s.need = needOf(s.ref); isDrawing || len(g.documents) == 0 {
			g.wantOne(s.need)
		} else {
			g.styled = append(g.styled, s)
		}
	}
}

func (g *gathering) wantOne(n need) {
	if !g.seen[n.ref] && len(g.seen) < mostResources {
		g.seen[n.ref] = true
		g.next = append(g.next, n)
	}
}

func (g *gathering) add(n *node, page string) {
	if place, listed := g.places[n.URL]; !listed {
		g.places[n.URL] = len(g.Shown)
		g.Shown = append(g.Shown, n.Entry)
	} else if g.Shown[place].Missing != nil {
		g.Shown[place] = n.Entry
	}
	g.Warnings = append(g.Warnings, n.warnings...)
	referer := page
	if n.Type == HTML && strings.HasPrefix(n.base, "http") && !IsMade(n.base) {
		referer = n.base
		g.Links = append(g.Links, scope.Link{URL: n.base, From: page})
	}
	if n.Type == HTML || n.role == frame {
		g.Links = append(g.Links, n.refs.links...)
	}
	g.want(&n.refs, referer, n.Type == SVG)
}
