package evidence

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// addParticulars notes what sets an element apart from others of its name and classes, where a script may care.
func (d *description) addParticulars(node *html.Node) {
	if style := strings.ToLower(strings.ReplaceAll(attribute(node, "style"), " ", "")); style != "" {
		for _, hiding := range [...]string{"display:none", "visibility:hidden", "opacity:0", "overflow:hidden"} {
			if strings.Contains(style, hiding) {
				d.add(attributeValue, hiding)
			}
		}
	}
	switch node.Data {
	case "script":
		d.addData(node)
	case "a":
		d.addLink(attribute(node, "href"))
	case "h2", "h3":
		if d.mentioned(node.Data) {
			d.headings++
		}
	case "div", "p", "ul", "ol", "section", "blockquote":
		d.addSize(node)
	}
}

// addData makes each block of data that a script looks up a kind of its own.
func (d *description) addData(script *html.Node) {
	format := attribute(script, "type")
	if script.FirstChild == nil || format == "" || strings.Contains(format, "ld+json") {
		return
	}
	if d.mentioned(attribute(script, "id")) || slices.ContainsFunc(strings.Fields(attribute(script, "class")), d.mentioned) {
		d.add(dataBlock, TextDigest([]string{script.FirstChild.Data}))
	}
}

// embeddable are the file types and hosts whose links a script may turn into pictures or players.
const embeddable = " png jpg jpeg gif webp svg mp3 mp4 m4a ogg webm wav pdf youtube youtu vimeo bilibili youku dailymotion soundcloud spotify twitter instagram imgur "

func (d *description) addEmbeddable(word string) {
	if d.mentioned(word) && strings.Contains(embeddable, " "+word+" ") {
		d.add(mediaLink, word)
	}
}

func (d *description) addLink(address string) {
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	if _, rest, found := strings.Cut(address, "//"); found {
		var host string
		host, address, _ = strings.Cut(rest, "/")
		if labels := strings.Split(host, "."); len(labels) > 1 {
			d.addEmbeddable(labels[len(labels)-2])
		}
	}
	d.addEmbeddable(strings.TrimPrefix(path.Ext(address), "."))
}

// addSize notes how much a box holds if a script names it: one slide needs no carousel, and a short text no clamp.
func (d *description) addSize(box *html.Node) {
	for class := range strings.FieldsSeq(attribute(box, "class")) {
		if !d.mentioned(class) {
			continue
		}
		children := 0
		for child := box.FirstChild; child != nil && children < 2; child = child.NextSibling {
			if child.Type == html.ElementNode {
				children++
			}
		}
		d.addAmount("in "+class, children)
		d.addAmount("text of "+class, textLength(box)/shortText)
	}
}

const (
	shortText     = 64
	largestAmount = 16
)

// addAmount adds a kind for each power of two that is reached, so that a large page vouches for smaller ones.
func (d *description) addAmount(what string, amount int) {
	for step := 1; step <= min(amount, largestAmount); step *= 2 {
		d.add(amountReached, what+" "+strconv.Itoa(step))
	}
}

// textLength stops counting at a code listing, and where more would make no other kind.
func textLength(box *html.Node) (length int) {
	for node := range box.Descendants() {
		if node.Type == html.ElementNode && node.Data == "pre" {
			break
		}
		if node.Type == html.TextNode {
			if length += len(strings.TrimSpace(node.Data)); length >= shortText*largestAmount {
				break
			}
		}
	}
	return length
}
