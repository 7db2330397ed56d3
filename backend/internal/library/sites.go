package library

import (
	"context"
	"slices"
	"strings"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Site is a catalog row as it stands in this process.
type Site struct {
	catalog.Site
	Job *jobs.Status // nil unless it has a crawl
}

// Sites lists the sites, oldest first.
func (l *Library) Sites(ctx context.Context) ([]Site, error) {
	// Crawls are read first: one that has ended by then has recorded how.
	statuses := l.Crawls.Statuses()
	rows, err := l.Catalog.Sites(ctx)
	sites := []Site{}
	for _, row := range rows {
		site := Site{Site: row, Job: statuses[row.ID]}
		if site.Job == nil && (row.State == catalog.Queued || row.State == catalog.Running) {
			if site.Job = l.Crawls.Statuses()[row.ID]; site.Job == nil {
				site.State, site.Stopped = catalog.Paused, l.Crawls.Unrecorded(row.ID)
			}
		}
		if row.RemovedAt.IsZero() {
			sites = append(sites, site)
		}
	}
	return sites, err
}

// Find returns the site with an id or start address, or the only one on a host.
func (l *Library) Find(ctx context.Context, name string) (*Site, error) {
	sites, err := l.Sites(ctx)
	if err != nil {
		return nil, err
	}
	address, _ := weburl.Typed(name)
	for _, id := range []string{name, catalog.SiteID(address)} {
		if at := slices.IndexFunc(sites, func(s Site) bool { return s.ID == id }); at >= 0 {
			return &sites[at], nil
		}
	}
	sites = slices.DeleteFunc(sites, func(s Site) bool { return !namesHost(address, s.StartURL) })
	switch len(sites) {
	case 0:
		return nil, reason.NoSuchSite.With("site", name)
	case 1:
		return &sites[0], nil
	}
	var choices []string
	for _, s := range sites {
		choices = append(choices, s.ID+" ("+weburl.Blank(s.StartURL)+")")
	}
	return nil, reason.SeveralSites.With("site", name, "choices", strings.Join(choices, ", "))
}

// namesHost reports whether a typed address is only the host of start, with or without its port.
func namesHost(typed, start string) bool {
	if typed == "" || weburl.Path(typed) != "/" || weburl.Query(typed) != "" {
		return false
	}
	host, site := weburl.Site(typed), weburl.Site(start)
	return site == host || strings.HasPrefix(site, host+":")
}

// Edit changes what the person may change of a site.
func (l *Library) Edit(ctx context.Context, id string, edit func(*catalog.Site)) error {
	defer l.Changed.Notify()
	return l.Catalog.EditSite(ctx, id, edit)
}
