package resources

import (
	"bytes"
	"mime"
	"net/http"
	"path"
	"strings"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/weburl"
)

// The media types whose content is stripped.
const (
	HTML = "text/html"
	CSS  = "text/css"
	SVG  = "image/svg+xml"
)

// UnknownType says only that a reply is a file.
const UnknownType = "application/octet-stream"

// TypeOf is a reply's media type: the declared one, unless that is absent, vague, or belied by the first bytes.
func TypeOf(reply *gate.Response) string {
	declared := reply.MediaType()
	sniffed, _, _ := strings.Cut(http.DetectContentType(reply.Body), ";")
	isText := strings.HasPrefix(sniffed, "text/")
	vague := !strings.Contains(declared, "/") || strings.Contains(declared, "unknown") || declared == "*/*"
	download := strings.Contains(declared, "octet-stream") || strings.Contains(declared, "download")
	switch {
	case (vague || download || isXML(declared) || declared == "text/plain" || declared == HTML) && rootElement(reply.Body) == "svg":
		return SVG
	case isXML(declared) && rootElement(reply.Body) == "html", vague && sniffed == HTML:
		return HTML
	case declared == HTML && (sniffed == "application/pdf" || sniffed == "application/zip" || isPicture(sniffed)),
		strings.HasPrefix(declared, "image/") && isPicture(sniffed),
		declared == "text/plain" && !isText && sniffed != UnknownType:
		return sniffed
	case !vague && !download:
		return declared
	case isPicture(sniffed), sniffed == "application/pdf":
		return sniffed
	}
	// An extension says more than "a zip file" or "some text", but never makes a page of a download.
	named, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(weburl.Path(reply.URL))), ";")
	switch {
	case named == HTML && vague:
		return HTML
	case named != "" && named != HTML && named != SVG && !strings.Contains(named, "xhtml") && !strings.Contains(named, "php"):
		return named
	case isText && download:
		return UnknownType
	}
	return sniffed
}

// isPicture leaves out BMP, whose two-letter signature starts ordinary words.
func isPicture(sniffed string) bool {
	return strings.HasPrefix(sniffed, "image/") && sniffed != "image/bmp"
}

func isXML(mediaType string) bool { return mediaType == "text/xml" || mediaType == "application/xml" }

// rootElement names the first element, if the body begins as XML does and has that element's namespace.
func rootElement(body []byte) string {
	head := bytes.TrimPrefix(body[:min(len(body), 2048)], []byte("\xef\xbb\xbf"))
	for {
		head = bytes.TrimSpace(head)
		end := ">"
		switch {
		case bytes.HasPrefix(head, []byte("<svg")) && bytes.Contains(head, []byte("www.w3.org/2000/svg")):
			return "svg"
		case bytes.HasPrefix(head, []byte("<html")) && bytes.Contains(head, []byte("www.w3.org/1999/xhtml")):
			return "html"
		case bytes.HasPrefix(head, []byte("<!--")):
			end = "-->"
		case bytes.HasPrefix(head, []byte("<?")), bytes.HasPrefix(head, []byte("<!DOCTYPE svg")):
		case bytes.HasPrefix(head, []byte("<!DOCTYPE html")) && bytes.Contains(head, []byte("www.w3.org/1999/xhtml")):
			return "html"
		default:
			return ""
		}
		_, head, _ = bytes.Cut(head, []byte(end))
	}
}
