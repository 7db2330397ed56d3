package bind

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Role is why a file is in a layout.
type Role string

// A frame is a Resource, although its type is a page's.
const (
	Page     Role = "page"
	Linked   Role = "file"
	Resource Role = "resource"
)

// An Entry is one file of a layout.
type Entry struct {
	File
	Role Role
	Path string // with forward slashes, not escaped
	*Provenance

	href     string // Path, escaped
	manifest []*Entry
}

// Provenance says how a page or linked file came to be saved. A resource has none.
// Its addresses are as the catalog has them: blank them before they leave.
type Provenance struct {
	Capture    int64
	Requested  string   // the address asked for; the entry's URL is where it ended up
	Aliases    []string // other addresses that lead to it
	Title      string
	Filename   string
	TextDigest string
	Rendering  crawler.Rendering
	Kind       crawler.Kind
	Depth      int
	FoundVia   string
	FoundIn    string
	LastmodRaw string
	// OriginalHash names the server's own bytes, if they were kept.
	OriginalHash string

	DiscoveredAt, ObservedAt time.Time
}

// A Layout is a snapshot of a site, or of one section, as a tree of files. It is safe for concurrent use.
type Layout struct {
	Site *Site
	// Entries are pages and linked files in the order that they were met, and then resources.
	Entries []*Entry
	// Start is the page named IndexName, or nil if the site is only files.
	Start *Entry
	// Shortfall says why the copy is partial, or is nil.
	Shortfall *reason.Reason
	// Lost are the entries that a snapshot left out, pages and linked files first.
	Lost []Entry

	targets   map[string]*Entry // of links, by key
	resources map[string]*Entry // the latest for each address
	places    map[string]string // by key: the fragment that an address redirects to
}

// Layout names the files of the site, or of the section at a path if that isn't "".
func (s *Site) Layout(ctx context.Context, section string) (*Layout, error) {
	return s.layout(ctx, section, func(*Layout) error { return nil })
}

// layout calls sift once the entries are known, and before they are named.
func (s *Site) layout(ctx context.Context, section string, sift func(*Layout) error) (*Layout, error) {
	l := &Layout{Site: s, targets: map[string]*Entry{}, resources: map[string]*Entry{}}
	var err error
	if l.Shortfall, err = s.Catalog.Shortfall(ctx, &s.Site); err != nil {
		return nil, err
	}
	if err := l.readCopies(ctx); err != nil {
		return nil, err
	}
	if len(l.Entries) == 0 {
		return nil, reason.ExportEmpty.With()
	}
	if err := l.readAliases(ctx); err != nil {
		return nil, err
	}
	first := cmp.Or(l.Find(s.StartURL), l.Entries[0])
	if l.Start = first; section != "" {
		if err := l.keepSection(ctx, section, first.URL); err != nil {
			return nil, err
		}
	}
	if l.Start.Role != Page {
		l.Start = nil
	}
	if err := l.readResources(ctx); err != nil {
		return nil, err
	}
	if err := sift(l); err != nil {
		return nil, err
	}
	return l, l.name(ctx, weburl.Site(first.URL))
}

// Pages is a Layout of only the pages and linked files, with no names, for a reader of the whole site. It may be empty.
func (s *Site) Pages(ctx context.Context) (*Layout, error) {
	l := &Layout{Site: s, targets: map[string]*Entry{}}
	if err := l.readCopies(ctx); err != nil {
		return nil, err
	}
	err := l.readAliases(ctx)
	l.Start = l.Find(s.StartURL)
	return l, err
}

func (l *Layout) readCopies(ctx context.Context) error {
	for c, err := range l.Site.Catalog.Copies(ctx, l.Site.ID) {
		if err != nil {
			return err
		}
		entry := &Entry{File: File{URL: c.URL, Type: c.Type, Hash: c.Hash, Size: c.Size}, Role: Linked, Provenance: &Provenance{
			Capture: c.ID, Requested: c.Address.URL, Title: Printable(c.Title), Filename: Printable(c.Filename),
			OriginalHash: c.OriginalHash, TextDigest: c.TextDigest, Rendering: c.Rendering, Kind: c.Kind,
			Depth: c.Address.Depth, FoundVia: c.Address.FoundVia, FoundIn: c.Address.FoundIn, LastmodRaw: Printable(c.Address.LastmodRaw),
			DiscoveredAt: c.Address.DiscoveredAt, ObservedAt: c.CapturedAt,
		}}
		if c.Type == PageType {
			entry.Role = Page
		}
		l.Entries = append(l.Entries, entry)
		l.targets[c.Address.Key] = entry
	}
	return nil
}

func (l *Layout) readAliases(ctx context.Context) error {
	type alias struct{ key, address string }
	var aliases []alias
	sameAs := map[string]string{}
	l.places = map[string]string{}
	for a, err := range l.Site.Catalog.Addresses(ctx, l.Site.ID) {
		if err != nil {
			return err
		}
		if a.SameAs != "" {
			aliases, sameAs[a.Key] = append(aliases, alias{a.Key, a.URL}), a.SameAs
		}
		if _, place := weburl.Split(a.FinalURL); place != "" && a.SameAs != "" {
			l.places[a.Key] = place
		}
	}
	for _, a := range aliases {
		key := catalog.FollowAliases(a.key, func(key string) string { return sameAs[key] })
		if entry := l.targets[key]; entry != nil {
			l.targets[a.key], entry.Aliases = entry, append(entry.Aliases, a.address)
		}
	}
	for _, entry := range l.Entries {
		if key := l.Site.Key(entry.URL); l.targets[key] == nil {
			l.targets[key] = entry
		}
	}
	return nil
}

func (l *Layout) readResources(ctx context.Context) error {
	byCapture := make(map[int64]*Entry, len(l.Entries))
	for _, entry := range l.Entries {
		byCapture[entry.Capture] = entry
	}
	byID := map[int64]*Entry{}
	for m, err := range l.Site.Catalog.Manifests(ctx, l.Site.ID) {
		if err != nil {
			return err
		}
		if entry := byCapture[m.Capture]; entry != nil {
			entry.manifest = make([]*Entry, len(m.Resources))
			for i, id := range m.Resources {
				if byID[id] == nil {
					byID[id] = &Entry{Role: Resource}
				}
				entry.manifest[i] = byID[id]
			}
		}
	}
	copies := len(l.Entries)
	for r, err := range l.Site.Catalog.Resources(ctx, l.Site.ID) {
		if err != nil {
			return err
		}
		if entry := byID[r.ID]; entry != nil && r.Hash != "" {
			entry.File = File{URL: r.URL, Type: r.Type, Hash: r.Hash, Size: r.Size}
			l.Entries, l.resources[r.URL] = append(l.Entries, entry), entry
		}
	}
	// The order in which resources arrive is chance, and names shouldn't be.
	slices.SortStableFunc(l.Entries[copies:], func(a, b *Entry) int { return cmp.Compare(a.URL, b.URL) })
	return nil
}

func (l *Layout) name(ctx context.Context, site string) error {
	names := newNamer(site)
	kept := l.Entries[:0]
	for _, entry := range l.Entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		key, filename := l.Site.Key(entry.URL), ""
		if entry.Role == Linked {
			filename = entry.Filename
		}
		switch twin := l.targets[key]; {
		case entry == l.Start:
			entry.Path = IndexName
		case entry.Role == Resource && twin != nil && twin.File == entry.File && twin.Role == Linked && twin.Type != StyleType:
			entry.Path, entry.href = twin.Path, twin.href
			continue
		default:
			entry.Path = names.name(entry.URL, filename, func(own string) (bool, string) { return l.Site.extension(&entry.File, own) })
		}
		entry.href = Escape(entry.Path)
		if kept = append(kept, entry); l.targets[key] == nil {
			l.targets[key] = entry
		}
	}
	l.Entries = kept
	return nil
}

// Find returns the entry that a link to an address leads to, or nil.
func (l *Layout) Find(address string) *Entry { return l.targets[l.Site.Key(address)] }

// Binder returns the binder that makes an entry's addresses relative to its own path.
// Links to what isn't in the layout keep their web address.
func (l *Layout) Binder(from *Entry) *Binder {
	own := make(map[string]*Entry, len(from.manifest))
	for _, entry := range from.manifest {
		if entry.Hash != "" {
			own[entry.URL] = entry
		}
	}
	// A style sheet or frame is one file for all the pages that use it, so it takes the latest of what it needs.
	find := func(address string) *Entry { return cmp.Or(own[address], l.resources[address]) }
	return &Binder{
		Site:     l.Site,
		FromDisk: true,
		places:   l.places,
		Manifest: func(address string) *File {
			if entry := find(address); entry != nil {
				return &entry.File
			}
			return nil
		},
		Locate: func(file *File) string { return Relative(from.href, find(file.URL).href) },
		Link: func(address string) string {
			target := l.Find(address)
			if target == nil {
				return weburl.Blank(address)
			}
			if _, fragment := weburl.Split(address); fragment != "" {
				return Relative(from.href, target.href) + "#" + fragment
			}
			return Relative(from.href, target.href)
		},
	}
}

// Escape writes a path as an address.
func Escape(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	if escaped := strings.Join(segments, "/"); escaped != path {
		return escaped
	}
	return path
}

// Relative returns the way from one file to another. Both paths are under the same root, and escaped alike.
func Relative(from, to string) string {
	shared := 0
	for i := 0; i < min(len(from), len(to)) && from[i] == to[i]; i++ {
		if from[i] == '/' {
			shared = i + 1
		}
	}
	return strings.Repeat("../", strings.Count(from[shared:], "/")) + to[shared:]
}
