package reader

import (
	"crypto/rand"
	"embed"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

//go:embed all:script/dist
var helperFiles embed.FS

var errNoHelper = errors.New("this program was built without the reader's script: run `go run ./build scripts` and build it again")

// page shows an address: as a page if it is one, inside one of ours if it is a file, or explained if it wasn't saved.
func (v *visit) page() error {
	query := v.request.URL.Query()
	address, err := weburl.Resolve(v.site.StartURL, query.Get("url"))
	if err != nil {
		return err
	}
	var held *catalog.Copy
	if capture := query.Get("capture"); capture != "" && v.config.Guests == nil {
		held, err = v.capture(capture)
	} else {
		held, err = v.current(address)
	}
	view := query.Get("view")
	if framed := query.Get("frame"); framed != "" && view == "clean" && held != nil {
		if inner, _ := v.current(framed); inner != nil && inner.Type == bind.PageType {
			return v.show(inner, held.URL, view)
		}
	}
	switch {
	case err != nil:
		return err
	case held == nil && v.config.Guests != nil:
		return v.explainUnsavedToGuest(address)
	case held == nil:
		return v.explainUnsaved(address)
	case held.Type == bind.PageType && v.sendToPlace(address, held):
		return nil
	case query.Has("download"):
		return v.download(held)
	case held.Type == pdfType && view == "pages" && v.config.Guests == nil:
		return v.presentPDF(held)
	case held.Type == pdfType:
		return v.serve(fileOf(held), held.ID)
	case held.Type != bind.PageType:
		return v.presentFile(held)
	}
	return v.show(held, held.URL, view)
}

// sendToPlace redirects an address that the site redirected to a place in a page, such as a post in a thread.
func (v *visit) sendToPlace(address string, held *catalog.Copy) bool {
	key, query := v.site.Key(address), v.request.URL.Query()
	if key == held.Address.Key || query.Has("capture") {
		return false
	}
	row, _ := v.config.Catalog.Address(v.request.Context(), v.site.ID, key) // without it the page opens at its top
	if row == nil {
		return false
	}
	_, place := weburl.Split(row.FinalURL)
	if place == "" {
		return false
	}
	query.Set("url", held.Address.URL)
	http.Redirect(v.w, v.request, v.root+"/page?"+query.Encode()+"#"+place, http.StatusFound)
	return true
}

// show sends a stored page as the one at address.
func (v *visit) show(held *catalog.Copy, address, view string) error {
	binder, err := v.binder(held.ID)
	if err != nil {
		return err
	}
	stored, err := v.site.Read(fileOf(held))
	if err != nil {
		return err
	}
	var document *markup.Document
	if view != "clean" {
		if document, err = binder.Page(fileOf(held), stored); err != nil {
			return err
		}
	}
	// A frameset has no room for the guests' bar, and a phone none for a frameset.
	if document == nil || document.Body() == nil && v.config.Guests != nil {
		document = v.cleanView(binder, fileOf(held), stored)
	}
	return v.send(document, address, http.StatusOK)
}

func (v *visit) current(address string) (*catalog.Copy, error) {
	return v.config.Catalog.Current(v.request.Context(), v.site.ID, v.site.Key(address))
}

// capture returns one of this site's captures, or nil.
func (v *visit) capture(id string) (*catalog.Copy, error) {
	number, _ := strconv.ParseInt(id, 10, 64) // no capture has the id 0
	held, err := v.config.Catalog.Copy(v.request.Context(), v.site.ID, number)
	if held != nil && v.config.Guests != nil && (held.ID != held.Address.Capture || held.Address.SameAs != "") {
		return nil, nil
	}
	return held, err
}

func fileOf(held *catalog.Copy) *bind.File {
	return &bind.File{URL: held.URL, Type: held.Type, Hash: held.Hash, Size: held.Size}
}

// binder leads every link back to the reader, saved or not, so that no way of following one reaches the network.
func (v *visit) binder(capture int64) (*bind.Binder, error) {
	manifest, err := v.manifests.of(v.request.Context(), v.site, capture)
	parts := v.root + "/part/" + strconv.FormatInt(capture, 10) + "?url="
	return &bind.Binder{
		Site:     v.site,
		Manifest: manifest,
		Link:     v.linkTo,
		Locate:   func(file *bind.File) string { return parts + url.QueryEscape(file.URL) },
	}, err
}

// send adds the helper script to a bound page and writes it.
func (v *visit) send(document *markup.Document, address string, status int) error {
	if v.config.Guests != nil {
		v.sendToGuest(document, status)
		return nil
	}
	helper, err := helperFiles.ReadFile("script/dist/main.js")
	if err != nil {
		return errNoHelper
	}
	openShadowRoots(document.Root)
	nonce := rand.Text()
	document.Head().AppendChild(markup.Element("script", "nonce", nonce, "data-app", v.config.AppOrigin, "data-root", v.root,
		"data-address", weburl.Blank(address), "data-saved", strconv.FormatBool(status == http.StatusOK), "data-draws", strconv.FormatBool(v.drawsPDF)))
	// Text is always written escaped, so the code goes in afterwards. Stripping has left no other script.
	before, after, _ := strings.Cut(string(document.Render()), "</script>")
	v.allow(nonce)
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = v.w.Write([]byte(before + string(helper) + "</script>" + after)) // fails only if the reader has moved on
	return nil
}

// openShadowRoots lets the helper see the links and text in them. With no other script it changes nothing else.
func openShadowRoots(root *html.Node) {
	for node := range root.Descendants() {
		for i := range node.Attr {
			if node.Attr[i].Key == "shadowrootmode" && strings.EqualFold(node.Attr[i].Val, "closed") {
				node.Attr[i].Val = "open"
			}
		}
	}
}
