//go:build !linux

package store

// releasePages leaves it to the system to take back the pages of mapped files.
func (s *Store) releasePages() { s.recalled.Store(0) }
