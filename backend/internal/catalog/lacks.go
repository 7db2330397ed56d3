package catalog

import (
	"context"
	"slices"

	"sitekeep/crawler/reason"
)

// Lacks counts a site's addresses that went wrong or were never reached, as its last job left them.
type Lacks struct {
	Failed    int `json:"failed" doc:"Could not be saved"`
	Unchecked int `json:"unchecked" doc:"Saved earlier, but could not be fetched again"`
	Unreached int `json:"unreached"`
	Files     int `json:"files" doc:"How many of the failed and unchecked are linked files, not pages"`
}

// A Hole is a missing resource, with one of the pages that would show it.
type Hole struct {
	URL, Page string
	Missing   *reason.Reason
}

// Holes lists, once each, the resources that a current page lacks.
func (c *Catalog) Holes(ctx context.Context, site string) ([]Hole, error) {
	return collect(ctx, c.reader, func(h *Hole) []any { return []any{&h.URL, &h.Page, asJSON{&h.Missing}} }, `SELECT r.url, min(c.url), r.missing
		FROM addresses a JOIN captures c ON c.id = a.capture, json_each(c.manifest) m CROSS JOIN resources r ON r.id = m.value
		WHERE a.site = ? AND a.same_as = '' AND r.shown AND r.missing != '' GROUP BY r.id ORDER BY r.url`, site)
}

// countLacks leaves the counts alone while an update is in hand, since readers still see the site as it was.
func (t *transaction) countLacks(site string) {
	failed, err := collect(t.ctx, t.tx, func(r *Row) []any { return []any{&r.URL, &r.Type} }, `SELECT a.url, coalesce(c.type, '')
		FROM addresses a LEFT JOIN captures c ON c.id = a.capture AND a.same_as = '' WHERE a.site = ? AND a.outcome = 'failed'`, site)
	t.fail(err)
	files := slices.DeleteFunc(failed, func(r Row) bool { return !r.IsFile() })
	t.exec(`UPDATE sites SET lacks = (SELECT json_object(
		'files', ?2,
		'failed', count(*) FILTER (WHERE outcome = 'failed' AND capture = 0),
		'unchecked', count(*) FILTER (WHERE outcome = 'failed' AND capture > 0),
		'unreached', count(*) FILTER (WHERE outcome = 'queued' AND capture = 0 AND same_as = ''))
		FROM addresses WHERE site = ?1) WHERE id = ?1 AND mode = 'save'`, site, len(files))
}
