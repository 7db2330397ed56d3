package api

import (
	"context"

	"sitekeep/backend/internal/library"
	"sitekeep/crawler/weburl"
	"sitekeep/search"
)

// Indexing is how far the search index has caught up with the library.
type Indexing struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}

func (r *routes) searching() {
	handle(r, "GET /api/search", "search", func(ctx context.Context, in *struct {
		Query  string `query:"q"`
		Site   string `query:"site" doc:"Every site if empty"`
		Limit  int    `query:"limit" minimum:"1" default:"10"`
		Offset int    `query:"offset" minimum:"0"`
		Typing bool   `query:"typing" doc:"The last word may be unfinished"`
		Sort   string `query:"sort" enum:"newest,oldest" doc:"By date; the best come first if empty"`
	},
	) (search.Results, error) {
		sites, err := r.searched(ctx, in.Site)
		if err != nil || len(sites) == 0 {
			return search.Results{Hits: []search.Hit{}, BySite: map[string]int{}}, err
		}
		results, err := r.Library.Index.Search(ctx, search.Query{
			Text: in.Query, Sites: sites, Limit: in.Limit, Offset: in.Offset, Typing: in.Typing, Sort: in.Sort,
		})
		results.Hits = each(results.Hits, func(hit search.Hit) search.Hit {
			hit.URL = weburl.Blank(hit.URL)
			return hit
		})
		return results, err
	})

	handle(r, "POST /api/index/catch-up", "catchUp", func(ctx context.Context, _ *None) (None, error) {
		return None{}, r.Library.Index.CatchUp(ctx)
	})
}

// searched always names the sites, since the index still holds one that is removed but can be restored.
func (r *routes) searched(ctx context.Context, name string) ([]string, error) {
	if name == "" {
		sites, err := r.Library.Sites(ctx)
		return each(sites, func(s library.Site) string { return s.ID }), err
	}
	site, err := r.Library.Find(ctx, name)
	if err != nil {
		return nil, err
	}
	return []string{site.ID}, nil
}
