package capture

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"sitekeep/crawler/internal/chrome"
)

// answerAgent serves the agent's calls. They come as requests, so they work in every frame
// and arrive behind whatever the page asked for before them.
func (v *visit) answerAgent(p *paused, inTopFrame bool) {
	address, err := url.Parse(p.Request.URL)
	if err != nil {
		p.fail(v.open)
		return
	}
	var answer any
	switch query := address.Query(); address.Path {
	case "/idle":
		answer = v.idle(query.Has("fresh"), string(p.FrameID))
	case "/allow":
		v.mu.Lock()
		v.allowed = allowGet
		if query.Has("static") {
			v.allowed = allowStatic
		}
		v.mu.Unlock()
	case "/resize":
		width := chrome.Width
		if query.Has("phone") {
			width = phoneWidth
		}
		answer = inTopFrame && v.resize(width) == nil
	case "/served":
		if inTopFrame { // another site's frame may not read it
			answer = v.servedText()
		}
	case "/make":
		answer = v.make(query.Get("type"), query.Get("base"), p.body())
	case "/warn":
		var agentReport report
		if json.Unmarshal(p.body(), &agentReport) == nil {
			v.mu.Lock()
			v.noteWarnings(&agentReport)
			v.mu.Unlock()
		}
	default:
		p.fail(v.open)
		return
	}
	body, _ := json.Marshal(answer)
	p.fulfil(v.open, http.StatusOK, http.Header{
		"Content-Type": {"application/json"}, "Cache-Control": {"no-store"},
		"Access-Control-Allow-Origin": {p.header().Get("Origin")}, "Access-Control-Allow-Credentials": {"true"},
	}, body)
}

// servedText is the page as the server sent it, in UTF-8.
func (v *visit) servedText() string {
	text := v.page.Body
	if encoding, _ := charset.Lookup(v.page.Encoding); encoding != nil {
		text, _ = encoding.NewDecoder().Bytes(text)
	}
	return string(text)
}

type idleAnswer struct {
	Finished int      `json:"finished"`
	Ignored  int      `json:"ignored"`
	Modules  []string `json:"modules"`
}

// idle returns once no awaited request is open.
func (v *visit) idle(fresh bool, frame string) idleAnswer {
	v.mu.Lock()
	defer v.mu.Unlock()
	t := &v.traffic
	if fresh {
		clear(t.repeats)
	}
	if t.awaited > 0 {
		quiet := make(chan struct{})
		t.waiting = append(t.waiting, quiet)
		v.mu.Unlock()
		select {
		case <-quiet:
		case <-v.open.Done():
		}
		v.mu.Lock()
	}
	modules := t.modules[frame]
	delete(t.modules, frame)
	return idleAnswer{Finished: t.finished, Ignored: t.ignored, Modules: modules}
}

// make keeps a file and returns its address, or "" if the page has made too much.
func (v *visit) make(declared, base string, body []byte) string {
	mediaType, _, _ := mime.ParseMediaType(declared)
	if mediaType == "" || mediaType == "application/octet-stream" {
		mediaType, _, _ = mime.ParseMediaType(http.DetectContentType(body))
	}
	if !strings.HasPrefix(base, "http") {
		base = ""
	}
	sum := sha256.Sum256(append([]byte(base), body...))
	digest := hex.EncodeToString(sum[:])
	v.mu.Lock()
	defer v.mu.Unlock()
	if _, known := v.made[digest]; !known {
		if len(body) == 0 || v.madeSize+len(body) > mostMadeSize {
			return ""
		}
		v.madeSize += len(body)
		v.made[digest] = Made{URL: MadeOrigin + digest + extension(mediaType), Type: mediaType, Body: body, Base: base}
	}
	return v.made[digest].URL
}

func extension(mediaType string) string {
	_, name, _ := strings.Cut(mediaType, "/")
	switch name {
	case "jpeg":
		return ".jpg"
	case "svg+xml":
		return ".svg"
	case "plain":
		return ".txt"
	case "mpeg":
		return ".mp3"
	case "html", "css", "csv", "json", "pdf", "zip", "png", "gif", "webp", "avif", "bmp",
		"ttf", "otf", "woff", "woff2", "mp4", "webm", "ogg", "wav":
		return "." + name
	}
	return ".bin"
}

// framesIn counts the frames that a document's markup declares.
func framesIn(document []byte) int {
	count := 0
	for tokens := html.NewTokenizer(bytes.NewReader(document)); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return count
		case html.StartTagToken, html.SelfClosingTagToken:
			if name, _ := tokens.TagName(); string(name) == "iframe" || string(name) == "frame" {
				count++
			}
		default:
		}
	}
}
