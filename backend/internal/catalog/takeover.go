package catalog

import (
	"context"
	"strings"

	"sitekeep/crawler"
)

// A Resemblance says how far a site still looks like its copy, by what an update has checked so far.
type Resemblance struct {
	Checked     int  // pages that the site still had when last asked
	Strange     int  // those that are now unlike themselves, gone, led elsewhere, or all one page
	FrontUnlike bool // nothing is left of the front page
}

// A checkedPage is a page in front, with what an update found in its place.
type checkedPage struct {
	key, oldText, oldTitle, text, title string
	leftFor                             string // where it newly leads, if not to a saved page
	revision                            crawler.Revision
	outcome                             crawler.Outcome
}

// Resemblance tells a site that is parked, closed or behind a sign-in wall from one that has only changed.
func (c *Catalog) Resemblance(ctx context.Context, site *Site) (result Resemblance, err error) {
	front := FollowAliases(site.Key(site.StartURL), func(key string) string {
		address, failure := c.Address(ctx, site.ID, key)
		if err = failure; address == nil {
			return ""
		}
		return address.SameAs
	})
	if err != nil {
		return result, err
	}
	pages := stream(ctx, c.reader, func(p *checkedPage) []any {
		return []any{&p.key, &p.outcome, &p.oldText, &p.oldTitle, &p.text, &p.title, &p.revision, &p.leftFor}
	}, `SELECT a.key, a.outcome, c.text_digest, c.title, coalesce(n.text_digest, ''), coalesce(n.title, ''), coalesce(n.revision, ''),
			iif(n.id IS NULL AND a.final_url NOT IN (a.url, c.url, a.prior ->> 'final_url'), a.final_url, '')
		FROM addresses a JOIN captures c ON c.id = a.capture
		LEFT JOIN addresses t ON t.site = a.site AND t.key = a.next_same_as
		LEFT JOIN captures n ON n.id = iif(t.id IS NULL, max(a.next_capture, a.next_held_back), max(t.next_capture, t.next_held_back, t.capture))
		WHERE a.site = ? AND a.same_as = '' AND a.outcome != 'queued' AND c.type = 'text/html'
			AND nullif(a.prior, '') ->> 'outcome' != 'gone'`, site.ID)
	var alike convergence
	for page, err := range pages {
		if err != nil {
			return result, err
		}
		result.Checked++
		alike.add(page)
		if page.revision == crawler.RevisionUnlike || page.outcome == crawler.Gone || page.outcome != crawler.Saved && page.leftFor != "" {
			result.Strange++
			result.FrontUnlike = result.FrontUnlike || page.key == front
		}
	}
	result.Strange = max(result.Strange, alike.most)
	return result, nil
}

// A convergence finds the most pages that have become one and the same, which they may do within the site's own frame.
// They count as the same by text or by title, since such a page often repeats the address asked for.
type convergence struct {
	counts    map[string]int
	oldTitles map[string]bool
	most      int
}

func (c *convergence) add(page checkedPage) {
	if c.counts == nil {
		c.counts, c.oldTitles = map[string]int{}, map[string]bool{}
	}
	note := func(kind, was, is string) {
		if is != "" && is != was {
			if c.counts[kind+is]++; c.counts[kind+is] > 1 {
				c.most = max(c.most, c.counts[kind+is])
			}
		}
	}
	note("text ", page.oldText, page.text)
	// A site whose pages all shared one title before has only been renamed.
	if page.text != page.oldText && !c.oldTitles[page.oldTitle] {
		note("title ", page.oldTitle, page.title)
	}
	c.oldTitles[page.oldTitle] = true
	leftFor, _, _ := strings.Cut(page.leftFor, "?")
	note("address ", "", leftFor)
}
