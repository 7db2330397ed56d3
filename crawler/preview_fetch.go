package crawler

import (
	"context"

	"sitekeep/crawler/internal/gate"
)

// FetchPage gets one address of any type, as a crawl would but without a browser. A reply that is not content is an error.
func (c *Crawler) FetchPage(ctx context.Context, address string) (body []byte, contentType, finalURL string, err error) {
	address, session := splitCredentials(address)
	g := c.newGate(Job{Start: address, Session: session}, nil)
	defer g.Close()
	reply, err := g.Fetch(ctx, gate.Request{URL: address, NoCache: true})
	if err != nil {
		return nil, "", "", err
	}
	if why := gate.StatusReason(reply); why != nil {
		return nil, "", "", why
	}
	return reply.Body, reply.Header.Get("Content-Type"), reply.URL, nil
}
