package chrome

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"sitekeep/crawler/reason"
)

func TestTheVersionIsTheRealBrowsers(t *testing.T) {
	if got := newestVersion([]string{"149.0.7000.1", "151.0.7100.22", "chrome.exe"}); got != "151" {
		t.Errorf("beside an update that waits: %q", got)
	}
	path, err := Find("")
	if err != nil {
		t.Fatal(err)
	}
	if Version(path) == "" {
		t.Errorf("%s has no version", path)
	}
}

func TestAConfinedBrowsersProfileIsWithinItsReach(t *testing.T) {
	wrapper := filepath.Join(t.TempDir(), "chromium-browser")
	if err := os.WriteFile(wrapper, []byte("#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"/var/lib/flatpak/exports/bin/com.brave.Browser": "/home/ann/.var/app/com.brave.Browser/cache",
		"/var/lib/snapd/snap/bin/brave":                  "/home/ann/snap/brave/common",
		wrapper:                                          "/home/ann/snap/chromium/common",
		"/opt/none/chrome":                               os.TempDir(),
	} {
		if got, _ := profileParent(path, "/home/ann"); got != filepath.FromSlash(want) {
			t.Errorf("%s keeps it in %s", path, got)
		}
	}
}

func TestTheNextBrowserIsTriedWhenOneWillNotStart(t *testing.T) {
	sound, err := Find("")
	if err != nil {
		t.Fatal(err)
	}
	broken := filepath.Join(t.TempDir(), "chrome"+map[string]string{"windows": ".exe"}[runtime.GOOS])
	if err := os.WriteFile(broken, []byte("#!/bin/sh\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := Launch(t.Context(), Options{Path: broken}); !reason.BrowserNotStarted.Is(err) {
		t.Errorf("one that the person chose was replaced: %v", err)
	}
	browser, err := launchFirst(t.Context(), Options{}, []string{broken, sound})
	if err != nil {
		t.Fatal(err)
	}
	browser.Close()
}
