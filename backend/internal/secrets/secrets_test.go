package secrets

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"sitekeep/crawler"
)

func TestASessionOutlivesTheProgramWithItsPassword(t *testing.T) {
	for _, hasKeyring := range []bool{true, false} {
		keyring.MockInit()
		if !hasKeyring {
			keyring.MockInitWithError(errors.New("no keyring"))
		}
		dir := t.TempDir()
		store := New(dir)
		err := store.Save("a", &crawler.Session{Cookies: []crawler.Cookie{{Name: "id", Value: "cookie-value"}}, Username: "u", Password: "hunter2"})
		if err != nil || store.Load("a").Password != "hunter2" {
			t.Fatalf("got %v, %+v", err, store.Load("a"))
		}
		onDisk, _ := os.ReadFile(store.path("a"))
		if strings.Contains(string(onDisk), "hunter2") == hasKeyring || strings.Contains(string(onDisk), "cookie-value") == hasKeyring {
			t.Errorf("keyring %t: the file holds %s", hasKeyring, onDisk)
		}
		if info, _ := os.Stat(store.path("a")); info.Mode().Perm() != 0o600 {
			t.Errorf("the file's mode is %v", info.Mode())
		}
		later := New(dir)
		if got := later.Load("a"); len(got.Cookies) != 1 || got.Cookies[0].Value != "cookie-value" || got.Password != "hunter2" {
			t.Errorf("keyring %t: loaded %+v", hasKeyring, got)
		}
		entry := later.read("a").Entry
		if err := later.Forget("a"); err != nil || len(New(dir).Load("a").Cookies) != 0 {
			t.Errorf("keyring %t: not forgotten: %v", hasKeyring, err)
		}
		if _, err := keyring.Get(service, entry); err == nil {
			t.Error("the key is still in the keyring")
		}
	}
}

func TestARenewalNeverUndoesSigningOutOrInAgain(t *testing.T) {
	keyring.MockInit()
	store := New(t.TempDir())
	session := func(value string) *crawler.Session {
		return &crawler.Session{Cookies: []crawler.Cookie{{Name: "id", Value: value}}}
	}
	err := errors.Join(store.Save("a", session("first")), store.Renew("a", session("first"), session("renewed")),
		store.Renew("a", session("first"), session("stale")), store.Renew("signed-out", session("first"), session("renewed")))
	if got := store.Load("a").Cookies[0].Value; err != nil || got != "renewed" || len(store.Load("signed-out").Cookies) != 0 {
		t.Errorf("got %q, %v", got, err)
	}
}
