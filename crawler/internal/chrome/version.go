package chrome

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"time"
)

// Version is the major version of Chromium in a browser, or "" if it cannot be told. No browser is opened.
func Version(path string) string {
	var said []string
	if runtime.GOOS == "windows" { // there --version opens a window, and a folder beside the program has the version for its name
		entries, _ := os.ReadDir(filepath.Dir(path))
		for _, entry := range entries {
			said = append(said, entry.Name())
		}
	} else {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		command := exec.CommandContext(ctx, path, "--version")
		command.WaitDelay = time.Second
		output, _ := command.Output()
		said = append(said, string(output))
	}
	return newestVersion(said)
}

func newestVersion(texts []string) string {
	version, newest := regexp.MustCompile(`\b(\d{2,3})\.\d+\.\d+\.\d+`), 0
	for _, text := range texts {
		if match := version.FindStringSubmatch(text); match != nil {
			major, _ := strconv.Atoi(match[1])
			newest = max(newest, major)
		}
	}
	if newest == 0 {
		return ""
	}
	return strconv.Itoa(newest)
}
