// Package importer brings a copy of a site into a library. No copy is trusted.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/disk"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Copy is an exported site on its way back into a library: first Unpack, and then Record.
// No name in it is ever written to: its content goes into the store under its hash.
type Copy struct {
	origin  string
	header  manifest.Header
	files   []*copyFile
	byPath  map[string]*copyFile
	waiting []*manifest.Record
	open    func(*manifest.Record) (io.ReadCloser, error)
	closer  io.Closer
}

type copyFile struct {
	*manifest.Record
	stored crawler.Resource
	shows  []*copyFile
}

// New makes a copy from a list that is trusted, and whose files open gives.
func New(origin string, header manifest.Header, list []*manifest.Record, open func(*manifest.Record) (io.ReadCloser, error)) (*Copy, error) {
	c := &Copy{origin: origin, header: header, open: open}
	for _, r := range list {
		if err := c.add(r); err != nil {
			return nil, err
		}
	}
	return c, c.chooseStart()
}

func (c *Copy) add(r *manifest.Record) error {
	switch {
	case r.Role == manifest.Waiting:
		c.waiting = append(c.waiting, r)
		return nil
	case c.byPath == nil:
		c.byPath = map[string]*copyFile{}
	case c.byPath[r.Path] != nil:
		return errors.New("listed twice: " + r.Path)
	}
	c.byPath[r.Path] = &copyFile{Record: r}
	c.files = append(c.files, c.byPath[r.Path])
	return nil
}

// chooseStart decides where the site starts. A section becomes a site of its own, which starts at its front page.
func (c *Copy) chooseStart() (err error) {
	first := slices.IndexFunc(c.files, func(f *copyFile) bool { return f.Role != bind.Resource })
	if first < 0 {
		return errors.New("no page is listed")
	}
	front, h := cmp.Or(c.byPath[bind.IndexName], c.files[first]), &c.header
	folder := ""
	if h.Options = manifest.ChoicesIn(h.Options); h.Section != "" {
		h.StartURL, h.Options.Scope, h.Options.ScopePrefix = front.URL, "", ""
		folder = weburl.Path(front.URL)
		folder = folder[:strings.LastIndexByte(folder, '/')]
	}
	// Resuming must not take a stranger's list to hosts that the copy has nothing from.
	hosts := map[string]bool{}
	for _, file := range c.files {
		hosts[weburl.Site(file.URL)] = hosts[weburl.Site(file.URL)] || file.Role == bind.Page
	}
	c.waiting = slices.DeleteFunc(c.waiting, func(r *manifest.Record) bool {
		return !hosts[weburl.Site(r.URL)] || !strings.HasPrefix(weburl.Path(r.URL), folder+"/")
	})
	h.StartURL, err = webAddress(h.StartURL)
	return err
}

// SiteID is the id that the site will have.
func (c *Copy) SiteID() string { return catalog.SiteID(c.header.StartURL) }

// Close closes the folder or zip.
func (c *Copy) Close() {
	if c.closer != nil {
		_ = c.closer.Close() // it was only read
	}
}

// CheckRoom refuses a copy that surely won't fit in a library's folder.
func (c *Copy) CheckRoom(library string) error {
	least := disk.Tally{}
	for _, file := range c.files {
		least.Add(file.Type, file.SHA256, file.Size)
	}
	if free, known := disk.Free(library); known && free < uint64(least.Bytes) {
		return reason.ImportNoRoom.With("path", c.origin)
	}
	return nil
}

// Explain gives the reason for an error of Unpack or Record.
func (c *Copy) Explain(err error) error {
	if blob.DiskIsFull(err) || catalog.IsFull(err) {
		return reason.ImportNoRoom.Wrap(err, "path", c.origin)
	}
	return err
}

// Unpack checks every file and stores it, with its original addresses.
func (c *Copy) Unpack(ctx context.Context, to *blob.Writer, progress func(done, total int)) error {
	done := 0
	progress(done, len(c.files))
	err := parallel.InOrder(ctx, c.files, func(file *copyFile) (*copyFile, error) { return file, c.store(file, to) }, func(*copyFile) error {
		done++
		progress(done, len(c.files))
		return nil
	})
	if err != nil {
		return err
	}
	return to.Sync()
}

// store streams a file, but for markup, which has to be parsed.
func (c *Copy) store(file *copyFile, to *blob.Writer) error {
	from, err := c.open(file.Record)
	if err != nil {
		return err
	}
	defer from.Close()
	file.stored = crawler.Resource{URL: file.URL, Type: file.Type}
	if !holdsAddresses(file.Record) {
		file.stored.Hash, file.stored.Size, err = to.PutStream(from, file.Type)
		return err
	}
	content, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	if content, err = c.unbind(file, content); err != nil {
		return reason.ImportFileDamaged.Wrap(err, "path", c.origin, "file", file.Path)
	}
	file.stored.Size = int64(len(content))
	file.stored.Hash, err = to.Put(content, file.Type)
	return err
}

// Record adds the unpacked site to a catalog that doesn't have it. Until the last step the site counts as removed,
// so nobody sees half of it, and what a crash leaves is purged like any removed site.
func (c *Copy) Record(ctx context.Context, to *catalog.Catalog, blobs *blob.Store) error {
	id, err := to.AddSite(ctx, c.header.StartURL, c.header.Options)
	if err == nil {
		err = to.EditSite(ctx, id, func(s *catalog.Site) { s.RemovedAt = time.Now() })
	}
	if err != nil {
		return err
	}
	site, err := to.Site(ctx, id)
	if err != nil {
		return err
	}
	store := to.NewStore(blobs, site)
	defer store.Close()
	const batch = 1000
	var saved time.Time
	for records := range slices.Chunk(c.waiting, batch) {
		var change crawler.Change
		for _, r := range records {
			change.Found = append(change.Found, addressOf(r, site, r.URL))
		}
		if err := store.Commit(ctx, []crawler.Change{change}); err != nil {
			return err
		}
	}
	for files := range slices.Chunk(c.files, batch) {
		var changes []crawler.Change
		for _, file := range files {
			if file.Role != bind.Resource {
				changes = append(changes, file.change(site))
			}
			if file.ObservedAt.After(saved) {
				saved = file.ObservedAt
			}
		}
		if err := cmp.Or(ctx.Err(), store.Commit(ctx, changes)); err != nil {
			return err
		}
	}
	if err := to.Recount(ctx, id); err != nil {
		return err
	}
	event, why := catalog.Finish, (*reason.Reason)(nil)
	if c.header.Shortfall != nil {
		event, why = catalog.Pause, reason.ImportedPartial.With()
	}
	if _, err := to.Transition(ctx, id, event, why); err != nil {
		return err
	}
	return to.EditSite(ctx, id, func(s *catalog.Site) {
		s.RemovedAt, s.UpdatedAt = time.Time{}, cmp.Or(saved, s.UpdatedAt)
		if c.header.Title != s.Label() && c.header.Section == "" {
			s.Name = fmt.Sprintf("%.200s", c.header.Title)
		}
	})
}

func addressOf(r *manifest.Record, site *catalog.Site, address string) crawler.Address {
	a := crawler.Address{
		Key: site.Key(address), URL: address, Depth: r.Depth, FoundVia: "link", LastmodRaw: r.LastmodRaw,
		DiscoveredAt: r.DiscoveredAt, Outcome: crawler.Queued,
	}
	if foundIn, err := webAddress(r.FoundIn); err == nil {
		a.FoundIn = foundIn
	}
	if slices.Contains([]string{"start", "sitemap", "redirect"}, r.FoundVia) {
		a.FoundVia = r.FoundVia
	}
	if r.Role != manifest.Waiting {
		a.Outcome, a.Status, a.FinalURL, a.ObservedAt = crawler.Saved, http.StatusOK, r.URL, r.ObservedAt
	}
	return a
}

func (f *copyFile) change(site *catalog.Site) crawler.Change {
	own := addressOf(f.Record, site, cmp.Or(f.Requested, f.URL))
	var visited []crawler.Address
	keys := map[string]bool{own.Key: true}
	for _, alias := range append(f.Aliases, f.URL) {
		if a := addressOf(f.Record, site, alias); !keys[a.Key] {
			keys[a.Key], a.SameAs = true, own.Key
			visited = append(visited, a)
		}
	}
	capture := &crawler.Capture{
		URL: f.URL, Type: f.Type, Hash: f.stored.Hash, Size: f.stored.Size, Filename: f.Filename, Title: f.Title,
		TextDigest: f.TextDigest, Rendering: crawler.NoScripts,
	}
	// Going back over a skipped page takes the server's own bytes, which an export doesn't hold.
	if slices.Contains([]crawler.Rendering{crawler.InBrowser, crawler.BrowserDeclined, crawler.BrowserFailed}, f.Rendering) {
		capture.Rendering = f.Rendering
	}
	if slices.Contains([]crawler.Kind{crawler.KindContent, crawler.KindListing, crawler.KindTool}, f.Kind) {
		capture.Kind = f.Kind
	}
	if f.Role == bind.Linked && f.Type != bind.DrawingType {
		capture.OriginalHash = capture.Hash
	}
	seen := map[string]bool{}
	for shown := slices.Clone(f.shows); len(shown) > 0; shown = shown[1:] {
		if file := shown[0]; !seen[file.URL] {
			seen[file.URL], capture.Resources, shown = true, append(capture.Resources, file.stored), append(shown, file.shows...)
		}
	}
	return crawler.Change{Visited: append(visited, own), Capture: capture}
}
