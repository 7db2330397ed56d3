package catalog

import (
	"context"
	"iter"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A Row is an address with what the report says of its current copy.
type Row struct {
	Address
	Title, Type, RobotsMeta, Canonical string
	Rendering                          crawler.Rendering
	Kind                               crawler.Kind
	Warnings                           []*reason.Reason
	HeldBackFor                        *reason.Reason
}

// IsFile tells a linked file from a page: by its copy, or else by its name.
func (r *Row) IsFile() bool { return r.Type != PageType && (r.Type != "" || r.NamesAFile()) }

// Rows lists all that a site's crawl has met, in the order met.
func (c *Catalog) Rows(ctx context.Context, site string) iter.Seq2[Row, error] {
	fields := func(r *Row) []any {
		return append(r.fields(), &r.Title, &r.Type, &r.RobotsMeta, &r.Canonical, &r.Rendering, &r.Kind, asJSON{&r.Warnings}, asJSON{&r.HeldBackFor})
	}
	return stream(ctx, c.reader, fields, "SELECT "+addressColumns+`, coalesce(c.title, ''), coalesce(c.type, ''), coalesce(c.robots_meta, ''),
		coalesce(c.canonical, ''), coalesce(c.rendering, ''), coalesce(c.kind, ''), c.warnings, (SELECT held_back_for FROM captures WHERE id = a.held_back)
		FROM addresses a LEFT JOIN captures c ON c.id = a.capture AND a.same_as = '' WHERE a.site = ? ORDER BY a.id`, site)
}

// MissingResources lists, once each, the resources that a current page lacks.
func (c *Catalog) MissingResources(ctx context.Context, site string) ([]Resource, error) {
	return collect(ctx, c.reader, (*Resource).fields, "SELECT "+resourceColumns+` FROM resources r WHERE site = ?1 AND shown AND hash = ''
		AND id IN (SELECT m.value FROM addresses a JOIN captures c ON c.id = a.capture, json_each(c.manifest) m WHERE a.site = ?1) ORDER BY id`, site)
}

// A TypeSize is how much of a site is of one media type.
type TypeSize struct {
	Type  string
	Bytes int64
}

// Sizes adds up a site's pages, files and resources by media type.
func (c *Catalog) Sizes(ctx context.Context, site string) ([]TypeSize, error) {
	return collect(ctx, c.reader, func(s *TypeSize) []any { return []any{&s.Type, &s.Bytes} }, `SELECT type, sum(size) FROM (
		SELECT c.type, c.size`+fromCurrent+`UNION ALL SELECT type, size FROM resources WHERE site = ?1 AND shown) GROUP BY type`, site)
}

// Shortfall says why a copy is partial, or nil if the crawl reached all that it was to save.
// An update in hand doesn't make a whole copy partial.
func (c *Catalog) Shortfall(ctx context.Context, site *Site) (*reason.Reason, error) {
	if site.Mode == Saving && site.State != Done {
		if site.Stopped != nil {
			return site.Stopped, nil
		}
		return reason.StillSaving.With(), nil
	}
	cut, err := first(ctx, c.reader, func(r **reason.Reason) []any { return []any{asJSON{r}} }, `SELECT reason FROM addresses
		WHERE site = ? AND capture = 0 AND same_as = '' AND iif(prior = '', ?, prior ->> 'outcome' = 'queued') AND
		(outcome = 'queued' OR outcome = 'skipped' AND nullif(reason, '') ->> 'code' IN (SELECT value FROM json_each(?))) LIMIT 1`,
		site.ID, site.Mode == Saving, asJSON{[]reason.Code{reason.TooDeep}})
	switch {
	case cut == nil:
		return nil, err
	case *cut == nil:
		return site.WhyUnreached(), nil
	}
	return *cut, nil
}

// WhyUnreached is the reason for a site's addresses that are still queued.
func (s *Site) WhyUnreached() *reason.Reason {
	switch {
	case s.State == Queued || s.State == Running:
		return reason.StillSaving.With()
	case s.State == Done && s.Options.MaxPages > 0:
		return reason.LimitReached.With()
	}
	return reason.NotReached.With()
}
