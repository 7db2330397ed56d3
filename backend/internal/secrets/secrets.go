// Package secrets keeps the sessions of signed-in sites.
//
// Keyrings limit an entry's size, so the keyring holds a key, and the session is sealed with it in a file
// that only its owner can read. With no keyring, that file is all there is. A password is never written.
package secrets

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/zalando/go-keyring"

	"sitekeep/crawler"
)

const service = "Sitekeep"

// A Store holds a session for each site that has one.
type Store struct {
	dir string

	mu   sync.Mutex
	live map[string]*crawler.Session // with the password, for as long as the program runs
}

type file struct {
	Entry   string           `json:"entry,omitempty"` // the keyring's name for the key to Sealed
	Sealed  []byte           `json:"sealed,omitempty"`
	Cookies []crawler.Cookie `json:"cookies,omitempty"`
}

// New returns a store in dir, which is made at first use.
func New(dir string) *Store { return &Store{dir: dir, live: map[string]*crawler.Session{}} }

// Save replaces a site's session.
func (s *Store) Save(site string, session *crawler.Session) error {
	if err := s.Forget(site); err != nil {
		return err
	}
	s.mu.Lock()
	s.live[site] = session
	s.mu.Unlock()
	if len(session.Cookies) == 0 {
		return nil
	}
	kept := file{Cookies: session.Cookies}
	if entry, key := site+"-"+rand.Text(), rand.Text(); keyring.Set(service, entry, key) == nil {
		plain, err := json.Marshal(session.Cookies)
		if err != nil {
			return err
		}
		kept = file{Entry: entry, Sealed: sealer(key).Seal(nil, nil, plain, nil)}
	}
	content, err := json.Marshal(kept)
	if err == nil {
		err = os.MkdirAll(s.dir, 0o700)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(s.path(site), content, 0o600)
}

// Load returns a site's session. One that can't be read is empty, and the site then asks to be signed in to again.
func (s *Store) Load(site string) *crawler.Session {
	s.mu.Lock()
	session := s.live[site]
	s.mu.Unlock()
	if session != nil {
		return session
	}
	kept := s.read(site)
	if kept.Entry != "" {
		key, _ := keyring.Get(service, kept.Entry)
		if plain, err := sealer(key).Open(nil, nil, kept.Sealed, nil); err == nil {
			_ = json.Unmarshal(plain, &kept.Cookies)
		}
	}
	return &crawler.Session{Cookies: kept.Cookies}
}

// Forget deletes a site's session, if it has one.
func (s *Store) Forget(site string) error {
	s.mu.Lock()
	delete(s.live, site)
	s.mu.Unlock()
	if entry := s.read(site).Entry; entry != "" {
		_ = keyring.Delete(service, entry) // without the file, the key opens nothing
	}
	if err := os.Remove(s.path(site)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (s *Store) read(site string) (kept file) {
	if content, err := os.ReadFile(s.path(site)); err == nil {
		_ = json.Unmarshal(content, &kept)
	}
	return kept
}

func (s *Store) path(site string) string { return filepath.Join(s.dir, site+".json") }

func sealer(key string) cipher.AEAD {
	sum := sha256.Sum256([]byte(key))
	block, _ := aes.NewCipher(sum[:]) // neither can fail with a 32-byte key
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}
