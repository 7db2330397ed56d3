package catalog

import (
	"context"
	"strings"
)

// Convergence says how many saved pages an update has checked, and the most that have changed into one
// and the same page: the sign of a site that is parked, closed or behind a sign-in wall.
// Pages count as the same by text or by title, since such a page often repeats the address asked for.
func (c *Catalog) Convergence(ctx context.Context, site string) (alike, checked int, err error) {
	type row struct{ oldText, oldTitle, text, title, leftFor string }
	rows := stream(ctx, c.reader, func(r *row) []any { return []any{&r.oldText, &r.oldTitle, &r.text, &r.title, &r.leftFor} }, `
		SELECT c.text_digest, c.title, coalesce(n.text_digest, ''), coalesce(n.title, ''),
			iif(n.id IS NULL AND a.final_url NOT IN (a.url, c.url), a.final_url, '')
		FROM addresses a JOIN captures c ON c.id = a.capture
		LEFT JOIN addresses t ON t.site = a.site AND t.key = a.next_same_as
		LEFT JOIN captures n ON n.id = iif(t.id IS NULL, a.next_capture, max(t.next_capture, t.capture))
		WHERE a.site = ? AND a.same_as = '' AND a.outcome != 'queued' AND c.type = 'text/html'`, site)
	counts := map[string]int{}
	note := func(kind, was, is string) {
		if is != "" && is != was {
			counts[kind+is]++
			alike = max(alike, counts[kind+is])
		}
	}
	titles := map[string]bool{}
	for r, err := range rows {
		if err != nil {
			return 0, 0, err
		}
		checked++
		note("text ", r.oldText, r.text)
		// A site whose pages all shared one title before has only been renamed.
		if r.text != r.oldText && !titles[r.oldTitle] {
			note("title ", r.oldTitle, r.title)
		}
		titles[r.oldTitle] = true
		leftFor, _, _ := strings.Cut(r.leftFor, "?")
		note("address ", "", leftFor)
	}
	return alike, checked, nil
}
