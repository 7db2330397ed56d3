// Package bind turns a stored page's absolute addresses into local ones at the moment that it is read or exported.
// It fails closed: a resource that is not in the manifest becomes a placeholder, and the page is stripped again.
package bind

import (
	"context"
	"encoding/base64"
	"io"
	"strings"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// The types whose content holds addresses.
const (
	PageType    = catalog.PageType
	StyleType   = "text/css"
	DrawingType = "image/svg+xml"
)

const (
	maxInlined   = 4 << 20
	emptyDrawing = `<svg xmlns="http://www.w3.org/2000/svg"/>`
)

// A Site is one saved site, open for reading. It is safe for concurrent use.
type Site struct {
	catalog.Site
	Catalog *catalog.Catalog
	Blobs   *blob.Store

	sprites cache[*markup.SpriteSheet]
	inlined cache[string]
}

// Open finds a site. It reads nothing else, so it is cheap.
func Open(ctx context.Context, c *catalog.Catalog, blobs *blob.Store, siteID string) (*Site, error) {
	site, err := c.Site(ctx, siteID)
	if err != nil {
		return nil, err
	}
	return &Site{Site: *site, Catalog: c, Blobs: blobs}, nil
}

// A File is stored content and the address that it came from.
type File struct {
	URL, Type, Hash string
	Size            int64
}

// HoldsAddresses reports whether the file must go through a Binder before it is shown.
func (f *File) HoldsAddresses() bool {
	return f.Type == PageType || f.Type == StyleType || f.Type == DrawingType
}

// Read returns a file as it is stored, but for a page's control codes.
func (s *Site) Read(file *File) ([]byte, error) {
	content, err := s.Blobs.Get(file.Hash)
	if file.Type == PageType {
		content = Printable(content)
	}
	return content, Damaged(file, err)
}

// Reader opens a file as it is stored.
func (s *Site) Reader(file *File) (io.ReadSeekCloser, error) {
	content, err := s.Blobs.Reader(file.Hash)
	return content, Damaged(file, err)
}

// Damaged gives the reason for a failure to read a file.
func Damaged(file *File, err error) error {
	if err == nil || reason.CopyUnreadable.Is(err) {
		return err
	}
	return reason.CopyUnreadable.Wrap(err, "address", weburl.Blank(file.URL))
}

// A Binder writes local addresses into the files of one page.
type Binder struct {
	Site *Site
	// Manifest returns the resource held for an address, or nil.
	Manifest func(address string) *File
	// Link returns what to write for a link to an address, which may have a fragment.
	Link func(address string) string
	// Locate returns what to write for a resource, or "" to leave it out.
	Locate func(*File) string
	// FromDisk inlines what a browser refuses to load beside a file:// page: masks, sprites and subtitles.
	FromDisk bool

	places map[string]string // as in Layout
}

// Page binds a stored page or frame.
func (b *Binder) Page(file *File, stored []byte) (*markup.Document, error) {
	document, err := markup.Parse(stored, PageType)
	if err != nil {
		return nil, err
	}
	b.Rewrite(document, file.URL)
	return document, nil
}

// Rewrite binds a document that stands at address.
func (b *Binder) Rewrite(document *markup.Document, address string) {
	if b.FromDisk {
		document.Sprites = b.spriteSheet
	}
	document.Rewrite(weburl.NewBase(address, ""), b.resolve)
}

// Asset binds a stored style sheet or drawing. Other content comes back as it is.
func (b *Binder) Asset(file *File, stored []byte) []byte {
	switch file.Type {
	case StyleType:
		return markup.RewriteCSS(stored, weburl.NewBase(file.URL, ""), b.resolve)
	case DrawingType:
		bound, err := markup.RewriteSVG(stored, weburl.NewBase(file.URL, ""), b.resolve)
		if err != nil {
			return []byte(emptyDrawing)
		}
		return bound
	}
	return stored
}

func (b *Binder) resolve(ref markup.Ref) string {
	if ref.Kind == markup.Link {
		return b.Link(b.withPlace(ref.URL))
	}
	address, fragment := weburl.Split(ref.URL)
	file := b.Manifest(address)
	if file == nil {
		address, fragment, _ = strings.Cut(ref.URL, "#")
		file = b.Manifest(address)
	}
	if file == nil || !fits(ref.Kind, file.Type) {
		return ""
	}
	local := ""
	if b.FromDisk && (ref.Kind == markup.Mask || ref.Node != nil && ref.Node.Data == "track") {
		local = b.Inline(file)
	}
	if local == "" {
		local = b.Locate(file)
	}
	if local == "" || fragment == "" {
		return local
	}
	return local + "#" + fragment
}

// withPlace gives a link the fragment that its redirect would have, such as a post's in a thread.
func (b *Binder) withPlace(link string) string {
	if len(b.places) == 0 {
		return link
	}
	page, _ := weburl.Split(link)
	if place := b.places[b.Site.Key(page)]; place != "" {
		return page + "#" + place
	}
	return link
}

// fits keeps a file that was never stripped as a style sheet from being used as one, and a page from being a picture.
func fits(kind markup.Kind, mediaType string) bool {
	switch kind {
	case markup.Style:
		return mediaType == StyleType
	case markup.Sprite:
		return mediaType == DrawingType
	case markup.Frame, markup.Embed:
		return true
	default:
		return mediaType != PageType && mediaType != StyleType
	}
}

// Inline returns a picture, font or subtitle file as a data: address, or "" if it is too large or of another kind.
func (b *Binder) Inline(file *File) string {
	if file.Size > maxInlined || file.Type == PageType || file.Type == StyleType {
		return ""
	}
	return b.Site.inlined.get(file, func() string {
		stored, err := b.Site.Read(file)
		if err != nil {
			return ""
		}
		alone := Binder{Site: b.Site, Manifest: b.Manifest, Link: weburl.Blank, Locate: func(inner *File) string {
			if inner.HoldsAddresses() {
				return ""
			}
			return b.Inline(inner)
		}}
		mediaType := "application/octet-stream"
		if _, known := typeExtensions(file.Type); known {
			mediaType = file.Type
		}
		return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(alone.Asset(file, stored))
	})
}

func (b *Binder) spriteSheet(address string) *markup.SpriteSheet {
	file := b.Manifest(address)
	if file == nil || file.Type != DrawingType {
		return nil
	}
	return b.Site.sprites.get(file, func() *markup.SpriteSheet {
		stored, err := b.Site.Read(file)
		if err != nil {
			return nil
		}
		sheet, _ := markup.ParseSpriteSheet(stored) // a damaged one lends nothing
		return sheet
	})
}

// ManifestOf returns the manifest of one capture, current or earlier.
func (s *Site) ManifestOf(ctx context.Context, capture int64) (func(address string) *File, error) {
	resources, err := s.Catalog.Manifest(ctx, capture)
	files := make(map[string]*File, len(resources))
	for _, r := range resources {
		if r.Hash != "" {
			files[r.URL] = &File{URL: r.URL, Type: r.Type, Hash: r.Hash, Size: r.Size}
		}
	}
	return func(address string) *File { return files[address] }, err
}
