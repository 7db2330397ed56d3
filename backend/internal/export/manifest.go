package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// manifestName lists an exported tree: a header line, and then a line of JSON for each file but itself.
// It says which files are Sitekeep's to replace, and holds what an import needs to restore the original addresses.
const manifestName = bind.OwnPrefix + "manifest.jsonl"

const manifestFormat = 1

type manifestHeader struct {
	Format    int             `json:"sitekeep"`
	Site      string          `json:"site"`
	StartURL  string          `json:"startUrl"`
	Title     string          `json:"title"`
	Form      string          `json:"form,omitempty"` // "markdown", or empty for the tree of pages
	Section   string          `json:"section,omitempty"`
	Options   crawler.Options `json:"options,omitzero"`
	Shortfall *reason.Reason  `json:"shortfall,omitempty"`
}

// waiting is the role of an address that a partial copy had yet to save. It has no file.
const waiting bind.Role = "waiting"

// A manifestRecord has no Role or URL for Sitekeep's own files.
type manifestRecord struct {
	Path   string `json:"path,omitempty"`
	Size   int64  `json:"size,omitempty"`
	SHA256 string `json:"sha256,omitempty"`

	Role     bind.Role `json:"role,omitempty"`
	URL      string    `json:"url,omitempty"` // where it ended up
	Type     string    `json:"type,omitempty"`
	StoredAs string    `json:"storedAs,omitempty"` // the hash in the library, where binding changed the content

	Requested    string            `json:"requested,omitempty"` // where that isn't URL
	Aliases      []string          `json:"aliases,omitempty"`
	Title        string            `json:"title,omitempty"`
	Filename     string            `json:"filename,omitempty"`
	TextDigest   string            `json:"textDigest,omitempty"`
	Rendering    crawler.Rendering `json:"rendering,omitempty"`
	Depth        int               `json:"depth,omitempty"`
	FoundVia     string            `json:"foundVia,omitempty"`
	FoundIn      string            `json:"foundIn,omitempty"`
	LastmodRaw   string            `json:"lastmodRaw,omitempty"`
	DiscoveredAt time.Time         `json:"discoveredAt,omitzero"`
	ObservedAt   time.Time         `json:"observedAt,omitzero"`
}

type manifestWriter struct{ lines *json.Encoder }

func newManifestWriter(ctx context.Context, to io.Writer, layout *bind.Layout, request Request) (*manifestWriter, error) {
	lines := jsonLines(to)
	w, header := &manifestWriter{lines}, headerOf(layout, request)
	if err := lines.Encode(header); err != nil || header.Shortfall == nil || header.Form != "" {
		return w, err
	}
	for a, err := range layout.Site.Catalog.Addresses(ctx, layout.Site.ID) {
		unsaved := a.Outcome == crawler.Queued || a.Reason != nil && a.Reason.Code == reason.TooDeep
		if err == nil && unsaved && a.Capture == 0 && a.SameAs == "" {
			err = lines.Encode(manifestRecord{
				Role: waiting, URL: weburl.Blank(a.URL), Depth: a.Depth, FoundVia: a.FoundVia, FoundIn: weburl.Blank(a.FoundIn),
				LastmodRaw: a.LastmodRaw, DiscoveredAt: a.DiscoveredAt,
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

func headerOf(layout *bind.Layout, request Request) manifestHeader {
	site := layout.Site
	header := manifestHeader{
		Format: manifestFormat, Site: site.ID, StartURL: weburl.Blank(site.StartURL), Title: site.Label(),
		Form: formOf(request), Section: request.Section, Options: choicesIn(site.Options),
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

// choicesIn keeps the options that say what belongs to a site. Pace, limits and identity are each person's own to set.
func choicesIn(o crawler.Options) crawler.Options {
	return crawler.Options{
		Scope: o.Scope, ScopePrefix: o.ScopePrefix, Subdomains: o.Subdomains, Include: o.Include, Exclude: o.Exclude,
		KeepParams: o.KeepParams, LeaveOut: o.LeaveOut, Render: o.Render,
	}
}

func (w *manifestWriter) add(file *treeFile) error { return w.lines.Encode(recordOf(file)) }

func recordOf(file *treeFile) *manifestRecord {
	record := manifestRecord{Path: file.path, Size: file.size, SHA256: file.hash}
	if e := file.entry; e != nil {
		record.Role, record.URL, record.Type = e.Role, weburl.Blank(e.URL), e.Type
		if e.Hash != file.hash {
			record.StoredAs = e.Hash
		}
		if p := e.Provenance; p != nil {
			record.describe(p)
		}
	}
	return &record
}

func (r *manifestRecord) describe(p *bind.Provenance) {
	if requested := weburl.Blank(p.Requested); requested != r.URL {
		r.Requested = requested
	}
	for _, alias := range p.Aliases {
		r.Aliases = append(r.Aliases, weburl.Blank(alias))
	}
	r.Title, r.Filename, r.TextDigest, r.Rendering, r.Depth = p.Title, p.Filename, p.TextDigest, p.Rendering, p.Depth
	r.FoundVia, r.FoundIn, r.LastmodRaw = p.FoundVia, weburl.Blank(p.FoundIn), p.LastmodRaw
	r.DiscoveredAt, r.ObservedAt = p.DiscoveredAt, p.ObservedAt
}

type strayPath string

func (p strayPath) Error() string { return fmt.Sprintf("path %q", string(p)) }

// readManifest calls each for every record. It refuses a path that leads out of the tree.
func readManifest(from io.Reader, each func(*manifestRecord) error) (manifestHeader, error) {
	var header manifestHeader
	lines := json.NewDecoder(from)
	if err := lines.Decode(&header); err != nil {
		return header, err
	}
	if header.Format != manifestFormat {
		return header, fmt.Errorf("format %d", header.Format)
	}
	for {
		var record manifestRecord
		switch err := lines.Decode(&record); {
		case errors.Is(err, io.EOF):
			return header, nil
		case err != nil:
			return header, err
		case record.Role != waiting && (!fs.ValidPath(record.Path) || record.Path == "."):
			return header, strayPath(record.Path)
		}
		if err := each(&record); err != nil {
			return header, err
		}
	}
}
