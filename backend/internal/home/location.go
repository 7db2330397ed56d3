package home

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"

	"sitekeep/crawler/reason"
)

// A Location is the setting, kept outside the library, that says where the person's own library is.
type Location struct {
	File    string `json:"-"`
	Library string `json:"library,omitempty"`
	MoveTo  string `json:"moveTo,omitempty"` // done at the app's next start, when nothing has the library open
}

// DefaultLocation reads the setting from the system's folder for settings.
func DefaultLocation() *Location {
	location := &Location{File: filepath.Join(xdg.ConfigHome, "sitekeep", "location.json")}
	readJSON(location.File, location)
	location.Library = cmp.Or(location.Library, filepath.Join(xdg.DataHome, "sitekeep"))
	return location
}

// PlanMove chooses a folder for the library: an empty one, or one that holds a library to switch to.
func (l *Location) PlanMove(dir string) error {
	within, err := filepath.Rel(l.Library, dir)
	if !filepath.IsAbs(dir) || err == nil && within != "." && filepath.IsLocal(within) {
		return reason.LibraryFolderTaken.With("path", dir)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 && !exists(filepath.Join(dir, Catalog)) && !exists(filepath.Join(dir, lockName)) {
		dir = filepath.Join(dir, "Sitekeep")
	}
	l.MoveTo = ""
	if within != "." {
		lock, err := TryLock(dir)
		if lock == nil {
			return cmp.Or[error](err, reason.LibraryInUse.With("path", dir))
		}
		defer func() { _ = lock.Release() }()
		l.MoveTo = dir
	}
	return l.save()
}

// Move carries out a planned move, unless another process has either folder.
// The old library stays whole until the new one is, so a crash at any point loses nothing.
func (l *Location) Move() error {
	if l.MoveTo == "" {
		return nil
	}
	for _, dir := range []string{l.Library, l.MoveTo} {
		lock, err := TryLock(dir)
		if lock == nil {
			return err
		}
		defer func() { _ = lock.Release() }()
	}
	entries, err := os.ReadDir(l.Library)
	if err != nil {
		return err
	}
	var moved []string
	if !exists(filepath.Join(l.MoveTo, Catalog)) {
		for _, entry := range entries {
			if !slices.Contains([]string{lockName, Scratch, Catalog}, entry.Name()) && isOurs(entry.Name()) {
				moved = append(moved, entry.Name())
			}
		}
		moved = append(moved, Catalog)
	}
	for _, name := range moved {
		if err := duplicate(filepath.Join(l.Library, name), filepath.Join(l.MoveTo, name)); err != nil {
			return unwritable(l.MoveTo, err)
		}
	}
	old := l.Library
	l.Library, l.MoveTo = l.MoveTo, ""
	if err := l.save(); err != nil {
		return err
	}
	for _, name := range slices.Backward(moved) {
		err = errors.Join(err, os.RemoveAll(filepath.Join(old, name)))
	}
	return err
}

func isOurs(name string) bool {
	for _, pattern := range []string{Catalog + "*", Files, Index, Sessions, reserveName, Log + "*", "text-api"} {
		if ours, _ := filepath.Match(pattern, name); ours {
			return true
		}
	}
	return false
}

func (l *Location) save() error {
	if err := os.MkdirAll(filepath.Dir(l.File), 0o700); err != nil {
		return err
	}
	return writeJSON(l.File, l)
}

// duplicate links files where it can, and copies them durably where it can't.
func duplicate(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		target := to + path[len(from):]
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, 0o700)
		}
		_ = os.Remove(target) // left by a move that was cut off
		if os.Link(path, target) == nil {
			return nil
		}
		return copyFile(path, target)
	})
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err = errors.Join(err, target.Sync(), target.Close()); err != nil {
		return err
	}
	return os.Rename(to+".new", to)
}
