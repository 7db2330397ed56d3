package export

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"image"
	"image/jpeg"
	"image/png"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

type bookPicture struct {
	file *bind.File
	once sync.Once
	name string // empty if it can't be shown
}

// picture returns an element's source. Drawings go inside their chapter: as files of the book they would have
// to meet its schema for SVG, which those that drawing programs write seldom do.
func (b *book) picture(a *article, node *html.Node) string {
	if node.Data == "svg" {
		return dataAddress(bind.DrawingType, drawingOf(node))
	}
	file, data := a.picture(node)
	if file == nil {
		return strictData(data)
	}
	if file.Type == bind.DrawingType {
		return b.layout.Binder(a.Entry).Inline(file)
	}
	b.mu.Lock()
	picture := cmp.Or(b.pictures[file.Hash], &bookPicture{file: file})
	b.pictures[file.Hash] = picture
	b.mu.Unlock()
	picture.once.Do(func() {
		content, _ := b.layout.Site.Read(file) // counted among those left out
		if _, kind := forEReaders(content); kind != "" {
			picture.name = "picture-" + file.Hash[:16] + "." + kind
		}
	})
	return picture.name
}

// forEReaders returns a picture as a JPEG, PNG or GIF, whatever its server called it. kind is "" if it can't be read.
func forEReaders(content []byte) (_ []byte, kind string) {
	if _, kind, err := image.DecodeConfig(bytes.NewReader(content)); err == nil && (kind == "jpeg" || kind == "png" || kind == "gif") {
		return content, kind
	}
	var converted bytes.Buffer // which never fails
	switch picture := decodeIcon(content).(type) {
	case nil:
		return nil, ""
	case *image.YCbCr:
		_ = jpeg.Encode(&converted, picture, &jpeg.Options{Quality: 88})
		return converted.Bytes(), "jpeg"
	default:
		_ = png.Encode(&converted, picture)
		return converted.Bytes(), "png"
	}
}

// strictData rewrites a picture's data: address in base64, and of a type that e-readers show.
func strictData(address string) string {
	header, body, _ := strings.Cut(address, ",")
	body, _, _ = strings.Cut(body, "#")
	body, _ = url.PathUnescape(body)
	content := []byte(body)
	if strings.HasSuffix(header, ";base64") {
		content, _ = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(body), ""), "="))
	}
	if strings.HasPrefix(header, "data:"+bind.DrawingType) {
		return dataAddress(bind.DrawingType, content)
	}
	content, kind := forEReaders(content)
	return dataAddress("image/"+kind, content)
}

// drawingOf makes a file of an svg element, or returns nil for one that is only an icon.
func drawingOf(svg *html.Node) []byte {
	const icon = 48
	box := strings.Fields(dom.Attribute(svg, "viewBox"))
	size := dom.Attribute(svg, "width")
	if len(box) == 4 && (size == "" || strings.HasSuffix(size, "%")) {
		size = box[2]
	}
	if width, err := strconv.ParseFloat(strings.TrimSuffix(size, "px"), 64); err == nil && width <= icon ||
		dom.Attribute(svg, "aria-hidden") == "true" || size == "1em" || svg.FirstChild == nil {
		return nil
	}
	source := (&markup.Document{Root: svg}).Render()
	source = append([]byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`), source[len("<svg"):]...)
	drawing, _ := markup.RewriteSVG(source, weburl.NewBase("https://sitekeep.invalid/", ""), func(markup.Ref) string { return "" })
	return drawing
}

func dataAddress(mediaType string, content []byte) string {
	if len(content) == 0 {
		return ""
	}
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content)
}
