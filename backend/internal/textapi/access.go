package textapi

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"sitekeep/crawler/reason"
)

// Folder is where, in a library's folder, the text API keeps all that it has on disk.
const Folder = "text-api"

// Access is who may use the API and how much. Any number of processes may have it open, and each sees the others' changes at once.
type Access struct {
	rules sharedFile[rules]
	usage sharedFile[usage]
}

// Limits are the owner's settings.
type Limits struct {
	PageCap         int `json:"pageCap" minimum:"1" maximum:"50" doc:"Most pages in one task"`
	CallsWithoutKey int `json:"callsWithoutKey" minimum:"0" maximum:"1000000000" doc:"A day, for each client address; 0 demands a key"`
	CallsWithKey    int `json:"callsWithKey" minimum:"0" maximum:"1000000000" doc:"A day, for each key"`
}

// A Key is what is known of an API key. The key itself is shown once and never stored.
type Key struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"createdAt"`
}

type rules struct {
	Limits Limits      `json:"limits"`
	Keys   []storedKey `json:"keys"`
}

type storedKey struct {
	Key
	SHA256 string `json:"sha256"`
}

const (
	longestKeyName = 80
	mostCalls      = 1_000_000_000
)

// OpenAccess names the library's folder. It touches nothing until it is used, and takes no lock on the library.
func OpenAccess(library string) *Access {
	return &Access{
		rules: sharedFile[rules]{
			path: filepath.Join(library, Folder, "access.json"),
			initial: func() rules {
				return rules{Limits: Limits{PageCap: mostPagesWithKey, CallsWithoutKey: 100, CallsWithKey: 10_000}}
			},
		},
		usage: sharedFile[usage]{path: filepath.Join(library, Folder, "usage.json"), initial: func() usage { return usage{} }, expendable: true},
	}
}

// Limits returns the present settings.
func (a *Access) Limits() (Limits, error) {
	r, err := a.rules.read()
	return r.Limits, err
}

// SetLimits replaces them.
func (a *Access) SetLimits(limits Limits) error {
	for _, l := range []struct {
		name               string
		value, least, most int
	}{
		{"pageCap", limits.PageCap, 1, mostPagesWithKey},
		{"callsWithoutKey", limits.CallsWithoutKey, 0, mostCalls},
		{"callsWithKey", limits.CallsWithKey, 0, mostCalls},
	} {
		if l.value < l.least || l.value > l.most {
			return reason.LimitOutOfRange.With("name", l.name, "least", strconv.Itoa(l.least), "most", strconv.Itoa(l.most))
		}
	}
	return a.rules.update(func(r *rules) error {
		r.Limits = limits
		return nil
	})
}

// Keys lists the keys, oldest first.
func (a *Access) Keys() ([]Key, error) {
	r, err := a.rules.read()
	keys := make([]Key, len(r.Keys))
	for i, stored := range r.Keys {
		keys[i] = stored.Key
	}
	return keys, err
}

// AddKey makes a key, and returns its secret this once. The name may be empty.
func (a *Access) AddKey(name string) (key Key, secret string, err error) {
	name = strings.TrimSpace(name)
	if utf8.RuneCountInString(name) > longestKeyName || strings.ContainsFunc(name, unicode.IsControl) {
		return Key{}, "", reason.KeyNameUnfit.With("limit", strconv.Itoa(longestKeyName))
	}
	key = Key{ID: strings.ToLower(rand.Text()[:8]), Name: name, CreatedAt: time.Now().UTC().Truncate(time.Second)}
	secret = "sitekeep_" + key.ID + "_" + rand.Text()
	err = a.rules.update(func(r *rules) error {
		if name != "" && slices.ContainsFunc(r.Keys, func(k storedKey) bool { return k.Name == name || k.ID == name }) {
			return reason.KeyNameTaken.With("name", name)
		}
		r.Keys = append(r.Keys, storedKey{key, digest(secret)})
		return nil
	})
	if err != nil {
		return Key{}, "", err
	}
	return key, secret, nil
}

// RemoveKey revokes the key with this id, name or secret.
func (a *Access) RemoveKey(which string) error {
	return a.rules.update(func(r *rules) error {
		i := slices.IndexFunc(r.Keys, func(k storedKey) bool { return k.ID == which || k.Name == which || k.SHA256 == digest(which) })
		if i < 0 || which == "" {
			return reason.KeyUnknown.With("key", which)
		}
		r.Keys = slices.Delete(r.Keys, i, i+1)
		return nil
	})
}

// digest needs no salt or stretching, since a key is 128 random bits.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
