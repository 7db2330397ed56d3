package home

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

const (
	reserveName  = "reserve"
	reserveBytes = 2 << 20
)

// Reserve sets a little room aside, if there is any. On a full disk, the catalog needs some just to open, to record a pause or to remove a site.
func Reserve(dir string) {
	path := filepath.Join(dir, reserveName)
	if info, err := os.Stat(path); err == nil && info.Size() == reserveBytes {
		return
	}
	filler := make([]byte, reserveBytes)
	_, _ = rand.Read(filler) // a file system that compresses would keep no room for zeros
	_ = os.WriteFile(path, filler, 0o600)
}

// SpendReserve frees that room, and reports whether a reserve is kept.
func SpendReserve(dir string) bool { return os.Truncate(filepath.Join(dir, reserveName), 0) == nil }

// RestoreReserve takes back what was spent, as far as there is room, before other programs take it.
func RestoreReserve(dir string) {
	if exists(filepath.Join(dir, reserveName)) {
		Reserve(dir)
	}
}
