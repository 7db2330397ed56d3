package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
)

// Changes are what an update found.
type Changes struct {
	Added     []string `json:"added"`
	Changed   []string `json:"changed"`
	Gone      []string `json:"gone"`
	Failed    []string `json:"failed"`
	HeldBack  []string `json:"heldBack"` // their new capture was worse, and was not put in front
	Closed    []string `json:"closed"`   // robots.txt now forbids them, and their copies stay
	Unchanged int      `json:"unchanged"`
}

func noChanges() Changes {
	return Changes{Added: []string{}, Changed: []string{}, Gone: []string{}, Failed: []string{}, HeldBack: []string{}, Closed: []string{}}
}

// Save saves a site, or carries on with it, and returns it once its crawl has stopped, for whatever reason.
// When ctx ends, the crawl is paused.
func (c *Client) Save(ctx context.Context, request SaveRequest, progress func(Site)) (Site, error) {
	request.Proxy = cmp.Or(request.Proxy, c.config.Proxy)
	return c.crawl(ctx, "/api/sites", request, progress)
}

// Update fetches what changed, as Save does. Accept applies an update although the site no longer resembles its copy.
func (c *Client) Update(ctx context.Context, site string, accept bool, progress func(Site)) (Site, error) {
	return c.crawl(ctx, fmt.Sprintf("%s/update?accept=%t&proxy=%s", sitePath(site), accept, url.QueryEscape(c.config.Proxy)), nil, progress)
}

func (c *Client) crawl(ctx context.Context, path string, body any, progress func(Site)) (site Site, err error) {
	err = c.persist(ctx, func(via *connection) error {
		if site.ID != "" { // asking a new owner to carry on must not bring back a site that was removed meanwhile
			if err := via.call(ctx, http.MethodGet, sitePath(site.ID), nil, nil); err != nil && ctx.Err() == nil {
				return err
			}
		}
		// Once asked for, the crawl must be known by its id, or an interrupt could not pause it.
		err := via.call(context.WithoutCancel(ctx), http.MethodPost, path, body, &site)
		for err == nil && site.Progress != nil {
			progress(site)
			var next Site
			if err = via.call(ctx, http.MethodGet, sitePath(site.ID)+"?wait=true", nil, &next); err == nil {
				next.Restored = site.Restored
				site = next
			}
		}
		if ctx.Err() != nil && site.ID != "" {
			return errors.Join(ctx.Err(), via.call(context.WithoutCancel(ctx), http.MethodPost, sitePath(site.ID)+"/pause", nil, &site))
		}
		return err
	})
	if site.ID != "" && refusedFor(err, reason.NoSuchSite) {
		err = reason.SiteRemoved.With()
	}
	return site, err
}

// LastChanges returns what a site's last finished update found.
func (c *Client) LastChanges(ctx context.Context, site string) (Changes, error) {
	changes := noChanges()
	history, err := ask[api.Updates](ctx, c, http.MethodGet, sitePath(site)+"/updates", nil)
	if err != nil || len(history.Updates) == 0 {
		return changes, err
	}
	last := history.Updates[0]
	found, err := ask[api.Differences](ctx, c, http.MethodGet, fmt.Sprintf("%s/updates/%d", sitePath(site), last.Run), nil)
	lists := map[string]*[]string{
		catalog.Added: &changes.Added, catalog.Changed: &changes.Changed, catalog.Gone: &changes.Gone, catalog.Unanswered: &changes.Failed,
		catalog.Withheld: &changes.HeldBack, catalog.Closed: &changes.Closed,
	}
	for _, difference := range found.Differences {
		*lists[difference.Kind] = append(*lists[difference.Kind], difference.URL)
	}
	changes.Unchanged = last.Unchanged
	return changes, err
}

// An Account is a site's report in short.
type Account = api.Account

// Account says what a site's copy lacks, by reason.
func (c *Client) Account(ctx context.Context, site string) (Account, error) {
	return ask[Account](ctx, c, http.MethodGet, sitePath(site)+"/account", nil)
}
