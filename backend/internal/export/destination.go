package export

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
)

// Work is staged inside the destination, which is the one place known to be writable and on the same disk.
const (
	staging        = bind.OwnPrefix + "staging"
	stagedFiles    = staging + "/new"
	replacedFiles  = staging + "/old"
	stagedManifest = staging + "/manifest"
	// pendingManifest exists only while files are being swapped. After a crash it says which new ones are ours.
	pendingManifest = bind.OwnPrefix + "pending.jsonl"
)

// A destination is a folder that is empty or holds an earlier export of the same site.
type destination struct {
	path    string
	form    string
	root    *os.Root
	lock    *flock.Flock
	created []string // folders made for it, deepest first
	ours    map[string]ownFile
}

type ownFile struct {
	hashes   string // of each version that we may have written
	storedAs string
}

func openDestination(path, site, form string) (*destination, error) {
	d := &destination{path: path, form: form, ours: map[string]ownFile{}}
	if err := d.open(site); err != nil {
		d.close(false)
		return nil, err
	}
	return d, nil
}

func (d *destination) open(site string) (err error) {
	for folder := d.path; ; folder = filepath.Dir(folder) {
		info, err := os.Stat(folder)
		if err == nil && !info.IsDir() {
			d.created = nil
			return reason.ExportNotAFolder.With("path", folder)
		}
		if err == nil || folder == filepath.Dir(folder) {
			break
		}
		if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
			d.created = append(d.created, folder)
		}
	}
	if err := os.MkdirAll(d.path, 0o777); err != nil {
		return err
	}
	if d.root, err = os.OpenRoot(d.path); err != nil {
		return err
	}
	if err := d.readOwn(site); err != nil {
		return err
	}
	if err := d.root.MkdirAll(staging, 0o777); err != nil {
		return err
	}
	// Some network drives have no locks, which is no reason to refuse them.
	lock := flock.New(d.pathOf(staging + "/lock"))
	if locked, err := lock.TryLock(); err == nil && !locked {
		return reason.ExportInProgress.With("path", d.path)
	}
	d.lock = lock
	return errors.Join(d.root.RemoveAll(stagedFiles), d.root.RemoveAll(replacedFiles))
}

// readOwn learns which files an earlier export wrote, and refuses a folder that is someone else's.
func (d *destination) readOwn(site string) error {
	found := false
	for _, name := range []string{manifest.Name, pendingManifest} {
		file, err := d.root.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		header, err := manifest.Read(file, func(r *manifest.Record) error {
			if r.Role != manifest.Waiting {
				d.ours[r.Path] = ownFile{hashes: d.ours[r.Path].hashes + r.SHA256, storedAs: cmp.Or(r.StoredAs, r.SHA256)}
			}
			return nil
		})
		if err = errors.Join(err, file.Close()); err != nil {
			return reason.ExportListDamaged.Wrap(err, "path", d.path)
		}
		if found = true; header.Site != site {
			return reason.ExportOfAnotherSite.With("path", d.path, "site", header.StartURL)
		}
		if header.Form != d.form {
			return reason.ExportFolderTaken.With("path", d.path)
		}
	}
	if found {
		return nil
	}
	entries, err := fs.ReadDir(d.root.FS(), ".")
	for _, entry := range entries {
		if entry.Name() != staging && !isSystemFile(entry.Name()) {
			return reason.ExportFolderTaken.With("path", d.path)
		}
	}
	return err
}

// isSystemFile reports what operating systems leave in a folder, or on a drive, that looks empty.
func isSystemFile(name string) bool {
	switch strings.ToLower(name) {
	case ".ds_store", ".localized", ".trashes", ".fseventsd", ".spotlight-v100", "thumbs.db", "desktop.ini",
		"system volume information", "$recycle.bin", "lost+found":
		return true
	}
	return false
}

// check finds, before any work, too little room or a stranger's file where one of ours must go.
func (d *destination) check(layout *bind.Layout) error {
	const block = 4096
	needed := int64(1 << 20)
	for _, entry := range layout.Entries {
		own, isOurs := d.ours[entry.Path]
		if d.form != "" && entry.Role != bind.Linked {
			continue // how much of it is main content isn't known yet
		}
		if own.storedAs != entry.Hash {
			needed += entry.Size + block
			if entry.Role == bind.Page {
				needed += entry.Size / 4 // its share of the search index
			}
		}
		if len(d.ours) == 0 || isOurs {
			continue
		}
		if info, err := d.root.Lstat(entry.Path); err == nil && !info.IsDir() && !d.isOursByAnotherCase(entry.Path) {
			return reason.ExportFileInTheWay.With("path", d.pathOf(entry.Path))
		}
	}
	return checkRoom(d.path, needed)
}

func (d *destination) isOursByAnotherCase(name string) bool {
	for own := range d.ours {
		if strings.EqualFold(own, name) {
			return true
		}
	}
	return false
}

func (d *destination) pathOf(name string) string {
	return filepath.Join(d.path, filepath.FromSlash(name))
}

// hashOf returns the SHA-256 of a regular file, and "" for anything else.
func (d *destination) hashOf(name string) string {
	if info, err := d.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := d.root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// close clears the staging area. Whatever it can't remove, the next export does.
func (d *destination) close(succeeded bool) {
	if d.lock != nil {
		_, _ = d.root.RemoveAll(stagedFiles), d.root.RemoveAll(replacedFiles)
		_ = d.lock.Close()
		_ = d.root.RemoveAll(staging)
	}
	if d.root != nil {
		_ = d.root.Close()
	}
	for _, folder := range d.created {
		if !succeeded {
			_ = os.Remove(folder)
		}
	}
}
