package reader

import (
	_ "embed" // the style of a PDF's pages
	"io/fs"
	"net/http"
	"path"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
)

// pdfjsFolder holds pdf.js, among the interface's files and under each site's path.
const pdfjsFolder = "pdfjs"

//go:embed pdf.css
var pdfStyle string

// presentPDF is a page on which the helper draws a PDF. A browser's own viewer would keep the place and the keys to itself.
func (v *visit) presentPDF(held *catalog.Copy) error {
	source := v.filePath(held)
	document := v.ownPage(FileName(held), v.language())
	document.Head().AppendChild(element("style", pdfStyle))
	unreadable := nest(element("main", "", "class", "notice"), element("h1", v.say(reason.ReaderCannotShow)),
		element("p", v.say(reason.ReaderPDFUnreadable)), v.saveLink(held))
	nest(document.Body(), element("main", "", "class", "pdf", "data-pdf", source), unreadable)
	v.drawsPDF = true
	return v.send(document, held.URL, http.StatusOK)
}

// pdfjs serves that library's files. Its worker runs under the policy of its own reply.
func (v *visit) pdfjs() error {
	name := path.Join(pdfjsFolder, v.request.PathValue("file"))
	if v.config.Interface == nil || !fs.ValidPath(v.request.PathValue("file")) {
		return v.notFound(nil)
	}
	if info, err := fs.Stat(v.config.Interface, name); err != nil || info.IsDir() {
		return v.notFound(nil)
	}
	v.drawsPDF = true
	v.allow("")
	v.w.Header().Set("Cache-Control", "private, max-age=86400")
	if extension := path.Ext(name); extension == ".mjs" || extension == ".js" {
		v.w.Header().Set("Content-Type", "text/javascript; charset=utf-8") // Windows' registry may say otherwise
	}
	http.ServeFileFS(v.w, v.request, v.config.Interface, name)
	return nil
}
