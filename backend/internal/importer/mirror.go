package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

// A mirror is a copy that Sitekeep didn't list: what each file is for is learnt from the pages.
type mirror struct {
	*Copy
	byKey map[string]*copyFile
	// forwards are the redirects that the copy records, by key.
	forwards map[string]forward
	// base is the address that a file's references start from.
	base func(*copyFile) string
	// locate gives the file that a reference means, or else nil and the address that it stood for.
	locate func(address string) (*copyFile, string)
}

type forward struct{ from, to string }

// found is what only a mirror knows of a file.
type found struct {
	contentType string      // with its charset, if that is known
	header      http.Header // the server's
	original    string      // the hash of the server's bytes
	wasBuilt    bool        // it is a page as a browser showed it
	links       []*copyFile
	lackedLinks []string
	forwardsTo  string
	isUnusable  bool
}

func newMirror(c *container) *mirror {
	return &mirror{Copy: &Copy{origin: c.path, container: c}, byKey: map[string]*copyFile{}, forwards: map[string]forward{}}
}

// keyOf is the key that the site will give an address.
func keyOf(address string) string { return (&catalog.Site{}).Key(address) }

// at follows redirects to a file, or gives nil.
func (m *mirror) at(address string) *copyFile {
	key := catalog.FollowAliases(keyOf(address), func(key string) string {
		if f, redirects := m.forwards[key]; redirects && m.byKey[key] == nil {
			return keyOf(f.to)
		}
		return ""
	})
	return m.byKey[key]
}

// Unpack stores the pages and documents, and then in turn whatever they show or link to. Scripts are left behind.
func (m *mirror) Unpack(ctx context.Context, _ *blob.Store, to *blob.Writer, progress func(done, total int)) error {
	wanted := map[*copyFile]bool{}
	var round []*copyFile
	want := func(files ...*copyFile) {
		for _, file := range files {
			if !wanted[file] {
				wanted[file], round = true, append(round, file)
			}
		}
	}
	for _, file := range m.files {
		if file.Role = bind.Resource; file.Type == bind.PageType {
			file.Role = bind.Page
		} else if isDocument(file.Type) && !isHousekeeping(file.URL) {
			file.Role = bind.Linked
		}
		if file.Role != bind.Resource {
			want(file)
		}
	}
	for done := 0; len(round) > 0; {
		files := round
		round = nil
		err := parallel.InOrder(ctx, files, func(file *copyFile) (*copyFile, error) { return file, m.store(file, to, m.strip) }, func(file *copyFile) error {
			want(file.shows...)
			want(file.links...)
			done++
			progress(done, len(m.files))
			return nil
		})
		if err != nil {
			return err
		}
	}
	m.files = slices.DeleteFunc(m.files, func(file *copyFile) bool { return !wanted[file] || file.isUnusable })
	if err := m.arrange(); err != nil {
		return err
	}
	return to.Sync()
}

func isDocument(mediaType string) bool {
	return mediaType == "text/plain" || slices.ContainsFunc([]string{"pdf", "epub", "document", "msword", "ms-"}, func(part string) bool {
		return strings.Contains(mediaType, part) && !strings.Contains(mediaType, "font")
	})
}

func isHousekeeping(address string) bool { return weburl.Path(address) == "/robots.txt" }

// strip makes a page, style sheet or drawing inert, gives it its original addresses, and notes what it names.
func (m *mirror) strip(file *copyFile, content []byte) ([]byte, error) {
	seen := map[string]bool{}
	resolve := func(ref markup.Ref) string {
		page, fragment := weburl.Split(ref.URL)
		target, address := m.locate(page)
		if target != nil && (ref.Kind != markup.Link || m.byKey[keyOf(address)] == nil && m.forwards[keyOf(address)].to == "") {
			address = target.URL
		}
		if key := fmt.Sprint(ref.Kind == markup.Link, address); !seen[key] && address != "" {
			seen[key] = true
			file.note(ref.Kind, target, address)
		}
		if fragment != "" && address != "" {
			address += "#" + fragment
		}
		return address
	}
	switch file.Type {
	case bind.StyleType:
		return markup.RewriteCSS(markup.DecodeCSS(content, file.contentType, ""), weburl.NewBase(m.base(file), ""), resolve), nil
	case bind.DrawingType:
		drawing, err := markup.RewriteSVG(content, weburl.NewBase(m.base(file), ""), resolve)
		file.isUnusable = err != nil
		return drawing, nil
	}
	text, encoding := markup.Decode(content, file.contentType, file.URL)
	document, err := markup.Parse(text, cmp.Or(file.contentType, bind.PageType))
	if err != nil {
		return nil, err
	}
	base := weburl.NewBase(m.base(file), encoding)
	facts := document.Facts(base)
	const longestStub = 4096
	if file.Title = facts.Title; facts.Refresh.URL != "" && facts.Refresh.Seconds <= 1 && len(content) < longestStub {
		page, _ := weburl.Split(facts.Refresh.URL)
		if target, _ := m.locate(page); target != nil && target != file {
			file.forwardsTo = target.URL
		}
	}
	if !file.wasBuilt && len(facts.Scripts) > 0 {
		file.Rendering = crawler.BrowserDeclined
		document.WithoutBrowser()
	}
	for _, footer := range dom.Elements(document.Root, manifest.FooterElement) {
		footer.Parent.RemoveChild(footer)
	}
	document.Rewrite(base, resolve)
	return document.Render(), nil
}

func (f *copyFile) note(kind markup.Kind, target *copyFile, address string) {
	switch {
	case kind == markup.Link && target == nil:
		f.lackedLinks = append(f.lackedLinks, address)
	case kind == markup.Link:
		f.links = append(f.links, target)
	case target != nil:
		f.shows = append(f.shows, target)
	case kind != markup.Icon:
		f.lacks = append(f.lacks, address)
	}
}

// arrange turns forwarding pages and copies into aliases, and puts the pages in the order that a crawl would have met them.
func (m *mirror) arrange() error {
	alike := map[string]*copyFile{}
	for _, file := range m.files {
		if first := alike[file.stored.Hash]; first != nil && file.Role == bind.Page {
			file.forwardsTo = cmp.Or(first.forwardsTo, first.URL)
		} else if file.Role == bind.Page {
			alike[file.stored.Hash] = file
		}
		if target := m.at(file.forwardsTo); file.forwardsTo != "" && target != nil && target.forwardsTo == "" {
			file.Role, target.Aliases = bind.Resource, append(append(target.Aliases, file.URL), file.Aliases...)
		}
		for _, target := range file.links {
			if target.Role == bind.Resource && !target.HoldsMarkup() {
				target.Role = bind.Linked
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(m.forwards)) {
		if from := m.forwards[key].from; m.byKey[key] == nil && m.shownAt(from) != nil {
			m.shownAt(from).Aliases = append(m.shownAt(from).Aliases, from)
		}
	}
	start := m.shownAt(m.header.StartURL)
	if start == nil || start.Role != bind.Page {
		return m.container.unknown()
	}
	order, met := []*copyFile{start}, map[*copyFile]bool{start: true}
	start.FoundVia, m.header.Title = "start", start.Title
	for i := 0; i < len(order); i++ {
		for _, next := range order[i].links {
			if !met[next] && !next.isUnusable {
				met[next], next.Depth, next.FoundIn, order = true, order[i].Depth+1, order[i].URL, append(order, next)
			}
		}
	}
	for _, file := range m.files {
		if !met[file] {
			file.Depth, order = 1, append(order, file)
		}
	}
	m.files = order
	m.noteScope(start)
	return nil
}

// shownAt is at, past a page that has become an alias.
func (m *mirror) shownAt(address string) *copyFile {
	file := m.at(address)
	if file != nil && file.Role == bind.Resource && file.forwardsTo != "" {
		return m.at(file.forwardsTo)
	}
	return file
}

// noteScope says how much of its host the copy is of, and lists the links into that which lead to nothing.
func (m *mirror) noteScope(start *copyFile) {
	site, folder := weburl.Site(start.URL), strings.TrimSuffix(path.Dir(weburl.Path(start.URL)), "/")+"/"
	for _, file := range m.files {
		if file.Role == bind.Page && weburl.Site(file.URL) == site && !strings.HasPrefix(weburl.Path(file.URL), folder) {
			m.header.Options.Scope, folder = crawler.ScopeSite, "/"
		}
	}
	m.listLacked(site, folder)
}
