package backend

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"sitekeep/backend/internal/api"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Version is one kept copy of a page.
type Version = api.Version

// Undo takes back a site's last update, and returns what that had found.
// An update that is paused, or a job that asks about a takeover, is the last one: it is given up, and had changed nothing.
func (c *Client) Undo(ctx context.Context, name string) (Changes, error) {
	site, err := ask[Site](ctx, c, http.MethodGet, sitePath(name), nil)
	if err != nil {
		return Changes{}, err
	}
	if site.Progress == nil && (site.Updating || site.Stopped != nil && site.Stopped.Code == string(reason.SiteTakenOver)) {
		_, err = ask[Site](ctx, c, http.MethodPost, sitePath(site.ID)+"/cancel", nil)
		return noChanges(), err
	}
	changes, err := c.LastChanges(ctx, site.ID)
	if err != nil {
		return changes, err
	}
	return changes, c.persist(ctx, func(via *connection) error {
		// An owner may go after it has done the work, and a second undo would take back another update.
		var now Site
		if err := via.call(ctx, http.MethodGet, sitePath(site.ID), nil, &now); err != nil || now.Updates < site.Updates {
			return err
		}
		return via.call(ctx, http.MethodPost, sitePath(site.ID)+"/undo", nil, nil)
	})
}

// Versions lists what is kept of a page: the one in front, then the others, newest first. Its address may be a path.
func (c *Client) Versions(ctx context.Context, site, page string) ([]Version, error) {
	if address, err := weburl.Typed(page); err == nil && !strings.HasPrefix(page, "/") {
		page = address
	}
	place, err := ask[api.Location](ctx, c, http.MethodGet, sitePath(site)+"/locate?url="+url.QueryEscape(page), nil)
	if err == nil && !place.Saved {
		err = reason.NoSuchPage.With()
	}
	return place.Versions, err
}

// PutInFront makes a version the one that is read, searched and exported.
func (c *Client) PutInFront(ctx context.Context, site string, version Version) error {
	_, err := ask[Site](ctx, c, http.MethodPost, fmt.Sprintf("%s/front?capture=%d", sitePath(site), version.Capture), nil)
	return err
}

// TakeHeldBack puts the held-back captures of some pages in front, or of all if none is named. It returns their addresses.
func (c *Client) TakeHeldBack(ctx context.Context, site string, pages []string) ([]string, error) {
	reply, err := ask[api.Taken](ctx, c, http.MethodPost, sitePath(site)+"/held-back/take", api.TakeRequest{Addresses: pages})
	return reply.Taken, err
}
