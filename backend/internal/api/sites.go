package api

import (
	"context"
	"strings"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler"
	"sitekeep/crawler/weburl"
)

// longestWait bounds a request that waits for work to end, so that its caller can show progress in between.
const longestWait = 200 * time.Millisecond

// A Site is one saved site.
type Site struct {
	ID        string    `json:"id"`
	StartURL  string    `json:"startUrl"`
	Title     string    `json:"title"`
	State     string    `json:"state" enum:"queued,running,paused,cancelled,done,failed"`
	Pages     int       `json:"pages"`
	Bytes     int64     `json:"bytes"`
	UpdatedAt time.Time `json:"updatedAt"`

	CreatedAt time.Time       `json:"createdAt"`
	Stopped   *Message        `json:"stopped,omitempty" doc:"Why it is paused or failed; on a done site, why its last update failed"`
	Updating  bool            `json:"updating" doc:"The job in hand is an update, so the copy is whole meanwhile"`
	Updates   int             `json:"updates" doc:"How many updates have begun"`
	SignedIn  bool            `json:"signedIn"`
	EveryDays int             `json:"everyDays" doc:"Days between scheduled updates; 0 is never"`
	Lacks     catalog.Lacks   `json:"lacks"`
	Setback   *Message        `json:"setback,omitempty" doc:"Why the last try at some of its pages came to nothing"`
	Options   crawler.Options `json:"options"`
	Place     *Place          `json:"place,omitempty" doc:"Where reading left off"`
	Progress  *Progress       `json:"progress,omitempty" doc:"Present while it has a job"`
	Restored  bool            `json:"restored,omitempty" doc:"In the answer to a save: the site had been removed, and its copy is back"`
}

// A Place is a page, and where the reader is in it.
type Place struct {
	URL    string          `json:"url"`
	Scroll float64         `json:"scroll" doc:"How far down, from 0 to 1: it serves where there is no anchor, or its text is gone"`
	Anchor *catalog.Anchor `json:"anchor,omitempty"`
}

// Progress is how far a site's job has got, in addresses.
type Progress struct {
	Saved       int      `json:"saved"`
	Failed      int      `json:"failed"`
	Skipped     int      `json:"skipped"`
	Queued      int      `json:"queued"`
	Current     string   `json:"current"`
	SecondsLeft *int     `json:"secondsLeft"`
	Waiting     *Message `json:"waiting,omitempty"`
	WillResume  bool     `json:"willResume" doc:"It is paused for lack of a network, and resumes by itself"`

	Download *Download `json:"download,omitempty"`
}

// A Download is how far the large files in hand have got, all together.
type Download struct {
	Files       int    `json:"files"`
	Largest     string `json:"largest" doc:"Its address"`
	Bytes       int64  `json:"bytes"`
	TotalBytes  int64  `json:"totalBytes"`
	SecondsLeft *int   `json:"secondsLeft"`
}

// Sites is the library's list.
type Sites struct {
	Sites []Site `json:"sites"`
}

// SiteEdit changes the fields that it names.
type SiteEdit struct {
	Name      *string `json:"name,omitempty" maxLength:"300" doc:"Empty for the start page's title"`
	EveryDays *int    `json:"everyDays,omitempty" minimum:"0" maximum:"3650"`
	Place     *Place  `json:"place,omitempty"`
}

func (r *routes) sites() {
	handle(r, "GET /api/sites", "listSites", func(ctx context.Context, _ *None) (Sites, error) {
		sites, err := r.allSites(ctx)
		return Sites{sites}, err
	})

	handleSite(r, "GET /api/sites/{site}", "getSite", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Wait bool `query:"wait" doc:"Answer when its job has ended, or after a moment"`
	},
	) (Site, error) {
		if in.Wait {
			r.Library.Saves.Await(ctx, site.ID, longestWait)
		}
		return r.site(ctx, site.ID, nil)
	})

	handleSite(r, "PATCH /api/sites/{site}", "editSite", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body SiteEdit
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Edit(ctx, site.ID, in.Body.apply))
	})

	handleSite(r, "PUT /api/sites/{site}/options", "setOptions", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body crawler.Options
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Saves.Choose(ctx, site, in.Body))
	})

	r.removals()
}

func (e SiteEdit) apply(s *catalog.Site) {
	if e.Name != nil {
		s.Name = strings.TrimSpace(*e.Name)
	}
	if e.EveryDays != nil {
		s.EveryDays = *e.EveryDays
	}
	if e.Place != nil {
		s.ReadURL, s.ReadScroll, s.ReadAnchor = e.Place.URL, e.Place.Scroll, e.Place.Anchor
	}
}

func (r *routes) allSites(ctx context.Context) ([]Site, error) {
	sites, err := r.Library.Sites(ctx)
	return each(sites, func(s library.Site) Site { return siteView(ctx, s) }), err
}

// site answers with a site as it stands after an action, or with the action's error.
func (r *routes) site(ctx context.Context, id string, err error) (Site, error) {
	if err != nil {
		return Site{}, err
	}
	site, err := r.Library.Find(ctx, id)
	if err != nil {
		return Site{}, err
	}
	return siteView(ctx, *site), nil
}

func siteView(ctx context.Context, s library.Site) Site {
	view := Site{
		ID: s.ID, StartURL: weburl.Blank(s.StartURL), Title: s.Label(), State: string(s.State), Pages: s.Pages, Bytes: s.Bytes,
		UpdatedAt: s.UpdatedAt, CreatedAt: s.CreatedAt, Stopped: message(ctx, s.Stopped), Updating: s.Mode != catalog.Saving,
		Updates: s.Run - 1, SignedIn: s.SignedIn, EveryDays: s.EveryDays, Options: s.Options, Lacks: s.Lacks, Setback: message(ctx, s.Setback),
		Place: known(Place{s.ReadURL, s.ReadScroll, s.ReadAnchor}),
	}
	if job := s.Job; job != nil {
		view.Progress = &Progress{
			Saved: job.Saved, Failed: job.Failed, Skipped: job.Skipped, Queued: job.Queued, SecondsLeft: known(int(job.Left.Seconds())),
			Waiting: message(ctx, job.Waiting), WillResume: !job.RetryAt.IsZero(),
		}
		if d := job.Download; d != nil {
			view.Progress.Download = &Download{d.Files, weburl.Blank(d.Largest), d.Done, d.Total, known(int(d.Left.Seconds()))}
			view.Progress.SecondsLeft = known(int(max(job.Left, d.Left).Seconds()))
		}
		if job.Current != "" {
			view.Progress.Current = weburl.Blank(job.Current)
		}
	}
	return view
}
