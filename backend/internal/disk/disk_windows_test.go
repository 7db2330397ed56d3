package disk

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestNetworkPathsAreKnown(t *testing.T) {
	for path, want := range map[string]bool{`\\nas\share\a`: true, "//nas/share/a": true, `\\?\UNC\nas\share`: true, `\\?\C:\a`: false, t.TempDir(): false} {
		if IsOnNetwork(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}

func TestARenameOutlastsAScan(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new")
	scanner, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	if os.Rename(path, path+".kept") == nil {
		t.Fatal("an open file does not hold a rename up here")
	}
	time.AfterFunc(50*time.Millisecond, func() { _ = scanner.Close() })
	if err := Rename(path, path+".kept"); err != nil {
		t.Error(err)
	}
}
