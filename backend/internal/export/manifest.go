package export

import (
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
	Format     int            `json:"sitekeep"`
	Site       string         `json:"site"`
	StartURL   string         `json:"startUrl"`
	Title      string         `json:"title"`
	Section    string         `json:"section,omitempty"`
	KeepParams bool           `json:"keepParams,omitempty"`
	Shortfall  *reason.Reason `json:"shortfall,omitempty"`
}

// A manifestRecord has no Role or URL for Sitekeep's own files.
type manifestRecord struct {
	Path   string `json:"path"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`

	Role     bind.Role `json:"role,omitempty"`
	URL      string    `json:"url,omitempty"` // where it ended up
	Type     string    `json:"type,omitempty"`
	StoredAs string    `json:"storedAs,omitempty"` // the hash in the library, where binding changed the content

	Requested    string            `json:"requested,omitempty"` // where that isn't URL
	Aliases      []string          `json:"aliases,omitempty"`
	Title        string            `json:"title,omitempty"`
	Filename     string            `json:"filename,omitempty"`
	Rendering    crawler.Rendering `json:"rendering,omitempty"`
	Depth        int               `json:"depth,omitempty"`
	FoundVia     string            `json:"foundVia,omitempty"`
	FoundIn      string            `json:"foundIn,omitempty"`
	LastmodRaw   string            `json:"lastmodRaw,omitempty"`
	DiscoveredAt time.Time         `json:"discoveredAt,omitzero"`
	ObservedAt   time.Time         `json:"observedAt,omitzero"`
}

type manifestWriter struct{ lines *json.Encoder }

func newManifestWriter(to io.Writer, layout *bind.Layout, request Request) (*manifestWriter, error) {
	site, lines := layout.Site, json.NewEncoder(to)
	lines.SetEscapeHTML(false)
	header := manifestHeader{
		Format: manifestFormat, Site: site.ID, StartURL: weburl.Blank(site.StartURL), Title: site.Label(),
		Section: request.Section, KeepParams: site.Options.KeepParams,
	}
	if layout.Shortfall != nil {
		// The cause's own values may name this computer's folders.
		header.Shortfall = reason.ExportPartial.With()
	}
	return &manifestWriter{lines}, lines.Encode(header)
}

func (w *manifestWriter) add(file *treeFile) error {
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
	return w.lines.Encode(record)
}

func (r *manifestRecord) describe(p *bind.Provenance) {
	if requested := weburl.Blank(p.Requested); requested != r.URL {
		r.Requested = requested
	}
	for _, alias := range p.Aliases {
		r.Aliases = append(r.Aliases, weburl.Blank(alias))
	}
	r.Title, r.Filename, r.Rendering, r.Depth = p.Title, p.Filename, p.Rendering, p.Depth
	r.FoundVia, r.FoundIn, r.LastmodRaw = p.FoundVia, weburl.Blank(p.FoundIn), p.LastmodRaw
	r.DiscoveredAt, r.ObservedAt = p.DiscoveredAt, p.ObservedAt
}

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
		case !fs.ValidPath(record.Path) || record.Path == ".":
			return header, fmt.Errorf("path %q", record.Path)
		}
		if err := each(&record); err != nil {
			return header, err
		}
	}
}
