// Package secrets keeps the sessions of signed-in sites.
//
// Keyrings limit an entry's size, so the keyring holds a key, and the session is sealed with it in a file
// that only its owner can read. With no keyring, that file is all there is.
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
	"reflect"
	"sync"

	"github.com/zalando/go-keyring"

	"sitekeep/crawler"
)

const service = "Sitekeep"

// A Store holds a session for each site that has one.
type Store struct {
	dir string
	mu  sync.Mutex
}

type file struct {
	Entry       string `json:"entry,omitempty"`       // the keyring's name for the key to what is sealed
	Sealed      []byte `json:"sealed,omitempty"`      // the cookies
	SealedBasic []byte `json:"sealedBasic,omitempty"` // the rest of the session

	crawler.Session // where there is no keyring
}

// New returns a store in dir, which is made at first use.
func New(dir string) *Store { return &Store{dir: dir} }

// Save replaces a site's session.
func (s *Store) Save(site string, session *crawler.Session) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.write(site, session)
}

// Renew replaces the session that a crawl began with. It does nothing if the person has since signed out, or in again.
func (s *Store) Renew(site string, was, is *crawler.Session) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !reflect.DeepEqual(s.load(site), was) {
		return nil
	}
	return s.write(site, is)
}

// write leaves the earlier session whole until the new one is.
func (s *Store) write(site string, session *crawler.Session) error {
	earlier, kept := s.read(site), file{Session: *session}
	if entry, key := site+"-"+rand.Text(), rand.Text(); keyring.Set(service, entry, key) == nil {
		basic := *session
		basic.Cookies = nil
		cookies, err := json.Marshal(session.Cookies)
		if err != nil {
			return err
		}
		rest, _ := json.Marshal(basic) //nolint:gosec // it is sealed on the next line, and strings always encode
		kept = file{Entry: entry, Sealed: sealer(key).Seal(nil, nil, cookies, nil), SealedBasic: sealer(key).Seal(nil, nil, rest, nil)}
	}
	content, err := json.Marshal(kept)
	if err == nil {
		err = os.MkdirAll(s.dir, 0o700)
	}
	if err == nil {
		err = os.WriteFile(s.path(site)+".new", content, 0o600)
	}
	if err == nil {
		err = os.Rename(s.path(site)+".new", s.path(site))
	}
	if err != nil {
		earlier = kept
	}
	earlier.dropKey()
	return err
}

// Load returns a site's session. One that can't be read is empty, and the site then asks to be signed in to again.
func (s *Store) Load(site string) *crawler.Session {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.load(site)
}

func (s *Store) load(site string) *crawler.Session {
	kept := s.read(site)
	if kept.Entry != "" {
		key, _ := keyring.Get(service, kept.Entry)
		unseal := func(sealed []byte, into any) {
			if plain, err := sealer(key).Open(nil, nil, sealed, nil); err == nil {
				_ = json.Unmarshal(plain, into)
			}
		}
		unseal(kept.SealedBasic, &kept.Session)
		unseal(kept.Sealed, &kept.Cookies)
	}
	return &kept.Session
}

// Forget deletes a site's session, if it has one.
func (s *Store) Forget(site string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.read(site).dropKey()
	if err := os.Remove(s.path(site)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f file) dropKey() {
	if f.Entry != "" {
		_ = keyring.Delete(service, f.Entry) // without the file, the key opens nothing
	}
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
