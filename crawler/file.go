package crawler

import (
	"context"
	"mime"
	"net/http"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// keepFile saves a linked file byte for byte. Only a drawing, which can hold scripts, is stripped.
func (r *run) keepFile(ctx context.Context, s *step, reply *gate.Response, mediaType string, held *Capture) (err error) {
	if err := r.wants(s.end(), mediaType); err != nil {
		return err
	}
	capture := &Capture{URL: reply.URL, Type: mediaType, Rendering: NoScripts, Header: keptHeader(reply.Header)}
	if _, params, err := mime.ParseMediaType(reply.Header.Get("Content-Disposition")); err == nil {
		capture.Filename = params["filename"]
	}
	content := reply.Body
	if mediaType == resources.SVG {
		var refs resources.Refs
		if content, err = markup.RewriteSVG(reply.Body, weburl.NewBase(reply.URL, "utf-8"), refs.Note); err != nil {
			return reason.Of(err)
		}
		if _, err := r.collect(ctx, capture, &refs, nil, held); err != nil {
			return err
		}
	}
	s.capture = capture
	return r.put(capture, content, reply.Body)
}

// collect fills in a capture's manifest, and returns the links inside its frames.
func (r *run) collect(ctx context.Context, capture *Capture, refs *resources.Refs, made *resources.Rendered, held *Capture) ([]scope.Link, error) {
	if r.Confinement.PagesOnly {
		return nil, nil
	}
	page := resources.Page{URL: capture.URL, Refs: refs, Rendered: made}
	if held != nil {
		page.Previous = entriesOf(held.Resources)
	}
	manifest, err := r.resources.Collect(ctx, page)
	capture.Resources, capture.Loaded = resourcesOf(manifest.Shown), resourcesOf(manifest.Loaded)
	capture.Warnings = append(capture.Warnings, manifest.Warnings...)
	return manifest.Links, err
}

func (r *run) put(capture *Capture, content, original []byte) (err error) {
	capture.Size = int64(len(content))
	if capture.Hash, err = r.Store.Put(content, capture.Type); err != nil {
		return resources.HaltOn(err)
	}
	if capture.Type != pageType && capture.Type != resources.SVG {
		capture.OriginalHash = capture.Hash
		return nil
	}
	capture.OriginalHash, err = r.Store.Put(original, capture.Type)
	return resources.HaltOn(err)
}

func keptHeader(header http.Header) http.Header {
	header = header.Clone()
	for _, secret := range []string{"Set-Cookie", "Set-Cookie2", "Authorization", "Authentication-Info", "X-Csrf-Token", "X-Xsrf-Token"} {
		header.Del(secret)
	}
	return header
}

// fetchResource is the gate, for all that a page shows or loads.
func (r *run) fetchResource(ctx context.Context, request gate.Request) (*gate.Response, error) {
	switch kind := scope.KindOfAddress(request.URL); {
	case gate.IsTracker(request.URL) && !r.scope.OnSite(request.URL):
		return nil, reason.Tracker.With()
	case (kind == scope.Picture || kind == scope.Media) && r.leavesOut(kind):
		return nil, reason.KindLeftOut.With()
	}
	request.Purpose, request.Limit = gate.Resource, r.fileLimit()
	reply, err := r.gate.Fetch(ctx, request)
	if err != nil {
		// A page saved without its pictures for want of a network would pass for a finished one.
		if paused := r.interruption(ctx, request.URL, err); paused != nil {
			r.stop(paused)
			return nil, resources.HaltOn(paused)
		}
	}
	return reply, err
}
