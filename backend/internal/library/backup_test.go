package library

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/home"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// closedLibrary holds one site.
func closedLibrary(t *testing.T) (dir string, files []string) {
	f := newFixture(t)
	f.save(quickly(newLiveSite(t, 3).URL))
	files, _ = f.Blobs.List()
	f.must(f.Close())
	return f.Dir, files
}

func (f fixture) stillHas(files []string) {
	f.t.Helper()
	for _, hash := range files {
		if err := f.Blobs.Check(hash); err != nil {
			f.t.Fatalf("a file was swept: %v", err)
		}
	}
}

func TestALostCatalogIsRefusedAndThenRestored(t *testing.T) {
	fresh := newFixture(t)
	fresh.must(fresh.Close())
	empty, _ := os.ReadFile(filepath.Join(fresh.Dir, home.Catalog))
	for name, content := range map[string][]byte{"missing": nil, "empty": {}, "garbled": bytes.Repeat([]byte("rot "), 2000), "a new one": empty} {
		t.Run(name, func(t *testing.T) {
			dir, files := closedLibrary(t)
			path := filepath.Join(dir, home.Catalog)
			if fresh.must(os.Remove(path)); content != nil {
				fresh.must(os.WriteFile(path, content, 0o600))
			}
			if _, err := Open(t.Context(), dir, crawler.Config{}); !NeedsRestoring(err) {
				t.Fatalf("opening gave %v", err)
			}
			if result, err := RestoreCatalog(t.Context(), dir); err != nil || result.Code != reason.CatalogRestored {
				t.Fatalf("got %v, %v", result, err)
			}
			f := openFixture(t, dir, crawler.Config{})
			if result := f.verify(true); len(result.Faults) != 0 || result.Files != len(files) || f.found("orchidb number") != 1 {
				t.Errorf("got %+v", result)
			}
		})
	}
}

func TestACatalogThatHasLostItsLastWorkIsRefused(t *testing.T) {
	dir, _ := closedLibrary(t)
	path := filepath.Join(dir, home.Catalog)
	earlier, _ := os.ReadFile(path)
	f := openFixture(t, dir, crawler.Config{})
	f.save(quickly(newBlog(t, 1).URL))
	f.must(f.Close())
	f.must(os.WriteFile(path, earlier, 0o600))
	if _, err := Open(t.Context(), dir, crawler.Config{}); !reason.CatalogBehind.Is(err) {
		t.Fatalf("opening gave %v", err)
	}
	_, err := RestoreCatalog(t.Context(), dir)
	if f.must(err); openFixture(t, dir, crawler.Config{}).found("firstaaa") != 1 {
		t.Error("the later site is lost")
	}
}

func TestNoFileIsSweptOnTheWordOfAYoungerCatalog(t *testing.T) {
	for _, hasBackup := range []bool{false, true} {
		dir, files := closedLibrary(t)
		other := newFixture(t)
		other.save(quickly(newBlog(t, 1).URL))
		other.must(other.Close())
		other.must(os.Remove(filepath.Join(dir, home.Catalog)))
		if hasBackup {
			other.must(os.Rename(filepath.Join(other.Dir, home.Catalog), filepath.Join(dir, home.Catalog)))
		} else {
			other.must(os.Remove(filepath.Join(dir, home.Backup)))
			if result, err := RestoreCatalog(t.Context(), dir); err != nil || result.Code != reason.CatalogStartedAnew {
				t.Fatalf("got %v, %v", result, err)
			}
		}
		f := openFixture(t, dir, crawler.Config{})
		site := f.update(f.save(quickly(newBlog(t, 2).URL)), false)
		f.must(f.Storage.Remove(f.ctx, site.ID, false))
		if notes := f.verify(true).Notes; !slices.ContainsFunc(notes, func(note *reason.Reason) bool { return note.Code == reason.StrayFiles }) {
			t.Errorf("the notes are %v", notes)
		}
		f.stillHas(files)
	}
}

func TestRepairRestoresACatalogThatOpensButHasFaults(t *testing.T) {
	dir, files := closedLibrary(t)
	f := openFixture(t, dir, crawler.Config{})
	db, _ := sql.Open("sqlite", filepath.Join(dir, home.Catalog))
	defer db.Close()
	_, err := db.ExecContext(f.ctx, "DELETE FROM captures")
	f.must(err)
	f.Storage.backups.refresh(f.ctx) // it must not take the faults over
	f.must(f.Storage.sweep(f.ctx))
	if len(f.verify(false).Faults) == 0 {
		t.Fatal("no fault was found")
	}
	if result := f.verify(true); len(result.Faults) != 0 || result.Repaired != 1 || f.found("orchidb number") != 1 {
		t.Errorf("got %+v", result)
	}
	f.stillHas(files)
}

func TestAReadOnlyLibraryIsReadThroughAStandInAndNeverTouched(t *testing.T) {
	f := newFixture(t)
	site := f.save(quickly(newLiveSite(t, 3).URL))
	f.found("orchida")
	f.must(f.Close())
	state := func() (all []string) {
		f.must(filepath.Walk(f.Dir, func(path string, info os.FileInfo, err error) error {
			all = append(all, path+info.ModTime().String())
			return err
		}))
		return all
	}
	before := state()
	lock, err := home.StandIn(f.Dir)
	f.must(err)
	l, err := OpenReadOnly(f.ctx, f.Dir, lock.Dir(), crawler.Config{})
	f.must(err)
	reading := fixture{l, t, f.ctx}
	if reading.found("orchidb number") != 1 || len(reading.filesOf(reading.exported(site, export.Request{Format: "folder"}))) == 0 {
		t.Error("it can't be searched or exported")
	}
	if _, err := l.Verifier.Verify(f.ctx, true, func(int, int) {}); !reason.LibraryReadOnly.Is(err) {
		t.Errorf("a repair gave %v", err)
	}
	f.must(l.Close())
	f.must(lock.Release())
	if _, err := os.Stat(lock.Dir()); err == nil || !slices.Equal(before, state()) {
		t.Error("the library was touched, or its stand-in was left")
	}
}
