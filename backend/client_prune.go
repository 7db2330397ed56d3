package backend

import (
	"context"
	"net/http"
	"net/url"

	"sitekeep/backend/internal/api"
)

// Proof is a copy counted against a list that the site itself gave.
type Proof = api.Proof

// Pruned is what a pattern matched.
type Pruned = api.Pruned

// Prune removes a site's pages that match a pattern, and leaves them out from then on. With dryRun it only counts them.
func (c *Client) Prune(ctx context.Context, site, pattern string, dryRun bool) (Pruned, error) {
	return ask[Pruned](ctx, c, http.MethodPost, sitePath(site)+"/pruned", api.PruneRequest{Pattern: pattern, DryRun: dryRun})
}

// Readmit lets the next update save the pages of a pattern that was pruned.
func (c *Client) Readmit(ctx context.Context, site, pattern string) (Site, error) {
	return ask[Site](ctx, c, http.MethodDelete, sitePath(site)+"/pruned?pattern="+url.QueryEscape(pattern), nil)
}
