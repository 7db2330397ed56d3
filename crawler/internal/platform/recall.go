package platform

import (
	"context"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

// Recall finds the recipe of a page that an earlier run saved, from the server's own bytes. It is nil if those are lost.
func (r *Reader) Recall(ctx context.Context, store record.Store, key string) (*Page, error) {
	held, err := store.Previous(ctx, key)
	if held == nil || held.Type != record.PageType || held.OriginalHash == "" {
		return nil, err
	}
	sent, lost := store.Get(held.OriginalHash)
	if lost != nil {
		return nil, nil //nolint:nilerr // a repair sees to that
	}
	page, _, _ := r.parse(sent, held.Header.Get("Content-Type"), held.URL)
	return page, nil
}

func (r *Reader) parse(sent []byte, contentType, address string) (*Page, *markup.Document, error) {
	text, encoding := markup.Decode(sent, contentType, address)
	tree, err := markup.Parse(text, contentType)
	if err != nil {
		return nil, nil, err
	}
	return r.Detect(tree.Root, weburl.NewBase(address, encoding)), tree, nil
}
