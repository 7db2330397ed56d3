package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"sitekeep/crawler/reason"
)

// IsReadOnly reports whether TryLock failed because dir is a library that can only be read.
func IsReadOnly(dir string, err error) bool {
	const windowsWriteProtect = 19
	code, _ := errors.AsType[syscall.Errno](err)
	return reason.LibraryUnwritable.Is(err) && exists(filepath.Join(dir, Catalog)) &&
		(errors.Is(err, fs.ErrPermission) || code == syscall.EROFS || runtime.GOOS == "windows" && code == windowsWriteProtect)
}

// StandIn makes a temporary folder with the catalog and index of a read-only library, which write even to be read.
// Releasing its lock removes it.
func StandIn(dir string) (*Lock, error) {
	temporary, err := os.MkdirTemp("", "sitekeep-reading-")
	if err != nil {
		return nil, unwritable(os.TempDir(), err)
	}
	lock, err := TryLock(temporary)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(temporary))
	}
	lock.standsFor = dir
	for _, name := range []string{Catalog, Catalog + "-wal", Index} {
		err := eachFile(filepath.Join(dir, name), filepath.Join(temporary, name), func(from, to string) error {
			if filepath.Ext(from) == ".zap" && os.Symlink(from, to) == nil { // the index's segments are large, and never changed
				return nil
			}
			return copyFile(from, to)
		})
		if err != nil {
			return nil, errors.Join(reason.LibraryUnreadable.Wrap(err, "path", dir), lock.Release())
		}
	}
	return lock, nil
}

// Dir is the folder that is locked.
func (l *Lock) Dir() string { return l.dir }

// StandsFor is the read-only library that the folder stands in for, if any.
func (l *Lock) StandsFor() string { return l.standsFor }
