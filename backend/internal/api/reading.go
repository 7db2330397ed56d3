package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/backend/internal/reader"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Location says where an address is read, or why it can't be.
type Location struct {
	URL       string    `json:"url"`
	Saved     bool      `json:"saved"`
	ReaderURL string    `json:"readerUrl" doc:"For the reader's frame, on its own origin"`
	Type      string    `json:"type"`
	Title     string    `json:"title"`
	Filename  string    `json:"filename,omitempty" doc:"What to call a linked file when it is saved elsewhere"`
	Outcome   string    `json:"outcome" enum:"saved,failed,skipped,queued,gone,unmet" doc:"A saved page that is failed or gone is its last good copy"`
	Reason    *Message  `json:"reason,omitempty"`
	Unbuilt   *Message  `json:"unbuilt,omitempty" doc:"Why a saved page lacks what its scripts build"`
	CanSave   bool      `json:"canSave"`
	HeldBy    string    `json:"heldBy,omitempty" doc:"Another site of the library, which has the page that this one lacks"`
	Versions  []Version `json:"versions" doc:"The one in front, then the others, newest first"`
	HeldBack  *HeldBack `json:"heldBack,omitempty"`
}

// A Version is one kept copy of a page.
type Version struct {
	Capture    int64     `json:"capture"`
	CapturedAt time.Time `json:"capturedAt"`
	Title      string    `json:"title"`
	ReaderURL  string    `json:"readerUrl"`
}

// A HeldBack is a newer copy that was worse than the one in front.
type HeldBack struct {
	Version
	Reason *Message `json:"reason"`
}

// Contents lists a site's pages and linked files, in the order that they were met.
type Contents struct {
	Pages []ContentsEntry `json:"pages"`
}

// A ContentsEntry is one page or linked file.
type ContentsEntry struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Type  string `json:"type"`
}

// Bookmarks are a site's, newest first.
type Bookmarks struct {
	Bookmarks []catalog.Bookmark `json:"bookmarks"`
}

type addressQuery struct {
	SitePath
	URL string `query:"url" doc:"An absolute address; the start page if empty"`
}

func (r *routes) reading() {
	handleSite(r, "GET /api/sites/{site}/locate", "locate", func(ctx context.Context, site *library.Site, in *addressQuery) (Location, error) {
		place, err := r.locate(ctx, site, in)
		if err == nil && !place.Saved {
			place.HeldBy, err = r.holderOf(ctx, place.URL)
		}
		return place, err
	})

	handleSite(r, "GET /api/sites/{site}/pages", "listPages", func(ctx context.Context, site *library.Site, _ *SitePath) (Contents, error) {
		contents := Contents{Pages: []ContentsEntry{}}
		for row, err := range r.Library.Catalog.Rows(ctx, site.ID) {
			if err != nil {
				return contents, err
			}
			if row.Type != "" {
				contents.Pages = append(contents.Pages, ContentsEntry{weburl.Blank(row.URL), row.Title, row.Type})
			}
		}
		return contents, nil
	})

	r.bookmarks()
	r.marks()

	huma.Register(r.huma, huma.Operation{OperationID: "getPicture", Method: http.MethodGet, Path: "/api/sites/{site}/picture"},
		func(ctx context.Context, in *SitePath) (*picture, error) {
			site, err := r.Library.Find(ctx, in.Site)
			if err != nil {
				return nil, refusal(ctx, "getPicture", err)
			}
			content, err := r.Picture(ctx, site)
			if err != nil {
				return nil, refusal(ctx, "getPicture", err)
			}
			return &picture{Type: "image/jpeg", Body: content}, nil
		})
}

type picture struct {
	Type string `header:"Content-Type"`
	Body []byte
}

func (r *routes) locate(ctx context.Context, site *library.Site, in *addressQuery) (Location, error) {
	c := r.Library.Catalog
	address, err := weburl.Resolve(site.StartURL, cmp.Or(in.URL, site.StartURL))
	if err != nil {
		return Location{}, reason.BadRequest.With("detail", "url")
	}
	place := Location{URL: weburl.Blank(address), ReaderURL: r.ReaderURL(site.ID, address, 0), Outcome: "unmet", CanSave: true, Versions: []Version{}}
	row, err := c.Address(ctx, site.ID, site.Key(address))
	if row == nil {
		place.Reason = message(ctx, reason.NoSuchPage.With())
		return place, err
	}
	page, err := c.Current(ctx, site.ID, row.Key)
	if err != nil {
		return place, err
	}
	if page != nil {
		row = &page.Address
	}
	place.Outcome, place.Reason = string(row.Outcome), message(ctx, row.Reason)
	if page == nil {
		place.CanSave = row.Outcome != crawler.Skipped || row.Reason == nil || isOurChoice(row.Reason.Code)
		return place, nil
	}
	versions, err := c.Versions(ctx, row.ID)
	place.Saved, place.CanSave, place.Type, place.Title = true, false, page.Type, page.Title
	if page.Type != catalog.PageType {
		place.Filename = reader.FileName(page)
	}
	if page.Rendering == crawler.BrowserFailed && len(page.Warnings) > 0 {
		place.Unbuilt = message(ctx, page.Warnings[0])
	}
	view := func(v catalog.Copy) Version {
		return Version{v.ID, v.CapturedAt, v.Title, r.ReaderURL(site.ID, v.URL, v.ID)}
	}
	if place.Versions = each(versions, view); err != nil || row.HeldBack == 0 {
		return place, err
	}
	worse, err := c.Copy(ctx, site.ID, row.HeldBack)
	if worse != nil {
		place.HeldBack = &HeldBack{view(*worse), message(ctx, worse.HeldBackFor)}
	}
	return place, err
}

// holderOf returns the site with the newest copy of an address, or "".
func (r *routes) holderOf(ctx context.Context, address string) (holder string, err error) {
	sites, err := r.Library.Sites(ctx)
	var newest time.Time
	for _, site := range sites {
		held, err := r.Library.Catalog.Current(ctx, site.ID, site.Key(address))
		if err != nil {
			return "", err
		}
		if held != nil && (holder == "" || held.CapturedAt.After(newest)) {
			holder, newest = site.ID, held.CapturedAt
		}
	}
	return holder, err
}

func (r *routes) bookmarks() {
	list := func(ctx context.Context, site string, err error) (Bookmarks, error) {
		if err != nil {
			return Bookmarks{}, err
		}
		bookmarks, err := r.Library.Catalog.Bookmarks(ctx, site)
		return Bookmarks{bookmarks}, err
	}

	handleSite(r, "GET /api/sites/{site}/bookmarks", "listBookmarks", func(ctx context.Context, site *library.Site, _ *SitePath) (Bookmarks, error) {
		return list(ctx, site.ID, nil)
	})

	handleSite(r, "POST /api/sites/{site}/bookmarks", "addBookmark", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body catalog.Bookmark
	},
	) (Bookmarks, error) {
		return list(ctx, site.ID, r.Library.Catalog.AddBookmark(ctx, site.ID, in.Body))
	})

	handleSite(r, "DELETE /api/sites/{site}/bookmarks", "removeBookmark", func(ctx context.Context, site *library.Site, in *addressQuery) (Bookmarks, error) {
		return list(ctx, site.ID, r.Library.Catalog.RemoveBookmark(ctx, site.ID, in.URL))
	})
}
