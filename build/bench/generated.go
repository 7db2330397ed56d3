//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"path"
	"strconv"
	"strings"
)

const (
	branches   = 12 // pages below each page
	stylesheet = `body{font:16px/1.5 sans-serif;margin:0 auto;max-width:60rem}nav a{margin-right:1em}pre{background:#eee}td{border:1px solid #ccc}`
	// fillPage is the generated site's own script, which stands for an application that fetches its content.
	fillPage = `fetch(document.body.dataset.source).then(r => r.json()).then(page => { document.querySelector("main").innerHTML = page.html })`
)

// A generatedSite is a tree of articles with links across it, written as they are asked for.
// It names no other host.
type generatedSite struct {
	vocabulary
	pages    int
	scripted bool // each article is fetched and shown by a script
}

func (s generatedSite) path(page int) string {
	if page == 0 {
		return "/"
	}
	return fmt.Sprintf("/%s/%s-%s-%d.html", s.vocabulary[200+page%40], s.vocabulary[300+page%9973], s.vocabulary[300+page%7919], page)
}

// lastWord is on that page alone, at its very end.
func lastWord(page int) string { return fmt.Sprintf("finis%dx", page) }

func (s generatedSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, extension := r.URL.Path, path.Ext(r.URL.Path)
	page, _ := strconv.Atoi(strings.TrimSuffix(name[strings.LastIndexByte(name, '-')+1:], extension))
	send := func(mediaType, content string) {
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		_, _ = io.WriteString(w, content) // the client may have gone
	}
	switch {
	case name == "/site.css":
		send("text/css", stylesheet)
	case name == "/site.js":
		send("text/javascript", fillPage)
	case page < 0 || page >= s.pages:
		http.NotFound(w, r)
	case name == s.path(page):
		send("text/html", s.page(page))
	case name == fmt.Sprintf("/data/article-%d.json", page):
		content, _ := json.Marshal(map[string]string{"html": s.article(page)}) // strings always encode
		send("application/json", string(content))
	case name == fmt.Sprintf("/pictures/figure-%d.png", page):
		_ = png.Encode(w, figure(page)) // the client may have gone
	default:
		http.NotFound(w, r)
	}
}

func (s generatedSite) page(page int) string {
	a := s.author(page)
	language, script, article, menu := "en", "", "", ""
	if a.chinese {
		language = "zh"
	}
	if s.scripted {
		script = `<script src="/site.js"></script>`
	} else {
		article = s.article(page)
	}
	for top := range min(s.pages, branches+1) {
		menu += s.link(top)
	}
	return fmt.Sprintf(`<!doctype html><html lang="%s"><meta charset="utf-8"><title>%s</title><link rel="stylesheet" href="/site.css">
<body data-source="/data/article-%d.json"><nav>%s</nav><main>%s</main><footer>A generated site</footer>%s</body></html>`,
		language, a.phrase(2, 6), page, menu, article, script)
}

func (s generatedSite) link(page int) string {
	return fmt.Sprintf(`<a href="%s">%s %s</a> `, s.path(page), s.vocabulary[300+page%9973], s.vocabulary[300+page%7919])
}

func (s generatedSite) article(page int) string {
	a := s.author(page)
	var html strings.Builder
	fmt.Fprintf(&html, "<h1>%s</h1>\n", a.phrase(2, 6))
	if page%10 == 5 {
		fmt.Fprintf(&html, `<img src="/pictures/figure-%d.png" alt="%s">`, page, a.phrase(2, 5))
	}
	for section := range a.around(3) {
		fmt.Fprintf(&html, `<h2 id="part-%d">%s</h2>`, section, a.phrase(1, 5))
		for range a.around(2.5) {
			s.writeBlock(&html, a)
		}
	}
	html.WriteString("<ul>")
	for below := page*branches + 1; below <= (page+1)*branches && below < s.pages; below++ {
		html.WriteString("<li>" + s.link(below))
	}
	return html.String() + "</ul><p>" + lastWord(page) + "</p>"
}

func (s generatedSite) writeBlock(html *strings.Builder, a *author) {
	repeat := func(before, after string, median float64, part func() string) {
		html.WriteString(before)
		for range a.around(median) {
			html.WriteString(part())
		}
		html.WriteString(after + "\n")
	}
	switch a.IntN(12) {
	case 0:
		repeat("<ul>", "</ul>", 4, func() string { return "<li>" + a.sentence() })
	case 1:
		repeat("<pre><code>", "</code></pre>", 5, func() string {
			return fmt.Sprintf("%s = %s.%s_%s(%d)\n", a.word(), a.word(), a.word(), a.word(), a.IntN(1000))
		})
	case 2:
		repeat("<table>", "</table>", 4, func() string { return fmt.Sprintf("<tr><td>%s<td>%d<td>%s", a.word(), a.IntN(100_000), a.phrase(2, 8)) })
	default:
		repeat("<p>", "</p>", 3, func() string {
			if a.IntN(6) == 0 {
				return a.sentence() + s.link(a.IntN(s.pages))
			}
			return a.sentence()
		})
	}
}

// figure is noise, which like a photograph does not compress.
func figure(page int) image.Image {
	picture := image.NewGray(image.Rect(0, 0, 96, 64))
	random := rand.New(rand.NewPCG(uint64(page), 3))
	for i := range picture.Pix {
		picture.Pix[i] = byte(random.Uint32())
	}
	return picture
}
