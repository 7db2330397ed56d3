package crawler

import (
	"context"
	"net/http"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
)

// heldCopy returns the copy that a reply is to be compared with, or nil.
func (r *run) heldCopy(ctx context.Context, end *task, justSaved bool) (*Capture, error) {
	key := end.Key
	switch {
	case justSaved:
		r.journal.sync()
	case r.Refresh:
		return nil, nil
	case !end.Held && end.SameAs != "" && end.SameAs != key && folderKey(end.SameAs) == folderKey(key):
		key = end.SameAs // a folder and its index are one file, with one date
	case !end.Held:
		return nil, nil
	}
	held, err := r.Store.Previous(ctx, key)
	return held, resources.HaltOn(err)
}

// isSameReply is for servers that send the whole body although nothing has changed.
func isSameReply(reply *gate.Response, held *Capture) bool {
	return reply.Status == http.StatusOK && resources.Digest(reply.Body) == held.OriginalHash &&
		reply.Header.Get("Etag") == held.Header.Get("Etag") && reply.Header.Get("Last-Modified") == held.Header.Get("Last-Modified")
}

// recheck deals with an address whose own bytes are unchanged. What it shows or loaded may have changed all the same.
func (r *run) recheck(ctx context.Context, s *step, held *Capture) (*forward, error) {
	end := s.end()
	if end.Status, end.FinalURL = http.StatusOK, held.URL; !end.Held {
		return nil, nil
	}
	end.SameAs = ""
	stale := held.Rendering == BrowserFailed || held.Rendering == BrowserDeclined && r.Options.Render != RenderNever ||
		held.Rendering != InBrowser && held.Type == pageType && r.Options.Render == RenderAlways
	if !stale {
		var err error
		if stale, err = r.resources.Changed(ctx, held.URL, entriesOf(held.Resources), entriesOf(held.Loaded)); !stale || err != nil {
			return nil, err
		}
	}
	return r.remake(ctx, s, held, false)
}

// remake makes a new copy from the server's bytes that are held, with no request for them.
func (r *run) remake(ctx context.Context, s *step, held *Capture, mustRender bool) (*forward, error) {
	original, err := r.Store.Get(held.OriginalHash)
	if err != nil {
		return nil, resources.HaltOn(err)
	}
	reply := &gate.Response{URL: held.URL, Status: http.StatusOK, Header: held.Header, Body: original}
	s.end().Status, s.end().FinalURL = reply.Status, reply.URL
	if held.Type != pageType {
		return nil, r.keepFile(ctx, s, reply, held.Type, held)
	}
	return r.keepPage(ctx, s, reply, held, mustRender)
}

func entriesOf(list []Resource) []resources.Entry {
	entries := make([]resources.Entry, len(list))
	for i, resource := range list {
		entries[i] = resources.Entry(resource)
	}
	return entries
}

func resourcesOf(entries []resources.Entry) []Resource {
	var list []Resource
	for _, entry := range entries {
		list = append(list, Resource(entry))
	}
	return list
}
