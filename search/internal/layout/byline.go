package layout

import (
	"iter"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Byline says who wrote something, when, and under which tags. What is unknown is empty.
type Byline struct {
	Author    string
	Published time.Time
	Tags      []string
}

// AuthorSeparator stands between the names of several authors.
const AuthorSeparator = ", "

// How surely an element holds an author or a date.
const (
	unlikely = iota
	possible // a link to a profile; a short line
	named    // by a loose class name
	likely   // by a close class name, a rel or a time element
	declared // in microdata or a microformat
	marked   // by the site's recipe
)

const (
	longestName = 80
	mostTags    = 30
)

// A bylineReader keeps the first of the surest elements that it is shown.
type bylineReader struct {
	Byline
	authorNode, dateNode          *html.Node
	authorSure, dateSure, tagSure int
}

// newBylineReader ignores all that is no surer than floor.
func newBylineReader(floor int) *bylineReader {
	return &bylineReader{authorSure: floor, dateSure: floor, tagSure: floor + 1}
}

func (r *bylineReader) read(nodes iter.Seq2[*html.Node, *Box]) *bylineReader {
	for n, b := range nodes {
		if n.Type != html.ElementNode {
			continue
		}
		if sure := authorSureness(n); sure > r.authorSure && (sure >= declared || b != nil && b.Text <= 3*longestName) {
			if name := nameIn(n); name != "" {
				r.Author, r.authorNode, r.authorSure = name, n, sure
			}
		}
		if sure := dateSureness(n, b); sure > r.dateSure {
			if date := dateIn(n, sure); !date.IsZero() {
				r.Published, r.dateNode, r.dateSure = date, n, sure
			}
		}
		if sure := tagSureness(n); sure >= r.tagSure {
			if sure > r.tagSure {
				r.Tags, r.tagSure = nil, sure
			}
			r.AddTag(firstOf(Attr(n, "content"), textIn(n)))
		}
	}
	return r
}

// AddTag adds a tag, unless it is there already or can't be one.
func (b *Byline) AddTag(tag string) {
	tag = strings.Trim(Squeeze(tag), "#, ")
	if tag != "" && len(tag) <= longestName && len(b.Tags) < mostTags &&
		!slices.ContainsFunc(b.Tags, func(other string) bool { return strings.EqualFold(other, tag) }) {
		b.Tags = append(b.Tags, tag)
	}
}

// MarkedByline is what the site's recipe marked outside any post.
func (p *Page) MarkedByline() Byline {
	if !p.Head.HasMarks {
		return Byline{}
	}
	return newBylineReader(declared).read(func(yield func(*html.Node, *Box) bool) {
		for n, b := range p.Body.Nodes(func(b *Box) bool { return b.isPost }) {
			if Attr(n, PartAttribute) != "" && !yield(n, b) {
				return
			}
		}
	}).Byline
}

// ShownByline is the one that the page shows beside its text, and not in its menus, teasers or comments.
func (p *Page) ShownByline() Byline {
	scope := p.Landmark()
	for up := scope.Up; scope.hint&markedMain != 0 && up != nil; up = up.Up {
		if up.holdsH1 {
			scope = up
			break
		}
	}
	return newBylineReader(possible).read(scope.Nodes(func(b *Box) bool {
		if !b.holdsCredit && b.Linked == 0 || !scope.holdsCredit { // a tag is a link in a list that is named for them
			return true
		}
		isAside := b.Furniture && (b.DataAtom == atom.Aside || b.hint&chrome != 0 || b.Up == p.Body || b.Text > 4*longestNotice)
		isOthers := b.hint&(comments|passing) != 0 && !b.holdsH1 && !b.holdsMain || b.DataAtom == atom.Blockquote || b.DataAtom == atom.Pre
		return b.isPost || isAside || isOthers || b.Block && b.Text < 600 && b.isRepeated() && b.pointsAway()
	})).Byline
}

func authorSureness(n *html.Node) int {
	sure := unlikely
	for _, a := range n.Attr {
		switch a.Key {
		case PartAttribute:
			if HasWord(a.Val, "author") {
				return marked
			}
		case "itemprop":
			if HasWord(a.Val, "author") || HasWord(a.Val, "creator") {
				sure = declared
			}
		case "rel":
			if HasWord(a.Val, "author") {
				sure = max(sure, likely)
			}
		case "href":
			if isProfile(a.Val) {
				sure = max(sure, possible)
			}
		case "class":
			switch class := strings.ToLower(a.Val); {
			case !containsAny(class, "author", "byline", "user", "nick", "poster", "commenter"):
			case HasWord(class, "p-author"):
				sure = declared
			case containsAny(class, "username", "user-name", "nickname") || strings.Contains(class, "author") && strings.Contains(class, "name"):
				sure = max(sure, likely)
			case containsAny(class, "author", "byline", "commenter") || HasWord(class, "poster") || HasWord(class, "user"):
				sure = max(sure, named)
			}
		}
	}
	return sure
}

func isProfile(address string) bool {
	for _, at := range [...]string{"/u", "/author/", "/member", "/people/", "profile", "/User:"} {
		if strings.Contains(address, at) && (at != "/u" || containsAny(address, "/u/", "/user/", "/users/", "/user?")) {
			return !containsAny(address, "login", "logout", "sign", "register")
		}
	}
	return false
}

// nameIn finds the name in an element such as "Posted by <a>Ann</a> on 1 May".
func nameIn(n *html.Node) string {
	name, isExact := firstOf(Attr(n, "content")), false
	for inner := range n.Descendants() {
		if inner.Type != html.ElementNode || isExact {
			continue
		}
		class := Attr(inner, "class")
		exact := Attr(inner, "itemprop") == "name" || HasWord(class, "fn") || strings.Contains(class, "name")
		if exact || name == "" && slices.Contains([]atom.Atom{atom.A, atom.B, atom.Strong, atom.Cite}, inner.DataAtom) {
			if text := firstOf(Attr(inner, "content"), textIn(inner)); text != "" && (exact || ParseDate(text).IsZero()) {
				name, isExact = text, exact
			}
		}
	}
	return CleanName(firstOf(name, textIn(n)))
}

// CleanName takes from a byline the words around its name. It gives "" for what can't be a name.
func CleanName(text string) string {
	text = Squeeze(text)
	for _, opening := range []string{"posted ", "written ", "submitted ", "by ", "by:", "author:", "作者：", "作者:"} {
		if len(text) >= len(opening) && strings.EqualFold(text[:len(opening)], opening) {
			text = strings.TrimSpace(text[len(opening):])
		}
	}
	for _, ending := range []string{" says", " said", " wrote", " on ", " | ", " · ", " • ", " » ", " — ", " – ", " - "} {
		text, _, _ = strings.Cut(text, ending)
	}
	if text = strings.Trim(text, " ,:"); len(text) > longestName || strings.Contains(text, "://") || !ParseDate(text).IsZero() {
		return ""
	}
	return text
}

func dateSureness(n *html.Node, b *Box) int {
	isShort := b != nil && b.Text > 0 && b.Text <= longestNotice
	if len(n.Attr) == 0 && n.DataAtom != atom.Time {
		if isShort && b.Own == b.Text {
			return possible
		}
		return unlikely
	}
	class, property := strings.ToLower(Attr(n, "class")), Attr(n, "itemprop")
	switch {
	case IsPart(n, "published"):
		return marked
	case HasWord(property, "datePublished") || HasWord(property, "dateCreated") || HasWord(class, "dt-published") || HasWord(class, "published"):
		return declared
	case HasWord(property, "dateModified") || containsAny(class, "updated", "modified", "lastmod", "revision", "edited", "joined"):
		return unlikely
	case n.DataAtom == atom.Time || n.Data == "relative-time":
		if b != nil && b.Up.Own > b.Text+longestNotice { // in a sentence, it is what the text is about
			return unlikely
		}
		return likely
	case !isShort:
		return unlikely
	case containsAny(class, "date", "timestamp", "posted", "pubtime", "byline", "meta") || HasWord(class, "time") || HasWord(class, "age"):
		return named
	case b.Own == b.Text:
		return possible
	}
	return unlikely
}

func dateIn(n *html.Node, sure int) time.Time {
	line := n
	if n.DataAtom == atom.Time && n.Parent != nil {
		line = n.Parent
	}
	opening := strings.ToLower(textIn(line))
	opening = opening[:strings.IndexAny(opening+"0", "0123456789")]
	if sure < declared && containsAny(opening, "joined", "registered", "since", "updated", "modified", "edited", "注册", "更新") {
		return time.Time{}
	}
	for _, name := range []string{"datetime", "content", "data-time", "data-timestamp", "title"} {
		if date := ParseDate(Attr(n, name)); !date.IsZero() {
			return date
		}
	}
	for inner := range n.Descendants() {
		if date := ParseDate(firstOf(Attr(inner, "datetime"), Attr(inner, "data-time"), Attr(inner, "title"))); !date.IsZero() {
			return date
		}
	}
	return ParseDate(textIn(n))
}

func tagSureness(n *html.Node) int {
	switch {
	case len(n.Attr) == 0:
		return unlikely
	case IsPart(n, "tag"):
		return marked
	case HasWord(Attr(n, "rel"), "tag") || HasWord(Attr(n, "class"), "p-category"):
		return declared
	case n.DataAtom != atom.A || !containsAny(Attr(n, "href"), "tag", "categor", "Categor", "label", "topic"):
		return unlikely
	}
	for up, levels := n, 0; up != nil && levels < 4; up, levels = up.Parent, levels+1 {
		for name := range strings.FieldsSeq(strings.ToLower(Attr(up, "class"))) {
			if last := lastWord(name); slices.Contains([]string{"tag", "tags", "taglist", "categories", "catlinks", "labels"}, last) {
				return named
			}
		}
	}
	return unlikely
}

// textIn is the start of an element's text, hidden or not, on one line.
func textIn(n *html.Node) string {
	const longest = 400
	var text []byte
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode && inner.Parent.DataAtom != atom.Script && inner.Parent.DataAtom != atom.Style {
			if text = AppendSqueezed(text, inner.Data); len(text) > longest {
				break
			}
		}
	}
	return strings.TrimSpace(string(text))
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// lastWord is "body" for "comment-body" and "comment__body".
func lastWord(name string) string { return name[strings.LastIndexAny(name, "-_")+1:] }
