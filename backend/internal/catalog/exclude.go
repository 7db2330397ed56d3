package catalog

import (
	"context"
	"slices"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// An Exclusion is the rows of a site that a pattern matches. The start and its front page are never among them.
type Exclusion struct {
	Pattern      string
	Held, Queued int // copies, and addresses still to be asked for

	matched []Address
	// aliases are the rows that lead to a matched copy without matching themselves, by its key.
	aliases map[string][]Address
}

// Match finds what leaving a pattern out would touch.
func (c *Catalog) Match(ctx context.Context, site *Site, pattern string) (*Exclusion, error) {
	front, err := c.Current(ctx, site.ID, site.Key(site.StartURL))
	if err != nil {
		return nil, err
	}
	e, matches := &Exclusion{Pattern: pattern, aliases: map[string][]Address{}}, crawler.Pattern(pattern)
	others := 0
	for a, err := range c.Addresses(ctx, site.ID) {
		isCopy := a.Capture != 0 && a.SameAs == ""
		switch {
		case err != nil:
			return nil, err
		case a.Rule == "start", front != nil && a.ID == front.Address.ID:
		case matches(a.URL):
			if e.matched = append(e.matched, a); isCopy {
				e.Held++
			} else if a.Outcome == crawler.Queued {
				e.Queued++
			}
		case a.SameAs != "":
			e.aliases[a.SameAs] = append(e.aliases[a.SameAs], a)
		case isCopy:
			others++
		}
	}
	switch {
	case len(e.matched) == 0:
		return nil, reason.NothingMatches.With("pattern", pattern)
	case others == 0 && front != nil && matches(front.Address.URL):
		return nil, reason.EverythingMatches.With("pattern", pattern)
	}
	return e, nil
}

// Exclude leaves a pattern out from now on. With remove, the copies that it matches go too, with all their versions.
func (c *Catalog) Exclude(ctx context.Context, site *Site, e *Exclusion, remove bool) error {
	return c.write(ctx, func(t *transaction) {
		options := t.readSite(site.ID).Options
		if !slices.Contains(options.Pruned, e.Pattern) {
			options.Pruned = append(options.Pruned, e.Pattern)
		}
		t.exec("UPDATE sites SET options = ? WHERE id = ?", asJSON{options}, site.ID)
		for _, a := range e.matched {
			switch holds := a.Capture != 0 || a.SameAs != ""; {
			case holds && remove:
				t.handDown(a, e)
				t.exclude(a, e.Pattern)
			case !holds && (a.Outcome == crawler.Queued || remove && a.Outcome != crawler.Skipped):
				t.exclude(a, e.Pattern)
			}
		}
		if remove {
			t.recount(site.ID)
		}
	})
}

// handDown gives a copy to another address that had the same content, and would otherwise lose it.
// An address that only redirects to it goes with it.
func (t *transaction) handDown(holder Address, e *Exclusion) {
	aliases := e.aliases[holder.Key]
	heir := slices.IndexFunc(aliases, func(a Address) bool { return holder.Capture != 0 && (a.FinalURL == "" || a.FinalURL == a.URL) })
	for i, alias := range aliases {
		switch {
		case heir < 0:
			t.exclude(alias, e.Pattern)
		case i == heir:
			t.exec("UPDATE captures SET address = ?, url = ? WHERE id = ?", alias.ID, alias.URL, holder.Capture)
			t.publish(alias.ID, holder.Capture, "")
		default:
			t.publish(alias.ID, alias.Capture, aliases[heir].Key)
		}
	}
}

// exclude leaves a row as if the pattern had refused it on sight, so that dropping the pattern queues it again.
func (t *transaction) exclude(a Address, pattern string) {
	t.exec(`UPDATE addresses SET outcome = 'skipped', rule = ?, reason = ?, intent = '', status = 0, final_url = '', observed_at = 0, held_back = 0
		WHERE id = ?`, "exclude:"+pattern, asJSON{reason.Excluded.With("pattern", pattern)}, a.ID)
	if a.Capture == 0 && a.SameAs == "" {
		return
	}
	for _, table := range []string{"captures", "differences", "replaced"} {
		t.exec("DELETE FROM "+table+" WHERE address = ?", a.ID)
	}
	t.publish(a.ID, 0, "")
}
