package library

import (
	"iter"

	"golang.org/x/net/html"

	"sitekeep/search/extract"
)

// extractor lends the crawler the main content that search goes by, since neither may import the other.
type extractor struct{}

func (extractor) MainContent(root *html.Node) iter.Seq[*html.Node] { return extract.MainContent(root) }
