package crawler

import (
	"context"

	"sitekeep/crawler/internal/platform"
)

// A PreviewPlatform is the software that a site runs, with the count that it gives of its own articles or threads.
type PreviewPlatform struct {
	Name  string `json:"name"`
	Sort  string `json:"sort" enum:"wiki,blog,forum,code,manual"`
	Count int    `json:"count"`
	Whole bool   `json:"whole"` // its list was read to its end
}

// readPlatform names the site's platform at once, and then counts what it lists for half the time that sitemaps get.
func (p *previewer) readPlatform(ctx context.Context) {
	if p.front == nil || p.front.Name() == "" {
		return
	}
	found := PreviewPlatform{Name: p.front.Name(), Sort: p.front.Sort()}
	tell := func() {
		p.Platform = new(found)
		p.publish()
	}
	tell()
	ctx, cancel := context.WithTimeout(ctx, previewTime/2)
	defer cancel()
	site := newScope(p.URL, Options{Scope: ScopeSite}, false)
	listed, _ := p.front.List(ctx, platform.ListConfig{
		Fetch: p.gate.Fetch, Documents: documentsForSection,
		Emit: func(foundIn string, pages []string) error {
			for _, address := range admitListed(ctx, p.gate, site, foundIn, pages) {
				if found.Count++; address.Outcome == Queued {
					p.Listed = true
					p.count(address.URL)
				}
			}
			tell()
			return nil
		},
	})
	found.Whole = listed.List != ""
	tell()
}
