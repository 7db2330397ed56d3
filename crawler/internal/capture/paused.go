package capture

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/chrome"
)

// A paused is a request that the browser holds until it is answered.
type paused struct {
	session chrome.Session

	proto.FetchRequestPaused
}

func (p *paused) header() http.Header {
	header := make(http.Header, len(p.Request.Headers))
	for name, value := range p.Request.Headers {
		header.Set(name, value.Str())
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
	reply := proto.FetchFulfillRequest{
		RequestID: p.RequestID, ResponseCode: status, ResponsePhrase: cmp.Or(http.StatusText(status), "OK"), Body: body,
	}
	for name, values := range header {
		for _, value := range values {
			reply.ResponseHeaders = append(reply.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	if body == nil {
		reply.Body = []byte{} // null is refused
	}
	if p.session.Call(ctx, reply, nil) != nil {
		p.fail(ctx)
	}
}

// fail ends the request in the one way that leaves a navigating frame where it is.
// An error means that the browser has dropped the request already.
func (p *paused) fail(ctx context.Context) {
	_ = p.session.Call(ctx, proto.FetchFailRequest{RequestID: p.RequestID, ErrorReason: proto.NetworkErrorReasonAborted}, nil)
}

// isIcon knows the browser's own request for the picture on its tab.
func (p *paused) isIcon() bool {
	return p.ResourceType == "Other" && strings.HasPrefix(p.header().Get("Accept"), "image/")
}
