package catalog

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Mode is the kind of job that a site has in hand.
type Mode string

// Updating and Refreshing stage what they find until they finish. Refreshing trusts no validator.
const (
	Saving     Mode = "save"
	Updating   Mode = "update"
	Refreshing Mode = "refresh"
)

// A Site is one saved start address.
type Site struct {
	ID       string
	StartURL string
	Title    string // of the start page
	Name     string // given by the person
	Options  crawler.Options

	State   State
	Stopped *reason.Reason // why, when it is paused or failed
	Run     int
	Mode    Mode

	Pages      int
	Bytes      int64
	Lacks      Lacks
	Picture    string // hash of a thumbnail
	SignedIn   bool
	EveryDays  int // between scheduled updates; 0 is never
	ReadURL    string
	ReadScroll float64
	ReadAnchor *Anchor

	CreatedAt, UpdatedAt, CheckedAt, RemovedAt time.Time
}

// Label is what to call the site.
func (s *Site) Label() string { return cmp.Or(s.Name, s.Title, weburl.Host(s.StartURL)) }

const selectSites = `SELECT id, start_url, title, name, options, state, stopped, run, mode, pages, bytes, lacks, picture, signed_in,
	every_days, read_url, read_scroll, read_anchor, created_at, updated_at, checked_at, removed_at FROM sites `

func (s *Site) fields() []any {
	return []any{
		&s.ID, &s.StartURL, &s.Title, &s.Name, asJSON{&s.Options}, &s.State, asJSON{&s.Stopped}, &s.Run, &s.Mode,
		&s.Pages, &s.Bytes, asJSON{&s.Lacks}, &s.Picture, &s.SignedIn, &s.EveryDays, &s.ReadURL, &s.ReadScroll, asJSON{&s.ReadAnchor},
		asTime{&s.CreatedAt}, asTime{&s.UpdatedAt}, asTime{&s.CheckedAt}, asTime{&s.RemovedAt},
	}
}

// SiteID is the id of the site that starts at an address, the same in every library.
func SiteID(startURL string) string {
	sum := sha256.Sum256([]byte(weburl.Key(startURL)))
	return hex.EncodeToString(sum[:5])
}

// Sites lists the sites, oldest first, with those that are removed but can still be restored.
func (c *Catalog) Sites(ctx context.Context) ([]Site, error) {
	return collect(ctx, c.reader, (*Site).fields, selectSites+"ORDER BY rowid")
}

// Site returns one site, or reason.NoSuchSite.
func (c *Catalog) Site(ctx context.Context, id string) (*Site, error) {
	site, err := first(ctx, c.reader, (*Site).fields, selectSites+"WHERE id = ?", id)
	if err == nil && site == nil {
		err = reason.NoSuchSite.With("site", id)
	}
	return site, err
}

// AddSite records a new site, paused, and returns its id.
func (c *Catalog) AddSite(ctx context.Context, startURL string, options crawler.Options) (string, error) {
	id := SiteID(startURL)
	return id, c.exec(ctx, `INSERT INTO sites (id, start_url, options, state, created_at, updated_at) VALUES (?1, ?2, ?3, ?4, ?5, ?5)`,
		id, startURL, asJSON{options}, Paused, now())
}

// EditSite changes a site under the write lock. Its id, run, mode, counts and creation time can't be edited,
// and its state changes only by Transition.
func (c *Catalog) EditSite(ctx context.Context, id string, edit func(*Site)) error {
	return c.write(ctx, func(t *transaction) {
		s := t.readSite(id)
		if t.err != nil {
			return
		}
		edit(&s)
		t.exec(`UPDATE sites SET start_url = ?, title = ?, name = ?, options = ?, picture = ?, signed_in = ?,
			every_days = ?, read_url = ?, read_scroll = ?, read_anchor = ?, updated_at = ?, removed_at = ? WHERE id = ?`,
			s.StartURL, s.Title, s.Name, asJSON{s.Options}, s.Picture, s.SignedIn,
			s.EveryDays, s.ReadURL, s.ReadScroll, asJSON{s.ReadAnchor}, millis(s.UpdatedAt), millis(s.RemovedAt), id)
	})
}

func (t *transaction) readSite(id string) (s Site) {
	if !t.scan(s.fields(), selectSites+"WHERE id = ?", id) {
		t.fail(reason.NoSuchSite.With("site", id))
	}
	return s
}

// Discovery returns what the site's sitemaps gave, or nil if they have not been read.
func (c *Catalog) Discovery(ctx context.Context, id string) (discovery *crawler.Discovery, err error) {
	err = c.reader.QueryRowContext(ctx, "SELECT discovery FROM sites WHERE id = ?", id).Scan(asJSON{&discovery})
	return discovery, err
}

// Purge forgets a site. Its files stay until a sweep.
func (c *Catalog) Purge(ctx context.Context, id string) error {
	return c.write(ctx, func(t *transaction) {
		t.exec("DELETE FROM sites WHERE id = ?", id)
		t.exec("INSERT INTO purges (change, site) VALUES (?, ?)", t.nextChange(), id)
		t.script("PRAGMA incremental_vacuum")
	})
}

// Recount makes a site's page count and size exact; commits only add to them.
func (c *Catalog) Recount(ctx context.Context, id string) error {
	return c.write(ctx, func(t *transaction) { t.recount(id) })
}

// refreshSummary brings a site's title, counts and thumbnail in step with pages that have been replaced.
func (t *transaction) refreshSummary(site *Site) {
	t.retitle(site)
	t.exec("UPDATE sites SET updated_at = ?, picture = '' WHERE id = ?", now(), site.ID)
	t.recount(site.ID)
}

func (t *transaction) recount(id string) {
	t.countLacks(id)
	t.exec(`UPDATE sites SET (pages, bytes) = (
		SELECT count(*) FILTER (WHERE c.type = 'text/html'),
			coalesce(sum(c.size), 0) + (SELECT coalesce(sum(size), 0) FROM resources WHERE site = ?1 AND shown)
		`+fromCurrent+`) WHERE id = ?1`, id)
}
