package blob

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

func newStore(t *testing.T) *Store {
	t.Helper()
	store, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func put(t *testing.T, store *Store, content, mediaType string) string {
	t.Helper()
	w := store.NewWriter()
	defer w.Close()
	hash, err := w.Put([]byte(content), mediaType)
	if err = errors.Join(err, w.Sync()); err != nil {
		t.Fatal(err)
	}
	return hash
}

func TestContentComesBackWhateverItsType(t *testing.T) {
	store := newStore(t)
	for _, c := range [][2]string{{"<p>page", "text/html"}, {"\x89PNG", "image/png"}, {"", "text/css"}, {"<p>page", "image/png"}} {
		got, err := store.Get(put(t, store, c[0], c[1]))
		if err != nil || got == nil || string(got) != c[0] {
			t.Errorf("%q as %s came back as %q, %v", c[0], c[1], got, err)
		}
	}
	if hashes, _ := store.List(); len(hashes) != 3 {
		t.Errorf("equal content is kept once, but there are %d files", len(hashes))
	}
}

func TestATornFileIsFoundAndMendedByTheNextPut(t *testing.T) {
	for _, types := range [][2]string{{"text/html", "text/html"}, {"image/png", "image/png"}, {"text/html", "image/png"}, {"image/png", "text/html"}} {
		for _, remains := range []string{"", "torn"} {
			store := newStore(t)
			hash := put(t, store, "whole content", types[0])
			paths, _ := filepath.Glob(filepath.Join(store.dir, "*", hash+"*"))
			if err := os.WriteFile(paths[0], []byte(remains), 0o600); err != nil {
				t.Fatal(err)
			}
			if err := store.Check(hash); !errors.Is(err, ErrDamaged) {
				t.Errorf("%v %q: Check gave %v", types, remains, err)
			}
			put(t, store, "whole content", types[1])
			if got, _ := store.Get(hash); store.Check(hash) != nil || string(got) != "whole content" {
				t.Errorf("%v %q: not mended", types, remains)
			}
		}
	}
}

func TestSweepSparesWhatAnOpenWriterHolds(t *testing.T) {
	store := newStore(t)
	loose := put(t, store, "loose", "text/plain")
	w := store.NewWriter()
	held, _ := w.Put([]byte("held"), "text/plain")
	if err := store.Sweep(store.List); err != nil {
		t.Fatal(err)
	}
	if !errors.Is(store.Check(loose), fs.ErrNotExist) || store.Check(held) != nil {
		t.Errorf("loose: %v, held: %v", store.Check(loose), store.Check(held))
	}
}

func TestAFailedPutCanBeTriedAgain(t *testing.T) {
	store := newStore(t)
	w := store.NewWriter()
	store.BeforeWrite = func() error { return fs.ErrPermission }
	if _, err := w.Put([]byte("x"), ""); !errors.Is(err, fs.ErrPermission) {
		t.Fatalf("got %v", err)
	}
	store.BeforeWrite = nil
	if hash, err := w.Put([]byte("x"), ""); err != nil || store.Check(hash) != nil {
		t.Errorf("got %v", err)
	}
}

func TestANameThatIsNoHashReachesNoFile(t *testing.T) {
	store := newStore(t)
	for _, name := range []string{"", "../../etc/passwd", string(bytes.Repeat([]byte("./"), 32))} {
		if _, err := store.Get(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q gave %v", name, err)
		}
	}
}

func BenchmarkPutAndSyncOfFiftyPages(b *testing.B) {
	store, _ := Open(b.TempDir())
	w, n := store.NewWriter(), 0
	for b.Loop() {
		for range 50 {
			n++
			_, _ = w.Put(bytes.Repeat([]byte(strconv.Itoa(n)+" words "), 1000), "text/html")
		}
		if err := w.Sync(); err != nil {
			b.Fatal(err)
		}
	}
}
