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

	"sitekeep/backend/internal/disk"
	"sitekeep/crawler/reason"
)

// A Location is the setting, kept outside the library, that says where the person's own library is.
type Location struct {
	File    string `json:"-"`
	Library string `json:"library,omitempty"`
	MoveTo  string `json:"moveTo,omitempty"` // done at the app's next start, when nothing has the library open
	// MoveFailed is why the last try failed. The move stays planned.
	MoveFailed *reason.Reason `json:"moveFailed,omitempty"`

	chosen bool
}

// DefaultLocation reads the setting from the system's folder for settings.
func DefaultLocation() *Location {
	location := &Location{File: filepath.Join(xdg.ConfigHome, "sitekeep", "location.json")}
	readJSON(location.File, location)
	location.chosen = location.Library != ""
	location.Library = cmp.Or(location.Library, filepath.Join(xdg.DataHome, "sitekeep"))
	return location
}

// Gone reports whether the library was put in a folder that is not there now.
func (l *Location) Gone() bool { return l.chosen && !IsLibrary(l.Library) || LeadsNowhere(l.Library) }

// LeadsNowhere reports whether a path is a link to something that is not there.
func LeadsNowhere(path string) bool {
	_, err := os.Stat(path)
	return exists(path) && errors.Is(err, fs.ErrNotExist)
}

// Prepare readies a chosen folder for a library, and returns it, or a new one inside it if it holds other things.
func Prepare(dir string) (string, error) {
	if !filepath.IsAbs(dir) {
		return "", reason.LibraryFolderTaken.With("path", dir)
	}
	if disk.IsOnNetwork(dir) {
		return "", reason.LibraryOnNetwork.With("path", dir)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 && !IsLibrary(dir) {
		dir = filepath.Join(dir, "Sitekeep")
	}
	lock, err := TryLock(dir)
	switch {
	case IsReadOnly(dir, err):
		return dir, nil
	case lock == nil:
		return "", cmp.Or[error](err, reason.LibraryInUse.With("path", dir))
	}
	return dir, lock.Release()
}

// PlanMove chooses a folder for the library: an empty one, or one that holds a library to switch to.
func (l *Location) PlanMove(dir string) error {
	within, err := filepath.Rel(l.Library, dir)
	switch {
	case within == ".":
		return l.CancelMove()
	case err == nil && filepath.IsLocal(within):
		return reason.LibraryFolderTaken.With("path", dir)
	}
	if dir, err = Prepare(dir); err != nil {
		return err
	}
	l.MoveTo, l.MoveFailed = dir, nil
	return l.save()
}

// CancelMove leaves the library where it is.
func (l *Location) CancelMove() error { return l.SwitchTo(l.Library) }

// SwitchTo makes a folder the library's, and moves nothing.
func (l *Location) SwitchTo(dir string) error {
	l.Library, l.MoveTo, l.MoveFailed = dir, "", nil
	return l.save()
}

// Move carries out a planned move, unless another process has the library, and notes a failure.
// The old library stays whole until the new one is, so a crash at any point loses nothing.
func (l *Location) Move() error {
	if l.MoveTo == "" || l.Gone() {
		return nil
	}
	err := l.move()
	if err != nil && l.MoveTo != "" {
		l.MoveFailed = reason.Of(err)
		return errors.Join(err, l.save())
	}
	return err
}

func (l *Location) move() error {
	if disk.IsOnNetwork(l.MoveTo) {
		return reason.LibraryOnNetwork.With("path", l.MoveTo)
	}
	if !IsLibrary(l.MoveTo) { // Prepare left its lock there
		return reason.LibraryGone.With("path", l.MoveTo)
	}
	from, err := TryLock(l.Library)
	if from == nil {
		return err
	}
	defer func() { _ = from.Release() }()
	to, err := TryLock(l.MoveTo)
	if IsReadOnly(l.MoveTo, err) {
		return l.SwitchTo(l.MoveTo)
	}
	if to == nil {
		return cmp.Or[error](err, reason.LibraryInUse.With("path", l.MoveTo))
	}
	defer func() { _ = to.Release() }()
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
	if err := l.SwitchTo(l.MoveTo); err != nil {
		return err
	}
	for _, name := range slices.Backward(moved) {
		err = errors.Join(err, os.RemoveAll(filepath.Join(old, name)))
	}
	return err
}

func isOurs(name string) bool {
	for _, pattern := range []string{Catalog + "*", Files, Index, Sessions, Partial, reserveName, Log + "*", "text-api"} {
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
	return eachFile(from, to, func(path, target string) error {
		_ = os.Remove(target) // left by a move that was cut off
		if os.Link(path, target) == nil {
			return nil
		}
		return copyFile(path, target)
	})
}

// eachFile makes the folders of a tree, if it exists, in another place, and leaves its files to bring.
func eachFile(from, to string, bring func(from, to string) error) error {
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
		return bring(path, target)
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
	return disk.Rename(to+".new", to)
}
