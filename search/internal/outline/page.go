package outline

import (
	"bytes"
	"net/url"

	"golang.org/x/net/html/atom"

	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/schema"
)

const (
	longestLabel = 300 // a title or heading
	longestTerm  = 80  // stressed text that is longer is emphasis, not a term
)

// A pageWalker writes a line for each block of a page.
type pageWalker struct {
	*writer
	landmark *layout.Box
	posts    map[*layout.Box]*layout.Post
	about    About

	line    []byte
	linked  int    // how much of line is in links
	anchor  string // the last id met since the last text: where a link to the next text would land
	section string // the Section line in force
	isKey   bool   // the next line starts a table's row

	popUps []*layout.Box // those met in line, which follow it so as to split none of its words or phrases
}

// A setting is what the elements around some text make of it.
type setting struct {
	role    Role
	inLink  bool
	outside bool // of the main landmark
}

func (w *writer) addPage(page *layout.Page) *About {
	byline := schema.Byline(page)
	walker := pageWalker{writer: w, landmark: page.Landmark(), posts: map[*layout.Box]*layout.Post{}}
	walker.about = About{Credit: creditOf(byline.Author, byline.Published), Tags: byline.Tags}
	for _, post := range page.Posts() {
		walker.posts[post.Box] = post
	}
	walker.walk(page.Body, setting{role: Paragraph, outside: true})
	if about := walker.about; about.Credit != (Credit{}) || about.Tags != nil || about.Posts != nil {
		return &about
	}
	return nil
}

func (w *pageWalker) walk(b *layout.Box, s setting) {
	if len(w.posts) > 0 && w.posts[b] != nil {
		w.addPost(w.posts[b], s)
	} else {
		w.addBox(b, s)
	}
}

// addPost makes a section of a post, wherever on the page it stands, so that a hit opens at it.
func (w *pageWalker) addPost(post *layout.Post, s setting) {
	w.endLine(s)
	outer, number := w.section, len(w.about.Posts)
	w.about.Posts = append(w.about.Posts, Post{Credit: creditOf(post.Author, post.Published), Start: len(w.out)})
	w.startSection((&url.URL{Fragment: Shorten(post.Anchor(), longestLabel)}).EscapedFragment() + " ")
	s.outside = false
	w.addBox(post.Box, s)
	w.endLine(s)
	w.about.Posts[number].End = len(w.out)
	w.startSection(outer)
}

func (w *pageWalker) addBox(b *layout.Box, s setting) {
	switch {
	case b.IsText():
		w.addText(b, s)
		return
	case b.Furniture && b.Text == b.Linked:
		return
	case w.putsOff(b):
		return
	case b.DataAtom == atom.Br:
		w.line = layout.AppendSqueezed(w.line, " ")
		return
	}
	breaks := b.Block || b.Furniture
	if breaks {
		w.endLine(s)
	}
	s = w.enter(b, s)
	if s.role != Furniture && b.Text > 0 && (b.IsHeading() || b.DataAtom == atom.Dt) {
		w.addLabel(b, s)
		w.endLine(s)
		return
	}
	section, start := w.section, len(w.line)
	for child := b.First; child != nil; child = child.Next {
		w.walk(child, s)
	}
	if breaks {
		w.endLine(s)
	} else if s.role == Paragraph && !s.inLink && !s.outside && b.Linked == 0 && stresses(b, start == 0) && start < len(w.line) {
		w.addSqueezed(Stressed, bytes.TrimSpace(w.line[start:]))
	}
	if b.DataAtom == atom.Dl && w.section != section {
		w.startSection(section)
	}
	w.isKey = w.isKey && b.DataAtom != atom.Td && b.DataAtom != atom.Th
}

func (w *pageWalker) enter(b *layout.Box, s setting) setting {
	s.outside = s.outside && b != w.landmark
	switch {
	case b.Furniture:
		s.role = Furniture
	case b.DataAtom == atom.Pre && s.role != Furniture:
		s.role = Code
	case b.DataAtom == atom.Tr:
		w.isKey = true
	case b.DataAtom == atom.A:
		s.inLink = s.inLink || b.Linked > 0
	}
	if id := anchorOf(b); id != "" && s.role != Furniture && (w.anchor == "" || b.Block) {
		w.anchor = id
	}
	return s
}

func (w *pageWalker) addText(b *layout.Box, s setting) {
	if s.inLink && s.role == Furniture {
		w.line = layout.AppendSqueezed(w.line, " ")
		return
	}
	before := len(w.line)
	w.line = layout.AppendSqueezed(w.line, b.Data)
	if s.inLink {
		w.linked += len(w.line) - before
	}
	if b.Text > 0 {
		w.anchor = ""
	}
}

func (w *pageWalker) putsOff(b *layout.Box) bool {
	if b.IsPopUp() {
		w.popUps = append(w.popUps, b)
	}
	return b.IsPopUp()
}

func (w *pageWalker) endLine(s setting) {
	w.writeLine(s)
	popUps := w.popUps
	w.popUps = nil
	for _, b := range popUps {
		for child := range b.Children() {
			w.walk(child, s)
		}
		w.endLine(s)
	}
}

func (w *pageWalker) writeLine(s setting) {
	line, role := bytes.TrimRight(w.line, " "), s.role
	if len(line) == 0 {
		return
	}
	switch {
	case role != Paragraph:
	case w.linked*2 > len(line) && len(line)-w.linked < 40:
		role = Links
	case s.outside:
		role = Furniture
	case w.isKey && len(line) < longestLabel:
		role = Key
	}
	w.addSqueezed(role, line)
	w.line, w.linked, w.isKey = w.line[:0], 0, false
}

// addLabel writes a heading or a defined term, which starts a section unless it only points to another page.
func (w *pageWalker) addLabel(b *layout.Box, s setting) {
	text, anchor, leadsAway := layout.Squeeze(b.PlainText(w.putsOff)), w.anchor, 0
	b.Walk(func(inner *layout.Box) bool {
		if anchor == "" {
			anchor = anchorOf(inner)
		}
		if href := layout.Attr(inner.Node, "href"); href != "" && href[0] != '#' {
			leadsAway += inner.Text
		}
		return true
	})
	w.anchor, w.isKey = "", false
	role := Heading
	if !b.IsHeading() {
		role = Definition
	}
	switch {
	case len(text) > 2*longestLabel:
		w.add(Paragraph, text)
	case b.DataAtom != atom.H1 && (s.inLink || leadsAway*2 > b.Text && anchor == ""), role == Definition && w.isListOfLinks(b.Up):
		w.add(Links, text)
	case s.outside && b.DataAtom != atom.H1:
		w.add(Furniture, text)
	default:
		if anchor != "" || role == Heading {
			w.startSection((&url.URL{Fragment: anchor}).EscapedFragment() + " " + Shorten(text, longestLabel))
		}
		w.add(role, text)
		w.add(Name, Shorten(anchor, longestLabel))
	}
}

// isListOfLinks tells an index or a table of contents from a list that defines its terms.
func (w *pageWalker) isListOfLinks(list *layout.Box) bool {
	return list.Linked*2 > list.Text && list.Prose == 0 || w.landmark.Linked*2 > w.landmark.Text
}

func (w *pageWalker) startSection(section string) {
	if w.section = section; section == "" {
		section = " "
	}
	w.addSqueezed(Section, []byte(section))
}

func anchorOf(b *layout.Box) string {
	id := layout.Attr(b.Node, "id")
	if id == "" && b.DataAtom == atom.A {
		id = layout.Attr(b.Node, "name")
	}
	if len(id) > longestLabel {
		return ""
	}
	return id
}

func stresses(b *layout.Box, opensLine bool) bool {
	switch b.DataAtom {
	case atom.Dfn, atom.Em, atom.Strong, atom.B, atom.I:
		return b.Text <= longestTerm
	case atom.Code, atom.Tt, atom.Kbd:
		return opensLine && b.Text <= longestTerm
	}
	return false
}
