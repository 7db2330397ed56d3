package resources

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/plainlink"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

// A Document is a parsed page or frame, with what it said of itself before it was stripped.
type Document struct {
	*markup.Document
	Facts markup.Facts
	Base  *weburl.Base

	refs     Refs
	stripped bool
}

// Read decodes and parses a reply.
func Read(reply *gate.Response) (*Document, error) {
	contentType := reply.Header.Get("Content-Type")
	text, encoding := markup.Decode(reply.Body, contentType, reply.URL)
	d, err := parse(text, contentType, weburl.NewBase(reply.URL, encoding))
	if err != nil {
		return nil, err
	}
	d.refs.referrers.policy = cmp.Or(d.refs.referrers.policy, gate.ReferrerPolicy(reply.Header.Values("Referrer-Policy")...))
	if refresh := markup.ParseRefresh(reply.Header.Get("Refresh"), d.Base); refresh.URL != "" {
		d.Facts.Refresh = refresh
		d.AlsoLinksTo(refresh.URL)
		d.PlainLinks().Onward(refresh.URL)
	}
	return d, nil
}

// Frozen parses what the browser made of the document.
func (d *Document) Frozen(text []byte) (*Document, error) {
	frozen, err := parse(text, HTML, d.Base)
	if err == nil {
		frozen.PlainLinks().Onward(d.Facts.Refresh.URL)
		frozen.Flattened = frozen.Flattened || d.Flattened
		frozen.refs.referrers.policy = cmp.Or(frozen.refs.referrers.policy, d.refs.referrers.policy)
	}
	return frozen, err
}

func parse(text []byte, contentType string, base *weburl.Base) (*Document, error) {
	tree, err := markup.Parse(text, contentType)
	if err != nil {
		return nil, err
	}
	tree.FoldPermalinks(base)
	d := &Document{Document: tree, Facts: tree.Facts(base), Base: base}
	d.refs.encoding, d.refs.referrers = base.Encoding(), readReferrers(text, tree.Root)
	d.AlsoLinksTo(d.Facts.Refresh.URL)
	d.PlainLinks().Add(d.Facts.Refresh.URL)
	if bytes.Contains(text, []byte("<iframe")) || bytes.Contains(text, []byte("<IFRAME")) {
		d.countForeignFrames()
	}
	return d, nil
}

// countForeignFrames lists each other site that the page embeds among its scripts:
// such a frame is nearly always a player or a widget, which works only inside its page.
func (d *Document) countForeignFrames() {
	for node := range d.Root.Descendants() {
		for _, a := range node.Attr {
			if node.Data != "iframe" || a.Key != "src" {
				continue
			}
			if address, err := d.Base.Resolve(a.Val); err == nil && weburl.Site(address) != weburl.Site(d.Base.Address()) && !gate.IsTracker(address) {
				d.Facts.Scripts = append(d.Facts.Scripts, "frame:"+weburl.Site(address))
			}
		}
	}
}

// PlainLinks adds links to the document. It must not have been stripped.
func (d *Document) PlainLinks() plainlink.Page {
	return plainlink.Page{Document: d.Document, Base: d.Base}
}

// AlsoLinksTo adds a link that the markup doesn't show as one.
func (d *Document) AlsoLinksTo(address string) {
	if address != "" {
		d.refs.Note(markup.Ref{Kind: markup.Link, URL: address})
	}
}

// Strip strips the document, the first time that it is called, and returns its references.
func (d *Document) Strip() *Refs {
	if !d.stripped {
		d.stripped = true
		d.Rewrite(d.Base, d.refs.Note)
		d.refs.names = namesOf(d.Root)
		d.refs.referrers.byElement = nil // it would keep the whole tree alive
	}
	return &d.refs
}

// StripAgain is Strip for a document that has been changed since.
func (d *Document) StripAgain() {
	d.stripped, d.refs.shown, d.refs.styled = false, nil, nil
	d.Strip()
}

// Refs are the addresses in one document or style sheet.
type Refs struct {
	shown     []ref
	styled    []styled
	names     func() names // nil but for a document
	links     []scope.Link
	pictured  map[string]bool // the links that are laid around a picture
	encoding  string
	referrers referrers
}

// A ref is an address without its fragment, and the part that it plays.
type ref struct {
	url  string
	role role
}

func (r ref) key() string { return string(rune(r.role)) + r.url }

type role int

const (
	plain role = iota
	sheet
	frame
	media
	subtitles
)

// Note is the markup.Resolver for storing: it keeps each address as it is.
func (r *Refs) Note(found markup.Ref) string {
	address, _, _ := strings.Cut(found.URL, "#")
	r.referrers.note(address, found.Node)
	switch found.Kind {
	case markup.Link:
		r.links = append(r.links, linkOf(found))
		r.notePictured(found)
	case markup.Media:
		if found.Node != nil && found.Node.Data == "track" {
			r.shown = append(r.shown, ref{address, subtitles})
		} else {
			r.shown = append(r.shown, ref{address, media})
		}
	case markup.Style:
		r.shown = append(r.shown, ref{address, sheet})
	case markup.Frame, markup.Embed:
		r.shown = append(r.shown, ref{address, frame})
	default:
		if found.Needs != "" {
			r.styled = append(r.styled, styled{need{ref: ref{address, plain}}, found.Needs})
		} else {
			r.shown = append(r.shown, ref{address, plain})
		}
	}
	return found.URL
}

// Pictures counts what is shown that is neither a style sheet nor a frame.
func (r *Refs) Pictures() (count int) {
	for _, shown := range r.shown {
		if shown.role == plain {
			count++
		}
	}
	return count
}

// Links returns the links, as found on a page.
func (r *Refs) Links(page string) []scope.Link {
	r.markOriginals(page)
	for i := range r.links {
		r.links[i].From = page
	}
	return slices.Clip(r.links)
}

func linkOf(found markup.Ref) scope.Link {
	link := scope.Link{URL: found.URL, Label: found.Label}
	node := found.Node
	if node == nil {
		return link
	}
	scripted := recipe.Generic().Scripted
	for _, a := range node.Attr {
		link.Download = link.Download || a.Key == "download"
		link.File = link.File || a.Key == plainlink.FileMark
		link.Scripted = link.Scripted || scripted.Marks.Has(a.Key) || scripted.Methods.Has(a.Key) && !strings.EqualFold(a.Val, "get")
	}
	link.InCode = isCode(node.Parent) || isCode(node.FirstChild)
	return link
}

func isCode(node *html.Node) bool {
	return node != nil && node.Type == html.ElementNode && (node.Data == "code" || node.Data == "tt" || node.Data == "pre")
}
