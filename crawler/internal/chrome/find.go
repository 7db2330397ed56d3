package chrome

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"sitekeep/crawler/reason"
)

// Find returns the path of the browser to run: the preferred one if that is given,
// or else the first of Chrome, Edge, Chromium and Brave that is installed.
func Find(preferred string) (string, error) {
	if preferred != "" {
		path, err := exec.LookPath(insideBundle(preferred))
		if err != nil {
			return "", reason.BrowserNotThere.Wrap(err, "path", preferred)
		}
		return filepath.Abs(path)
	}
	if all := installed(); len(all) > 0 {
		return all[0], nil
	}
	return "", reason.BrowserMissing.With()
}

// installed lists the browsers on this computer, best first and each once.
func installed() (paths []string) {
	seen := map[string]bool{}
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		path, err := exec.LookPath(candidate)
		if err != nil {
			continue
		}
		// Every snap's launcher is a link to the one program, snap.
		program, _ := filepath.EvalSymlinks(path)
		if filepath.Base(program) == "snap" {
			program = path
		}
		if !seen[program] {
			seen[program], paths = true, append(paths, path)
		}
	}
	return paths
}

// insideBundle turns a macOS application, which is a folder, into the program inside it.
func insideBundle(path string) string {
	if filepath.Ext(filepath.Clean(path)) != ".app" {
		return path
	}
	name := filepath.Base(path)
	return filepath.Join(path, "Contents", "MacOS", name[:len(name)-len(".app")])
}

// candidates lists names to look for on PATH and full paths, best first.
func candidates(system string, getenv func(string) string) []string {
	var found []string
	switch system {
	case "windows":
		for _, program := range []string{
			`Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`,
			`Chromium\Application\chrome.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`,
		} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if folder := getenv(variable); folder != "" {
					found = append(found, folder+`\`+program)
				}
			}
		}
		return append(found, "chrome", "msedge", "chromium", "brave")
	case "darwin":
		for _, name := range []string{"Google Chrome", "Microsoft Edge", "Chromium", "Brave Browser"} {
			for _, home := range []string{"", getenv("HOME")} {
				found = append(found, home+"/Applications/"+name+".app/Contents/MacOS/"+name)
			}
		}
		return append(found, "chromium", "google-chrome")
	default:
		found = []string{
			"google-chrome-stable", "google-chrome", "chromium", "microsoft-edge-stable", "microsoft-edge",
			"brave-browser", "brave", "chromium-browser",
			"/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/opt/brave.com/brave/brave",
			"/usr/bin/chromium", "/snap/bin/chromium", "/snap/bin/brave", "/var/lib/snapd/snap/bin/chromium",
		}
		for _, id := range []string{"com.google.Chrome", "org.chromium.Chromium", "com.microsoft.Edge", "com.brave.Browser"} {
			for _, folder := range []string{cmp.Or(getenv("XDG_DATA_HOME"), getenv("HOME")+"/.local/share"), "/var/lib"} {
				found = append(found, folder+"/flatpak/exports/bin/"+id)
			}
		}
		return found
	}
}
