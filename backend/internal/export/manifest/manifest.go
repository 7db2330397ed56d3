// Package manifest is the list of files in an exported tree, which exports write and imports read.
package manifest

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
)

// Name lists an exported tree: a header line, and then a line of JSON for each file but itself.
// It says which files are Sitekeep's to replace, and holds what an import needs to restore the original addresses.
const Name = bind.OwnPrefix + "manifest.jsonl"

// Format is the version of the list.
const Format = 1

// A Header is the first line.
type Header struct {
	Format    int             `json:"sitekeep"`
	Site      string          `json:"site"`
	StartURL  string          `json:"startUrl"`
	Title     string          `json:"title"`
	Form      string          `json:"form,omitempty"` // "markdown", or empty for the tree of pages
	Section   string          `json:"section,omitempty"`
	Options   crawler.Options `json:"options,omitzero"`
	Shortfall *reason.Reason  `json:"shortfall,omitempty"`
	Lacks     []Lack          `json:"lacks,omitempty"`
}

// Waiting is the role of an address that a partial copy had yet to save. It has no file.
const Waiting bind.Role = "waiting"

// A Record has no Role or URL for Sitekeep's own files.
type Record struct {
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
	Kind         crawler.Kind      `json:"kind,omitempty"`
	Depth        int               `json:"depth,omitempty"`
	FoundVia     string            `json:"foundVia,omitempty"`
	FoundIn      string            `json:"foundIn,omitempty"`
	LastmodRaw   string            `json:"lastmodRaw,omitempty"`
	DiscoveredAt time.Time         `json:"discoveredAt,omitzero"`
	ObservedAt   time.Time         `json:"observedAt,omitzero"`
}

// ChoicesIn keeps the options that say what belongs to a site. Pace, limits and identity are each person's own to set.
func ChoicesIn(o crawler.Options) crawler.Options {
	return crawler.Options{
		Scope: o.Scope, ScopePrefix: o.ScopePrefix, Subdomains: o.Subdomains, Include: o.Include, Exclude: o.Exclude,
		Pruned: o.Pruned, Sections: o.Sections, KeepParams: o.KeepParams, LeaveOut: o.LeaveOut, Render: o.Render,
	}
}

// A StrayPath leads out of the tree.
type StrayPath string

func (p StrayPath) Error() string { return fmt.Sprintf("path %q", string(p)) }

// Read calls each for every record. It refuses a path that leads out of the tree.
func Read(from io.Reader, each func(*Record) error) (Header, error) {
	var header Header
	lines := json.NewDecoder(from)
	if err := lines.Decode(&header); err != nil {
		return header, err
	}
	if header.Format != Format {
		return header, fmt.Errorf("format %d", header.Format)
	}
	for {
		var record Record
		switch err := lines.Decode(&record); {
		case errors.Is(err, io.EOF):
			return header, nil
		case err != nil:
			return header, err
		case record.Role != Waiting && (!fs.ValidPath(record.Path) || record.Path == "."):
			return header, StrayPath(record.Path)
		}
		if err := each(&record); err != nil {
			return header, err
		}
	}
}

// FooterElement holds the links that an export adds to each page.
const FooterElement = "sitekeep-footer"
