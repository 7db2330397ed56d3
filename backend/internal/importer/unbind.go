package importer

import (
	"net/url"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

// treeRoot is the address that an exported tree stands at while its relative addresses are read.
const treeRoot = "https://sitekeep-export.invalid/"

// unbind gives an exported file its original addresses back, and notes the files that it shows.
// It is the walk that strips, so a page that was tampered with is inert again.
func (c *Copy) unbind(file *copyFile, content []byte) ([]byte, error) {
	seen := map[*copyFile]bool{}
	resolve := func(ref markup.Ref) string {
		local, inTree := strings.CutPrefix(ref.URL, treeRoot)
		if !inTree {
			if page, _ := weburl.Split(ref.URL); ref.Kind == markup.Link && weburl.Site(page) == weburl.Site(c.header.StartURL) {
				file.lackedLinks = append(file.lackedLinks, page)
			}
			return ref.URL
		}
		local, fragment, hasFragment := strings.Cut(local, "#")
		name, _ := url.PathUnescape(local)
		target := c.byPath[name]
		if target == nil {
			return ""
		}
		if ref.Kind != markup.Link && !seen[target] {
			seen[target], file.shows = true, append(file.shows, target)
		}
		if hasFragment {
			return target.URL + "#" + fragment
		}
		return target.URL
	}
	base := weburl.NewBase(treeRoot+bind.Escape(file.Path), "")
	switch {
	case file.Type == bind.PageType:
		document, err := markup.Parse(content, bind.PageType)
		if err != nil {
			return nil, err
		}
		for _, footer := range dom.Elements(document.Root, manifest.FooterElement) {
			footer.Parent.RemoveChild(footer)
		}
		document.Rewrite(base, resolve)
		return document.Render(), nil
	case file.Type == bind.DrawingType:
		return markup.RewriteSVG(content, base, resolve)
	case file.Type == bind.StyleType && file.Role == bind.Resource:
		return markup.RewriteCSS(content, base, resolve), nil
	}
	return content, nil
}
