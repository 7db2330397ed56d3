package home

import (
	"os"
	"path/filepath"
	"testing"

	"sitekeep/crawler/reason"
)

func write(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestALibraryHasOneOwner(t *testing.T) {
	dir := t.TempDir()
	first, _ := TryLock(dir)
	if second, err := TryLock(dir); first == nil || second != nil || err != nil {
		t.Fatalf("got %v, %v, %v", first, second, err)
	}
	_ = first.Release()
	next, _ := TryLock(dir)
	if next == nil {
		t.Fatal("it stayed locked")
	}
	_ = next.Release()
}

func TestSomeonesOwnFoldersAreNotTakenOver(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "index/thesis.txt", "a-file")
	if _, err := TryLock(dir); !reason.LibraryFolderTaken.Is(err) {
		t.Errorf("got %v", err)
	}
	if _, err := TryLock(filepath.Join(dir, "a-file", "library")); !reason.LibraryUnwritable.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestMovingTakesTheLibraryAndNothingElse(t *testing.T) {
	old, chosen := t.TempDir(), t.TempDir()
	write(t, old, Catalog, "files/ab/abc", "notes.txt")
	write(t, chosen, "holiday.jpg")
	location := &Location{File: filepath.Join(t.TempDir(), "location.json"), Library: old}
	if err := location.PlanMove(filepath.Join(old, "files")); !reason.LibraryFolderTaken.Is(err) {
		t.Errorf("a move into itself gave %v", err)
	}
	if err := location.PlanMove(chosen); err != nil {
		t.Fatal(err)
	}
	if err := location.Move(); err != nil {
		t.Fatal(err)
	}
	var saved Location
	readJSON(location.File, &saved)
	if saved.Library != filepath.Join(chosen, "Sitekeep") || saved.MoveTo != "" {
		t.Fatalf("saved %+v", saved)
	}
	for path, want := range map[string]bool{
		filepath.Join(saved.Library, Catalog): true, filepath.Join(saved.Library, "files/ab/abc"): true,
		filepath.Join(old, "notes.txt"): true, filepath.Join(old, Catalog): false, filepath.Join(old, Files): false,
	} {
		if exists(path) != want {
			t.Errorf("%s: exists is %t", path, !want)
		}
	}
}

func TestMovingOntoALibrarySwitchesToIt(t *testing.T) {
	old, other := t.TempDir(), t.TempDir()
	write(t, old, Catalog, "files/ab/abc")
	write(t, other, Catalog)
	location := &Location{File: filepath.Join(t.TempDir(), "location.json"), Library: old}
	if err := location.PlanMove(other); err != nil {
		t.Fatal(err)
	}
	if err := location.Move(); err != nil || location.Library != other || exists(filepath.Join(other, Files)) || !exists(filepath.Join(old, Catalog)) {
		t.Errorf("got %v, %+v", err, location)
	}
}
