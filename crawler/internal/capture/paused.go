package capture

import (
	"context"
	"net/http"
	"strings"

	"sitekeep/crawler/internal/chrome"
)

// A paused is a request that the browser holds until it is answered.
type paused struct {
	session chrome.Session

	RequestID    string
	FrameID      string
	ResourceType string
	Request      struct {
		URL, Method     string
		Headers         map[string]string
		PostDataEntries []struct{ Bytes []byte }
	}
}

func (p *paused) header() http.Header {
	header := make(http.Header, len(p.Request.Headers))
	for name, value := range p.Request.Headers {
		header.Set(name, value)
	}
	return header
}

func (p *paused) body() []byte {
	var body []byte
	for _, entry := range p.Request.PostDataEntries {
		body = append(body, entry.Bytes...)
	}
	return body
}

func (p *paused) isData() bool { return p.ResourceType == "XHR" || p.ResourceType == "Fetch" }

// key is equal for requests that differ only by a time or a random number in the query or body.
func (p *paused) key() string {
	address, query, _ := strings.Cut(p.Request.URL, "?")
	if rest := query + string(p.body()); rest != "" {
		return address + "?" + stamps().ReplaceAllString(rest, "")
	}
	return address
}

func (p *paused) fulfil(ctx context.Context, status int, header http.Header, body []byte) {
	var fields []chrome.Params
	for name, values := range header {
		for _, value := range values {
			fields = append(fields, chrome.Params{"name": name, "value": value})
		}
	}
	if body == nil {
		body = []byte{} // null is refused
	}
	params := chrome.Params{"requestId": p.RequestID, "responseCode": status, "responsePhrase": "OK", "body": body}
	if text := http.StatusText(status); text != "" {
		params["responsePhrase"] = text
	}
	if fields != nil {
		params["responseHeaders"] = fields
	}
	if p.session.Call(ctx, "Fetch.fulfillRequest", params, nil) != nil {
		p.fail(ctx)
	}
}

// fail ends the request in the one way that leaves a navigating frame where it is.
// An error means that the browser has dropped the request already.
func (p *paused) fail(ctx context.Context) {
	_ = p.session.Call(ctx, "Fetch.failRequest", chrome.Params{"requestId": p.RequestID, "errorReason": "Aborted"}, nil)
}

// isIcon knows the browser's own request for the picture on its tab.
func (p *paused) isIcon() bool {
	return p.ResourceType == "Other" && strings.HasPrefix(p.header().Get("Accept"), "image/")
}
