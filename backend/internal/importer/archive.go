package importer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/backend/internal/export/warc"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// An archive is WARC files, alone or in a WACZ. They can only be read through, so each body is first stored as it is.
type archive struct {
	*mirror
	warcs    []member
	bodies   map[*manifest.Record]string // hashes
	byDigest map[string]*copyFile        // of the payload, which a revisit names
	first    string                      // address
}

func newArchive(c *container, warcs []member) *archive {
	a := &archive{mirror: newMirror(c), warcs: warcs, bodies: map[*manifest.Record]string{}, byDigest: map[string]*copyFile{}}
	a.isDated, a.base = true, func(file *copyFile) string { return file.URL }
	a.locate = func(address string) (*copyFile, string) { return a.at(address), address }
	return a
}

func isWARCName(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".warc")
}

func isWARC(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return warc.Is(file)
}

func (a *archive) Unpack(ctx context.Context, blobs *blob.Store, to *blob.Writer, progress func(done, total int)) error {
	const half = 500
	var size, read int64
	for _, m := range a.warcs {
		size += m.size
	}
	for _, m := range a.warcs {
		err := a.read(m.name, to, func(n int) error {
			read += int64(n)
			progress(int(read*half/max(size, 1)), 2*half)
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	a.open = func(r *manifest.Record) (io.ReadCloser, error) { return blobs.Reader(a.bodies[r]) }
	a.header.StartURL = a.start()
	return a.mirror.Unpack(ctx, blobs, to, func(done, total int) { progress(half+done*half/total, 2*half) })
}

// A watched reader tells of each read, which may stop it.
type watched struct {
	io.Reader
	after func(n int) error
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	return n, cmp.Or(w.after(n), err)
}

func (a *archive) read(name string, to *blob.Writer, step func(int) error) error {
	file, err := a.container.open(name)
	if err != nil {
		return a.container.unreadable(err)
	}
	defer file.Close()
	spend := func(n int) error { return a.container.spend(int64(n)) }
	records, err := warc.NewReader(watched{file, step}, func(unpacked io.Reader) io.Reader { return watched{unpacked, spend} })
	for err == nil {
		var record *warc.Incoming
		if record, err = records.Next(); err == nil {
			err = a.take(record, to)
		}
	}
	if errors.Is(err, warc.ErrDamaged) && a.container.budget < 0 {
		return a.container.tooLarge()
	} else if errors.Is(err, warc.ErrDamaged) && step(0) == nil {
		return reason.ImportArchiveDamaged.With("path", a.origin)
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return cmp.Or(step(0), err)
}

// take keeps the latest whole answer for each address. Sitekeep's own page for an address is preferred to the server's.
func (a *archive) take(record *warc.Incoming, to *blob.Writer) error {
	if record.Kind == "warcinfo" {
		a.first = cmp.Or(record.Field(warc.StartField), a.first)
		return nil
	}
	address, err := webAddress(record.Target)
	if address, _ = weburl.Split(address); err != nil || record.IsTruncated && record.Kind != "response" {
		return nil
	}
	reply := record.Reply()
	if reply == nil {
		return nil
	}
	defer reply.Close()
	key := keyOf(address)
	a.first = cmp.Or(a.first, address)
	if location := reply.Header.Get("Location"); reply.Status/100 == 3 && location != "" {
		if target, err := weburl.Resolve(address, location); err == nil && keyOf(target) != key {
			a.forwards[key] = forward{address, target}
		}
		return nil
	}
	file := &copyFile{Record: &manifest.Record{URL: address, ObservedAt: record.Date, DiscoveredAt: record.Date}}
	file.contentType = reply.Header.Get("Content-Type")
	file.Type, _, _ = mime.ParseMediaType(file.contentType)
	if reply.Status != http.StatusOK && reply.Status != http.StatusNonAuthoritativeInfo || strings.HasSuffix(file.Type, "script") ||
		record.IsTruncated && record.Kind != "revisit" {
		return nil
	}
	if file.Type == "application/xhtml+xml" {
		file.Type = bind.PageType
	}
	file.Type = cmp.Or(file.Type, binaryType)
	if record.Kind == "revisit" {
		earlier := cmp.Or(a.byDigest[record.Digest], a.byKey[keyOf(record.RefersTo)])
		if earlier == nil || a.byKey[key] != nil {
			return nil
		}
		a.bodies[file.Record], file.Size = a.bodies[earlier.Record], earlier.Size
	} else if a.bodies[file.Record], file.Size, err = to.PutStream(reply, file.Type); errors.Is(err, warc.ErrBadBody) {
		return nil
	} else if err != nil {
		return err
	}
	if file.Size > largestMarkup && file.HoldsMarkup() {
		return a.container.tooLarge()
	}
	if record.Digest != "" {
		a.byDigest[record.Digest] = file
	}
	a.keep(file, record, reply.Header)
	return nil
}

func (a *archive) keep(file *copyFile, record *warc.Incoming, header http.Header) {
	if file.wasBuilt = !record.IsHTTP; record.IsHTTP {
		file.original, file.header = a.bodies[file.Record], warc.PublicHeader(header)
	} else if file.Type == bind.PageType {
		file.Rendering = crawler.InBrowser
	}
	held := a.byKey[keyOf(file.URL)]
	switch {
	case held == nil:
		a.byKey[keyOf(file.URL)], a.files = file, append(a.files, file)
	case held.ObservedAt.Equal(file.ObservedAt) && held.wasBuilt && !file.wasBuilt:
		held.original, held.header = file.original, file.header
	case held.ObservedAt.Equal(file.ObservedAt) && file.wasBuilt:
		file.original, file.header, file.Rendering = held.original, held.header, held.Rendering
		*held = *file
	case file.ObservedAt.After(held.ObservedAt) && (file.Type == bind.PageType || held.Type != bind.PageType):
		*held = *file
	}
}

// start is the first address, if that leads to a page of the host that has the most, or else that host's first page.
func (a *archive) start() string {
	pages, most := map[string]int{}, ""
	for _, file := range a.files {
		if site := weburl.Site(file.URL); file.Type == bind.PageType {
			if pages[site]++; pages[site] > pages[most] {
				most = site
			}
		}
	}
	if address, err := webAddress(a.first); err == nil {
		if file := a.at(address); file != nil && file.Type == bind.PageType && weburl.Site(file.URL) == most {
			return address
		}
	}
	for _, file := range a.files {
		if file.Type == bind.PageType && weburl.Site(file.URL) == most {
			return file.URL
		}
	}
	return ""
}
