package backend

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"sitekeep/backend/internal/api"
)

// longestQuery keeps a request within a header's size. The index reads only a query's beginning anyway.
const longestQuery = 8192

// Search looks in one site, or in all if site is empty. The last word may be unfinished.
func (c *Client) Search(ctx context.Context, site, text string, limit int) (SearchResults, error) {
	return c.SearchSorted(ctx, site, text, "", limit)
}

// SearchSorted is Search in an order: "newest", "oldest", or "" for the best first.
func (c *Client) SearchSorted(ctx context.Context, site, text, order string, limit int) (SearchResults, error) {
	text = strings.ToValidUTF8(text[:min(len(text), longestQuery)], "")
	query := url.Values{"q": {text}, "site": {site}, "limit": {strconv.Itoa(limit)}}
	if order != "" {
		query.Set("sort", order)
	}
	return ask[SearchResults](ctx, c, http.MethodGet, "/api/search?"+query.Encode(), nil)
}

// CatchUp returns when the search index holds all that is saved, rebuilding it if need be.
func (c *Client) CatchUp(ctx context.Context, progress func(done, total int)) error {
	return c.persist(ctx, func(via *connection) error {
		ended := make(chan error, 1)
		go func() { ended <- via.call(ctx, http.MethodPost, "/api/index/catch-up", nil, nil) }()
		for {
			select {
			case err := <-ended:
				return err
			case <-time.After(300 * time.Millisecond):
			}
			var state api.State
			if via.call(ctx, http.MethodGet, "/api/state", nil, &state) == nil && state.Indexing != nil {
				progress(int(state.Indexing.Done), int(state.Indexing.Total))
			}
		}
	})
}
