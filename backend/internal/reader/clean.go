package reader

import (
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
	"sitekeep/search/extract"
)

const (
	// A page with less text than this is only a holder for its frames, if it has any.
	leastOwnText  = 80
	deepestFrames = 3
)

// cleanView is the reading view: the main content alone, in the reader's own style.
func (v *visit) cleanView(binder *bind.Binder, file *bind.File, stored []byte) *markup.Document {
	page, address := v.mainPage(binder, file.URL, stored, deepestFrames)
	document := v.ownPage(page.Title, page.Language())
	article := element("main", "", "dir", "auto")
	article.AppendChild(page.Main())
	if address == file.URL {
		restorePlayers(article, stored)
	}
	document.Body().AppendChild(article)
	binder.Rewrite(document, address)
	return document
}

// mainPage is the page itself or, for a frameset, the frame with the most to read.
func (v *visit) mainPage(binder *bind.Binder, address string, stored []byte, depth int) (*extract.Page, string) {
	best, bestAddress := extract.Parse(stored, address), address
	if depth == 0 || len(best.Text(extract.All)) >= leastOwnText {
		return best, address
	}
	document, err := markup.Parse(stored, bind.PageType)
	if err != nil {
		return best, address
	}
	most := proseLength(best.Main())
	for node := range document.Root.Descendants() {
		file := framedFile(binder, node)
		if file == nil {
			continue
		}
		content, err := v.site.Read(file)
		if err != nil {
			continue // the other frames may still be read
		}
		page, at := v.mainPage(binder, file.URL, content, depth-1)
		if length := proseLength(page.Main()); length > most {
			best, bestAddress, most = page, at, length
		}
	}
	return best, bestAddress
}

func framedFile(binder *bind.Binder, node *html.Node) *bind.File {
	if node.Type != html.ElementNode || node.Data != "frame" && node.Data != "iframe" {
		return nil
	}
	for _, attribute := range node.Attr {
		address, _ := weburl.Split(attribute.Val)
		if file := binder.Manifest(address); attribute.Key == "src" && file != nil && file.Type == bind.PageType {
			return file
		}
	}
	return nil
}

// proseLength counts the text outside links, so that a long menu is not taken for the page.
func proseLength(node *html.Node) (length int) {
	if node.Type == html.TextNode {
		return len(strings.TrimSpace(node.Data))
	}
	for child := range node.ChildNodes() {
		if child.Type != html.ElementNode || child.Data != "a" {
			length += proseLength(child)
		}
	}
	return length
}
