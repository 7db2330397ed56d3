package capture

import (
	"bytes"
	"encoding/binary"
	"mime"
	"net/http"
	"slices"

	"golang.org/x/net/html"
)

// replyHeader is a server's header without what would cost time, cause requests or get in the agent's way.
// Files that pages share are kept in the tab's memory; data is asked for each time, so that it is noticed.
func replyHeader(header http.Header, shared bool) http.Header {
	kept := header.Clone()
	if kept == nil {
		kept = http.Header{}
	}
	for _, name := range []string{
		"Content-Encoding", "Content-Length", "Transfer-Encoding", "Connection", "Alt-Svc", "Strict-Transport-Security",
		"Content-Security-Policy", "Content-Security-Policy-Report-Only", "Report-To", "Reporting-Endpoints", "Nel",
		"Cross-Origin-Opener-Policy", "Cross-Origin-Embedder-Policy", "Origin-Agent-Cluster", "Accept-Ch", "Critical-Ch",
		"Link", "Refresh", "Speculation-Rules", "Clear-Site-Data", "Www-Authenticate", "Use-As-Dictionary",
		"Expires", "Pragma", "Vary", "Age", "Date",
	} {
		delete(kept, name)
	}
	kept.Set("Cache-Control", "no-cache")
	if shared {
		kept.Set("Cache-Control", "max-age=86400")
	}
	return kept
}

func documentHeader(page Page) http.Header {
	header := replyHeader(page.Header, false)
	header.Del("Content-Disposition")
	mediaType, params, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if mediaType != "application/xhtml+xml" {
		mediaType = "text/html"
	}
	if page.Encoding != "" {
		params = map[string]string{"charset": page.Encoding}
	}
	header.Set("Content-Type", mime.FormatMediaType(mediaType, params))
	for _, cookie := range slices.Backward(page.Cookies) {
		if !cookie.HttpOnly {
			header["Set-Cookie"] = slices.Insert(header["Set-Cookie"], 0, cookie.String())
		}
	}
	return header
}

// withOpenShadows opens the shadow roots that markup declares closed, which no script could reach otherwise.
func withOpenShadows(document []byte) []byte {
	if !bytes.Contains(document, []byte("shadowrootmode")) && !bytes.Contains(document, []byte("shadowRootMode")) {
		return document
	}
	opened := make([]byte, 0, len(document))
	for tokens := html.NewTokenizer(bytes.NewReader(document)); ; {
		kind := tokens.Next()
		raw := bytes.Clone(tokens.Raw())
		if kind == html.ErrorToken {
			return append(opened, raw...)
		}
		if name, _ := tokens.TagName(); kind == html.StartTagToken && string(name) == "template" && declaresShadow(tokens) {
			raw = slices.Insert(raw, len("<template"), []byte(` shadowrootmode="open"`)...) // the first of two wins
		}
		opened = append(opened, raw...)
	}
}

func declaresShadow(tokens *html.Tokenizer) bool {
	for more := true; more; {
		var name []byte
		if name, _, more = tokens.TagAttr(); string(name) == "shadowrootmode" {
			return true
		}
	}
	return false
}

// blankPicture stands in for one that is slow to come: an error would make the page swap its address for another.
const blankPicture = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="150"/>`

// silence stands in for sound and video, so that players build their controls and show no error.
func silence() []byte {
	const rate = 8000
	wave := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+rate)
	wave = append(wave, "WAVEfmt "...)
	for _, word := range []uint32{16, 1 | 1<<16, rate, rate, 1 | 8<<16} { // PCM, one channel, eight bits
		wave = binary.LittleEndian.AppendUint32(wave, word)
	}
	wave = binary.LittleEndian.AppendUint32(append(wave, "data"...), rate)
	return append(wave, bytes.Repeat([]byte{0x80}, rate)...)
}
