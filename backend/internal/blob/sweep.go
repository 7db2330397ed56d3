package blob

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

// Sweep deletes those of the candidates that nothing needs. It asks unused only after
// writers are held still, so a file can't come into use between the answer and its deletion.
func (s *Store) Sweep(unused func() ([]string, error)) error {
	s.sweeping.Lock()
	defer s.sweeping.Unlock()
	hashes, err := unused()
	if err != nil {
		return err
	}
	for _, hash := range hashes {
		path, invalid := s.path(hash)
		if invalid != nil || s.held(hash) {
			continue
		}
		for _, name := range []string{path, path + packedSuffix} {
			if failure := os.Remove(name); !errors.Is(failure, fs.ErrNotExist) {
				err = errors.Join(err, failure)
			}
		}
	}
	return err
}

// List returns the hash of every file in the store.
func (s *Store) List() ([]string, error) {
	var hashes []string
	err := fs.WalkDir(os.DirFS(s.dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hash := strings.TrimSuffix(entry.Name(), packedSuffix)
		if _, invalid := s.path(hash); invalid == nil {
			hashes = append(hashes, hash)
		}
		return nil
	})
	return hashes, err
}

func (s *Store) held(hash string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for writer := range s.writers {
		if writer.holds(hash) {
			return true
		}
	}
	return false
}
