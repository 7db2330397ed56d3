package manifest

import "sitekeep/backend/internal/bind"

// A backup is a zip. BackupName holds a BackupHeader, and then a line of JSON for each of the site's rows in the catalog.
// The folder BackupFiles holds each stored file under its hash, with TextSuffix if it is worth compressing.
const (
	BackupName  = bind.OwnPrefix + "backup.jsonl"
	BackupFiles = "files"
	TextSuffix  = ".text"
)

// A BackupHeader counts what follows, so that a part can't pass for the whole.
type BackupHeader struct {
	Catalog  int    `json:"catalogFormat"`
	StartURL string `json:"startUrl"`
	Title    string `json:"title"`
	Rows     int    `json:"rows"`
	Files    int    `json:"files"`
}

// HoldsMarkup reports whether the file holds addresses, and so has to be parsed.
func (r *Record) HoldsMarkup() bool { return (&bind.File{Type: r.Type}).HoldsAddresses() }
