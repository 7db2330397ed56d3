package chrome

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// profileParent is a folder that the browser can reach. A snap or a Flatpak has a temporary folder
// of its own, so its profile goes into the part of the home folder that is set aside for it.
func profileParent(path, home string) (folder string, confined bool) {
	for _, launcher := range []string{path, launchedSnap(path)} {
		name := filepath.Base(launcher)
		switch folder := filepath.ToSlash(filepath.Dir(launcher)); {
		case strings.HasSuffix(folder, "/flatpak/exports/bin"):
			return filepath.Join(home, ".var", "app", name, "cache"), true
		case strings.HasSuffix(folder, "/snap/bin"):
			return filepath.Join(home, "snap", name, "common"), true
		}
	}
	return os.TempDir(), false
}

// launchedSnap is the snap that a link or a script leads to, as Ubuntu's chromium-browser does, or "".
func launchedSnap(path string) string {
	if target, err := os.Readlink(path); err == nil && strings.Contains(target, "/snap/bin/") {
		return target
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	script, _ := io.ReadAll(io.LimitReader(file, 16<<10))
	return regexp.MustCompile(`/snap/bin/[\w-]+`).FindString(string(script))
}
