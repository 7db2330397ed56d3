package layout

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A hint is what an element's tag, role, class and id say about its purpose.
type hint uint32

const (
	landmark     hint = 1 << iota // the page's main region
	articleBody                   // declared to be an article's text
	chrome                        // declared to be navigation, a banner, a footer or a dialog
	namedChrome                   // named like one, which may mislead
	masthead                      // a header, of the site or of a section
	comments                      // readers' responses
	trimming                      // what surrounds an article: bylines, teasers, tags
	pictureLabel                  // a picture's caption or credit
	passing                       // changes while the page stays the same: counters, trails, the latest posts
	forScreenReaders
	revealed     // a dialog, note or lightbox of the page's own, whatever the names in it
	popUp        // a tooltip or popover
	credit       // it may hold an author, a date or a tag
	markedMain   // the text, by the word of the site's recipe
	markedPost   // a comment or reply, likewise
	markedChrome // furniture, likewise
)

// PartAttribute is how the crawler marks the parts of a page whose platform it knows.
const PartAttribute = "data-sitekeep-part"

// panelAttribute marks what a control revealed while the page was captured.
const panelAttribute = "data-sitekeep-panel"

// IsPart reports whether n is marked as that part.
func IsPart(n *html.Node, part string) bool { return HasWord(Attr(n, PartAttribute), part) }

// HasWord reports whether a list such as a class or rel attribute holds word.
func HasWord(list, word string) bool {
	if len(list) < len(word) {
		return false
	}
	for field := range strings.FieldsSeq(list) {
		if strings.EqualFold(field, word) {
			return true
		}
	}
	return false
}

func hintOf(n *html.Node) hint {
	switch parts := Attr(n, PartAttribute); {
	case parts == "":
	case !containsAny(parts, "furniture", "main", "post"):
		return guessHint(n) | credit
	case HasWord(parts, "furniture"):
		return markedChrome
	case HasWord(parts, "main"):
		return markedMain | landmark
	case HasWord(parts, "post"):
		return markedPost | comments
	}
	switch Attr(n, panelAttribute) {
	case "phone", "search":
		return markedChrome
	case "dialog", "lightbox":
		return revealed
	case "note":
		return revealed | popUp
	}
	return guessHint(n)
}

func guessHint(n *html.Node) (h hint) {
	switch n.DataAtom {
	case atom.Main:
		h = landmark
	case atom.Nav, atom.Dialog:
		h = chrome
	case atom.Aside, atom.Footer:
		h = namedChrome
	case atom.Header:
		h = masthead
	case atom.Time:
		h = credit
	case atom.Figcaption:
		h = pictureLabel
	case atom.Button, atom.Label, atom.Form, atom.Svg:
		h = trimming
	case atom.Body, atom.Code, atom.Pre:
		return 0
	case atom.Dt, atom.Dl:
		return nameHint(Attr(n, "class")) & credit
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "role":
			if a.Val == "note" || strings.HasPrefix(a.Val, "doc-") {
				return 0
			}
			h |= roleHint(a.Val)
		case "itemprop":
			h |= propertyHint(a.Val) | credit
		case "popover":
			h |= popUp
		case "rel", "datetime":
			h |= credit
		case "href":
			if isProfile(a.Val) {
				h |= credit
			}
		case "class":
			for name := range strings.FieldsSeq(a.Val) {
				h |= nameHint(name)
			}
		case "id":
			if !namesItsTopic(n) {
				h |= nameHint(a.Val)
			}
		}
	}
	return h
}

// namesItsTopic reports whether an element's id is likely made from its heading, as in id="cookie-objects".
func namesItsTopic(n *html.Node) bool {
	if n.DataAtom == atom.Div {
		class := Attr(n, "class")
		return strings.HasPrefix(class, "sect") || strings.HasPrefix(class, "ref") || class == "chapter" || class == "table"
	}
	if n.DataAtom == atom.Section {
		id := Attr(n, "id")
		return Attr(n, "class") == "" || nameHint(id)&comments == 0
	}
	return n.DataAtom != atom.Ul && n.DataAtom != atom.Ol && n.DataAtom != atom.Table && n.DataAtom != atom.Td
}

func roleHint(role string) hint {
	switch role {
	case "main":
		return landmark
	case "navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar", "toolbar":
		return chrome
	case "complementary":
		return namedChrome
	case "tooltip":
		return popUp
	}
	return 0
}

func propertyHint(property string) hint {
	switch property {
	case "articleBody":
		return articleBody
	case "author", "datePublished", "dateModified", "headline", "keywords", "publisher":
		return trimming
	case "comment":
		return comments
	}
	return 0
}

// nameHint reads a class name or id as words: "postShareBar" and "post-share_bar" are the same.
func nameHint(name string) (h hint) {
	switch name {
	case "sr-only", "visually-hidden", "screen-reader-text", "skip-link":
		return namedChrome | forScreenReaders
	case "tooltiptext", "tooltip-text", "tooltip__text", "tooltip-content", "tooltip__content":
		return popUp | trimming
	}
	var lower [24]byte
	word, first := lower[:0], true
	for i := 0; i <= len(name); i++ {
		var c byte
		if i < len(name) {
			c = name[i]
		}
		isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if len(word) > 0 && (!isLetter || c < 'a' && name[i-1] >= 'a') {
			if h |= creditHint(word); describesState(word, first) {
				return h
			}
			h |= wordHint(word)
			word, first = word[:0], false
		}
		if isLetter && len(word) < len(lower) {
			word = append(word, c|0x20)
		}
	}
	return h
}

// describesState recognises names such as "has-sidebar" and "tag-social", whose other words are not the element's purpose.
func describesState(word []byte, first bool) bool {
	switch string(word) {
	case "has", "with", "no", "without":
		return true
	case "tag", "category", "is", "hljs", "token", "language", "anchor":
		return first
	}
	return false
}

func creditHint(word []byte) hint {
	switch string(word) {
	case "author", "authors", "authorname", "byline", "user", "username", "nick", "nickname", "poster", "commenter",
		"date", "postdate", "pubdate", "dateline", "datetime", "time", "pubtime", "timestamp", "posted", "published", "meta", "metadata", "age",
		"tag", "tags", "taglist", "category", "categories", "catlinks", "labels":
		return credit
	}
	return 0
}

func wordHint(word []byte) hint {
	switch string(word) {
	case "nav", "navbar", "navigation", "navheader", "navfooter", "docnav", "topnav", "subnav", "sidenav", "menu", "submenu",
		"menubar", "breadcrumb", "breadcrumbs", "sidebar", "footer", "masthead", "topbar", "toolbar", "pagination", "pager",
		"consent", "gdpr", "cookie", "cookies", "modal", "popup", "newsletter", "share", "sharing", "sharedaddy", "social",
		"ad", "ads", "advert", "advertisement", "advertising", "adsbygoogle", "sponsored", "outbrain", "taboola", "editsection":
		return namedChrome
	case "header", "banner":
		return masthead
	case "comment", "comments", "commentlist", "disqus", "respond":
		return comments
	case "related", "relatedposts", "recommended", "recommendations", "popular", "trending":
		return trimming | passing
	case "recent", "latest", "random", "counter", "views", "viewcount", "hits", "visits", "visitors", "online", "trace", "trail",
		"lastmod", "generated", "clock":
		return passing
	case "promo", "teaser", "byline", "author",
		"bio", "meta", "date", "timestamp", "dateline", "tags", "subscribe", "subscription", "signup", "cta", "widget", "rail",
		"copyright", "disclaimer", "disclosure", "headline", "print", "btn", "button", "likes", "rating", "nocontent", "noscript", "hidden",
		"tooltip", "prev", "next", "login", "donate":
		return trimming
	case "caption", "credit", "credits", "gallery", "slideshow", "carousel":
		return pictureLabel
	}
	return 0
}

// markFurniture marks what belongs to the site rather than to this page.
func markFurniture(body *Box) {
	var mark func(b *Box, inContent bool)
	mark = func(b *Box, inContent bool) {
		if b.Furniture = b.isFurniture(body, inContent); b.Furniture {
			return
		}
		if b.hint&revealed != 0 {
			b.markRevealed()
			return
		}
		inContent = inContent || b.hint&landmark != 0 || b.DataAtom == atom.Article || b.DataAtom == atom.Section
		for child := b.First; child != nil; child = child.Next {
			if !child.IsText() && b.DataAtom != atom.Pre {
				mark(child, inContent)
			}
		}
	}
	mark(body, false)
}

// markRevealed marks only a panel's buttons, and a lightbox's arrows and picture, whose thumbnail is in the text.
func (b *Box) markRevealed() {
	isLightbox := Attr(b.Node, panelAttribute) == "lightbox"
	b.Walk(func(inner *Box) bool {
		inner.Furniture = inner.hint&markedChrome != 0 || inner.DataAtom == atom.Button || inner.DataAtom == atom.Nav ||
			isLightbox && (inner.DataAtom == atom.Img || inner.DataAtom == atom.Label)
		return !inner.Furniture
	})
}

func (b *Box) isFurniture(body *Box, inContent bool) bool {
	switch {
	case b.hint&markedChrome != 0:
		return !b.holdsMain && !b.holdsPost
	case b.hint&^credit == 0 || b.holdsMain || b.holdsPost || b.Text == body.Text:
		return false
	case b.isReplyForm():
		return true
	case b.IsHeading() && inContent && b.hint&(chrome|forScreenReaders) == 0:
		return false // its class says how it is styled: "anchorWithStickyNavbar"
	case b.hint&chrome != 0:
		isOwnContents := inContent && strings.HasPrefix(Attr(b.Node, "class"), "contents")
		return b.Prose*10 <= body.Prose*9 && !isOwnContents
	case b.hint&namedChrome != 0:
		isWrapper := b.Prose*2 > body.Prose && (b.holdsH1 || b.Prose > 1000)
		return !isWrapper && !b.fillsItsRegion() && !b.isNote() && !b.embedsQuotation()
	case b.hint&masthead != 0:
		return b.Block && !inContent && !b.IsHeading() && b.DataAtom != atom.Tr && b.Linked*3 > b.Text && b.Prose*2 <= body.Prose
	}
	return false
}

// fillsItsRegion recognises a wrapper that is named for one of its parts, as in "grid-with-sidebar", where there is no prose to go by.
func (b *Box) fillsItsRegion() bool {
	region := b.Up
	for region.Up != nil && region.hint&landmark == 0 {
		region = region.Up
	}
	return b.DataAtom == atom.Div && (region.Up != nil || b.holdsH1) && (b.Text-b.Linked)*5 > (region.Text-region.Linked)*3
}

// isNote recognises the asides that are part of a manual's text.
func (b *Box) isNote() bool {
	class := Attr(b.Node, "class")
	if slices.ContainsFunc([]string{"note", "admonition", "callout", "warning", "topic"}, func(s string) bool { return strings.Contains(class, s) }) {
		return true
	}
	// DocBook and reStructuredText call a box within the text a sidebar.
	if class == "sidebar-title" {
		return b.Up.isNote()
	}
	for child := range b.Children() {
		if class == "sidebar" && Attr(child.Node, "class") == "titlepage" {
			return true
		}
	}
	for up := b.Up; up != nil && class == "sidebar" && b.Linked*3 < b.Text; up = up.Up {
		if (up.DataAtom == atom.Section || up.DataAtom == atom.Div) && namesItsTopic(up.Node) {
			return true
		}
	}
	return false
}

// embedsQuotation recognises a wrapper around a post that an article quotes from a social network.
func (b *Box) embedsQuotation() bool {
	quoted := 0
	b.Walk(func(inner *Box) bool {
		if inner.DataAtom == atom.Blockquote {
			quoted += inner.Text
		}
		return inner.DataAtom != atom.Blockquote
	})
	return b.DataAtom != atom.Aside && quoted*5 > b.Text*4
}
