package importer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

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

// A Copy is a Source that is a list of files, each with its address.
type Copy struct {
	origin    string
	header    manifest.Header
	files     []*copyFile
	byPath    map[string]*copyFile
	waiting   []*manifest.Record
	open      func(*manifest.Record) (io.ReadCloser, error)
	lacked    []*manifest.Record        // addresses within the site that lead to nothing in the copy
	reasons   map[string]*reason.Reason // by address, for what failed before the copy was exported
	container *container
	isDated   bool
}

type copyFile struct {
	*manifest.Record
	stored   crawler.Resource
	shows    []*copyFile
	lacks    []string // addresses of what it would show
	warnings []*reason.Reason
	found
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

// IsDated implements Source.
func (c *Copy) IsDated() bool { return c.isDated }

// Close closes the folder or zip.
func (c *Copy) Close() {
	if c.container != nil {
		c.container.Close()
	}
}

// LeastSize implements Source.
func (c *Copy) LeastSize() int64 {
	least := disk.Tally{}
	for _, file := range c.files {
		least.Add(file.Type, cmp.Or(file.SHA256, file.Path), file.Size)
	}
	return least.Bytes
}

// Unpack checks every file and stores it, with its original addresses.
func (c *Copy) Unpack(ctx context.Context, _ *blob.Store, to *blob.Writer, progress func(done, total int)) error {
	done := 0
	progress(done, len(c.files))
	err := parallel.InOrder(ctx, c.files, func(file *copyFile) (*copyFile, error) { return file, c.store(file, to, c.unbind) }, func(*copyFile) error {
		done++
		progress(done, len(c.files))
		return nil
	})
	if err != nil {
		return err
	}
	if c.container != nil { // an exported app's library is no import to its reader
		c.takeLacks()
		c.listLacked(weburl.Site(c.header.StartURL), "/")
	}
	return to.Sync()
}

// store streams a file, but for markup, which has to be parsed.
func (c *Copy) store(file *copyFile, to *blob.Writer, strip func(*copyFile, []byte) ([]byte, error)) error {
	from, err := c.open(file.Record)
	if err != nil {
		return err
	}
	defer from.Close()
	file.stored = crawler.Resource{URL: file.URL, Type: file.Type}
	if !file.HoldsMarkup() {
		file.stored.Hash, file.stored.Size, err = to.PutStream(from, file.Type)
		return err
	}
	content, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	if content, err = strip(file, content); err != nil {
		return reason.ImportFileDamaged.Wrap(err, "path", c.origin, "file", file.Path)
	}
	file.stored.Size = int64(len(content))
	file.stored.Hash, err = to.Put(content, file.Type)
	return err
}
