package catalog

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func withOneSite(t *testing.T, steps []string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "a #1 ?100% 目录.db")
	c, err := open(t.Context(), path, steps)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if _, err := c.AddSite(t.Context(), "https://example.org/", crawler.Options{}); err != nil {
		t.Fatal(err)
	}
	return path
}

func siteNames(t *testing.T, path string, steps []string) string {
	t.Helper()
	c, err := open(t.Context(), path, steps)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	var name string // asked for in a way that every format understands
	if err := c.reader.QueryRowContext(t.Context(), "SELECT name FROM sites").Scan(&name); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestAMigrationIsPrecededByABackup(t *testing.T) {
	path := withOneSite(t, []string{format1})
	if got := siteNames(t, path, []string{format1, "UPDATE sites SET name = 'migrated'"}); got != "migrated" {
		t.Errorf("the site is called %q", got)
	}
	if got := siteNames(t, path+".format-1", []string{format1}); got != "" {
		t.Errorf("in the backup, the site is called %q", got)
	}
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	path := withOneSite(t, []string{format1})
	if _, err := open(t.Context(), path, []string{format1, "UPDATE sites SET name = 'half'", "no such statement"}); err == nil {
		t.Fatal("it opened")
	}
	if got := siteNames(t, path, []string{format1}); got != "" {
		t.Errorf("the site is called %q", got)
	}
}

func TestANewerOrDamagedCatalogIsRefusedUntouched(t *testing.T) {
	damaged := filepath.Join(t.TempDir(), "damaged.db")
	if err := os.WriteFile(damaged, bytes.Repeat([]byte("not a database "), 500), 0o600); err != nil {
		t.Fatal(err)
	}
	newer := withOneSite(t, append(migrations(), "CREATE TABLE future (x)"))
	for path, want := range map[string]reason.Code{newer: reason.LibraryTooNew, damaged: reason.CatalogDamaged} {
		before, _ := os.ReadFile(path)
		if _, err := Open(t.Context(), path); !want.Is(err) {
			t.Errorf("got %v, want %s", err, want)
		}
		if after, _ := os.ReadFile(path); len(before) == 0 || !bytes.Equal(before, after) {
			t.Errorf("%s: the file changed", want)
		}
	}
}
