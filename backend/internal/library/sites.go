package library

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/jobs"
	"sitekeep/backend/internal/notify"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Site is a catalog row as it stands in this process.
type Site struct {
	catalog.Site
	Job *jobs.Status // nil unless it has a crawl
	// Setback is why its last job, which saw to a few addresses only, stopped short.
	Setback *reason.Reason
}

// atWork reports whether the site's save or update is under way.
func (s *Site) atWork() bool { return s.Job != nil && !s.Job.Aside }

// The registry knows which sites there are and what each is doing. Every part of the library works through it.
type registry struct {
	Dir      string
	ReadOnly string // the folder of a library that can only be read, for which Dir stands in
	Catalog  *catalog.Catalog
	Blobs    *blob.Store
	Crawls   *jobs.Runner
	Changed  notify.Signal // whatever a screen might show

	committed notify.Signal // new content, for the index
	editing   sync.Mutex    // sites are added, started and removed one at a time
}

// Folder is where the person keeps the library.
func (r *registry) Folder() string { return cmp.Or(r.ReadOnly, r.Dir) }

// Sites lists the sites, oldest first.
func (r *registry) Sites(ctx context.Context) ([]Site, error) {
	// Crawls are read first: one that has ended by then has recorded how.
	statuses := r.Crawls.Statuses()
	rows, err := r.Catalog.Sites(ctx)
	sites := []Site{}
	for _, row := range rows {
		site := Site{Site: row, Job: statuses[row.ID], Setback: r.Crawls.Setback(row.ID)}
		if site.Job == nil && (row.State == catalog.Queued || row.State == catalog.Running) {
			if site.Job = r.Crawls.Statuses()[row.ID]; site.Job == nil {
				site.State, site.Stopped = catalog.Paused, r.Crawls.Unrecorded(row.ID)
			}
		}
		if row.RemovedAt.IsZero() {
			sites = append(sites, site)
		}
	}
	return sites, err
}

// Find returns the site with an id or start address, or the only one on a host.
func (r *registry) Find(ctx context.Context, name string) (*Site, error) {
	sites, err := r.Sites(ctx)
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
func (r *registry) Edit(ctx context.Context, id string, edit func(*catalog.Site)) error {
	defer r.Changed.Notify()
	return r.Catalog.EditSite(ctx, id, edit)
}

// restart changes a site's queue while it has no crawl, since a crawl reads the queue only as it begins.
func (r *registry) restart(ctx context.Context, id string, request jobs.Request, change func() error) error {
	r.editing.Lock()
	defer r.editing.Unlock()
	r.Crawls.Stop(id, reason.Interrupted)
	if err := change(); err != nil {
		return err
	}
	return r.Crawls.Start(ctx, id, request)
}

// contentChanged tells the index and the screens.
func (r *registry) contentChanged() {
	r.committed.Notify()
	r.Changed.Notify()
}
