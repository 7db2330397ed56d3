package evidence

import (
	"bytes"

	"golang.org/x/net/html"
)

// Differ reports whether a reader would miss something in the page as sent. Both trees are stripped.
func Differ(sent, rendered *html.Node) bool {
	var a, b bytes.Buffer
	return html.Render(&a, sent) != nil || html.Render(&b, rendered) != nil || !bytes.Equal(a.Bytes(), b.Bytes())
}
