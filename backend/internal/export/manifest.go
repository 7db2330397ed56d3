package export

import (
	"context"
	"encoding/json"
	"io"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

type manifestWriter struct{ lines *json.Encoder }

func newManifestWriter(ctx context.Context, to io.Writer, layout *bind.Layout, request Request) (*manifestWriter, error) {
	lines := jsonLines(to)
	w, header := &manifestWriter{lines}, headerOf(layout, request)
	if header.Form == "" {
		var err error
		if header.Lacks, err = lacksOf(ctx, layout, request.Section == ""); err != nil {
			return nil, err
		}
	}
	if err := lines.Encode(header); err != nil || header.Shortfall == nil || header.Form != "" {
		return w, err
	}
	for a, err := range layout.Site.Catalog.Addresses(ctx, layout.Site.ID) {
		unsaved := a.Outcome == crawler.Queued || a.Reason != nil && a.Reason.Code == reason.TooDeep
		if err == nil && unsaved && a.Capture == 0 && a.SameAs == "" {
			err = lines.Encode(manifest.Record{
				Role: manifest.Waiting, URL: weburl.Blank(a.URL), Depth: a.Depth, FoundVia: a.FoundVia, FoundIn: weburl.Blank(a.FoundIn),
				LastmodRaw: a.LastmodRaw, DiscoveredAt: a.DiscoveredAt,
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

func headerOf(layout *bind.Layout, request Request) manifest.Header {
	site := layout.Site
	header := manifest.Header{
		Format: manifest.Format, Site: site.ID, StartURL: weburl.Blank(site.StartURL), Title: site.Label(),
		Form: formOf(request), Section: request.Section, Options: manifest.ChoicesIn(site.Options),
	}
	if layout.Shortfall != nil {
		// The cause's own values may name this computer's folders.
		header.Shortfall = reason.ExportPartial.With()
	}
	return header
}

func formOf(request Request) string {
	if request.Format == "markdown" {
		return request.Format
	}
	return ""
}

func (w *manifestWriter) add(file *treeFile) error { return w.lines.Encode(recordOf(file)) }

func recordOf(file *treeFile) *manifest.Record {
	record := manifest.Record{Path: file.path, Size: file.size, SHA256: file.hash}
	if e := file.entry; e != nil {
		record.Role, record.URL, record.Type = e.Role, weburl.Blank(e.URL), e.Type
		if e.Hash != file.hash {
			record.StoredAs = e.Hash
		}
		if p := e.Provenance; p != nil {
			describe(&record, p)
		}
	}
	return &record
}

func describe(r *manifest.Record, p *bind.Provenance) {
	if requested := weburl.Blank(p.Requested); requested != r.URL {
		r.Requested = requested
	}
	for _, alias := range p.Aliases {
		r.Aliases = append(r.Aliases, weburl.Blank(alias))
	}
	r.Title, r.Filename, r.TextDigest, r.Rendering, r.Depth = p.Title, p.Filename, p.TextDigest, p.Rendering, p.Depth
	r.FoundVia, r.FoundIn, r.LastmodRaw = p.FoundVia, weburl.Blank(p.FoundIn), p.LastmodRaw
	r.DiscoveredAt, r.ObservedAt, r.Kind = p.DiscoveredAt, p.ObservedAt, p.Kind
}
