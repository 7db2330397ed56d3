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
	for {
		changed := l.Changed.Next()
		rows, err := l.Catalog.Sites(ctx)
		if err != nil {
			return nil, err
		}
		sites, orphans := []Site{}, false
		for _, row := range rows {
			site := Site{Site: row}
			if status, active := l.Crawls.Status(row.ID); active {
				site.Job = &status
			} else if row.State == catalog.Queued || row.State == catalog.Running {
				site.State, site.Stopped, orphans = catalog.Paused, l.Crawls.Unrecorded(row.ID), true
			}
			if row.RemovedAt.IsZero() {
				sites = append(sites, site)
			}
		}
		// A running site with no crawl was cut off by a crash, unless its crawl ended while it was being read.
		if !orphans || !hasFired(changed) {
			return sites, nil
		}
	}
}

func hasFired(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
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
