// Package home knows where a library is and which process owns it.
package home

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"sitekeep/backend/internal/disk"
	"sitekeep/crawler/reason"
)

// The names in a library's folder.
const (
	Catalog     = "catalog.db"
	Backup      = Catalog + ".backup"
	Files       = "files"
	Index       = "index"
	Sessions    = "sessions"
	Scratch     = "scratch"
	Partial     = "partial"
	Log         = "sitekeep.log"
	lockName    = "lock"
	contactName = "owner.json"
)

// A Contact tells other processes how to reach a library's owner. Only the library's user can read it.
type Contact struct {
	Origin string `json:"origin"`
	Secret string `json:"secret"`
	App    bool   `json:"app"` // otherwise a command, which gives way to the app
}

// A Lock is the ownership of a library. The system releases it if the process dies.
type Lock struct {
	dir       string
	file      *flock.Flock
	standsFor string
}

// IsLibrary reports whether a folder is there, and has been used for a library.
func IsLibrary(dir string) bool {
	return exists(filepath.Join(dir, lockName)) || exists(filepath.Join(dir, Catalog)) || exists(filepath.Join(dir, Backup))
}

// TryLock makes the folder if need be. It returns nil if another process owns the library.
func TryLock(dir string) (*Lock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, unwritable(dir, err)
	}
	if !IsLibrary(dir) {
		// These get cleared or rebuilt, which must never happen to someone's own folders.
		for _, name := range []string{Files, Index, Sessions, Scratch} {
			if exists(filepath.Join(dir, name)) {
				return nil, reason.LibraryFolderTaken.With("path", dir)
			}
		}
	}
	lock := &Lock{dir: dir, file: flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))}
	locked, err := lock.file.TryLock()
	if err != nil {
		return nil, unwritable(dir, err)
	}
	if !locked {
		return nil, nil
	}
	lock.Withdraw()
	return lock, nil
}

// Publish lets other processes find the owner.
func (l *Lock) Publish(contact Contact) error {
	return writeJSON(filepath.Join(l.dir, contactName), contact)
}

// Withdraw takes the contact away.
func (l *Lock) Withdraw() {
	_ = os.Remove(filepath.Join(l.dir, contactName)) // a stale contact is harmless: nobody answers to its secret
}

// Release gives up the library.
func (l *Lock) Release() error {
	l.Withdraw()
	if l.standsFor != "" {
		return errors.Join(l.file.Unlock(), os.RemoveAll(l.dir))
	}
	return l.file.Unlock()
}

// ReadContact returns nil unless the owner has published one.
func ReadContact(dir string) (contact *Contact) {
	readJSON(filepath.Join(dir, contactName), &contact)
	return contact
}

func unwritable(dir string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return reason.LibraryUnwritable.Wrap(err, "path", dir)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func readJSON(path string, value any) {
	if content, err := os.ReadFile(path); err == nil {
		_ = json.Unmarshal(content, value) // written whole or not at all
	}
}

func writeJSON(path string, value any) error {
	content, err := json.Marshal(value)
	if err == nil {
		err = os.WriteFile(path+".new", content, 0o600)
	}
	if err != nil {
		return err
	}
	return disk.Rename(path+".new", path)
}
