package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// A need is something that a task wants from the system.
type need struct {
	what     string
	present  func() bool
	packages map[string]string // by system; see installCommands
	optional bool              // the task can go on without it
}

func windowNeeds() []need {
	switch runtime.GOOS {
	case "windows":
		return nil
	case "darwin":
		return []need{{what: "Apple's command line tools (xcode-select --install)", present: succeeds("xcode-select", "-p")}}
	}
	return []need{
		{what: "a C compiler", present: onPath("gcc"),
			packages: map[string]string{debian: "gcc libc6-dev", ubuntu: "gcc libc6-dev", fedora: "gcc", arch: "gcc"}},
		{what: "pkg-config, and the development files of GTK 3 and WebKitGTK 4.1", present: succeeds("pkg-config", "--exists", "gtk+-3.0", "webkit2gtk-4.1"),
			packages: map[string]string{
				debian: "pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev", ubuntu: "pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev",
				fedora: "pkgconf gtk3-devel webkit2gtk4.1-devel", arch: "pkgconf gtk3 webkit2gtk-4.1",
			}},
	}
}

func startNeeds() []need {
	browser := browserNeed()
	browser.optional = true // Sitekeep saves what it can without one, and says so
	needs := append(windowNeeds(), browser, chineseFontNeed())
	if runtime.GOOS == "linux" {
		needs = append(needs, need{what: "xdg-open, to show folders and links", present: onPath("xdg-open"), packages: onLinux("xdg-utils"), optional: true})
	}
	return needs
}

func testNeeds() []need {
	needs := append(windowNeeds(), browserNeed(), chineseFontNeed(),
		need{what: "Firefox", present: onPath("firefox-esr", "firefox"),
			packages: map[string]string{debian: "firefox-esr", ubuntu: "firefox", fedora: "firefox", arch: "firefox", macOS: "firefox"}},
		need{what: "zimcheck, of openZIM's zim-tools", present: onPath("zimcheck"), packages: onLinux("zim-tools")},
		need{what: "kiwix-serve, of kiwix-tools", present: onPath("kiwix-serve"), packages: onLinux("kiwix-tools")},
		need{what: "wget", present: onPath("wget"), packages: onLinux("wget")},
		need{what: "HTTrack", present: onPath("httrack"), packages: onLinux("httrack")},
		need{what: "FFmpeg", present: onPath("ffprobe"), packages: map[string]string{debian: "ffmpeg", ubuntu: "ffmpeg", arch: "ffmpeg", macOS: "ffmpeg"}},
		need{what: "unzip", present: onPath("unzip"), packages: onLinux("unzip")},
		need{what: "EPUBCheck", present: onPath("epubcheck"),
			packages: map[string]string{debian: "epubcheck", ubuntu: "epubcheck", arch: "epubcheck", macOS: "epubcheck"}},
	)
	if runtime.GOOS != "linux" {
		return needs
	}
	return append(needs,
		need{what: "Xvfb", present: onPath("Xvfb"),
			packages: map[string]string{debian: "xvfb xauth", ubuntu: "xvfb xauth", fedora: "xorg-x11-server-Xvfb", arch: "xorg-server-xvfb"}},
		need{what: "xdotool", present: onPath("xdotool"), packages: onLinux("xdotool")},
		need{what: "Poppler's PDF tools", present: onPath("pdftotext"),
			packages: map[string]string{debian: "poppler-utils", ubuntu: "poppler-utils", fedora: "poppler-utils", arch: "poppler"}},
		need{what: "the Openbox window manager", present: onPath("openbox"), packages: onLinux("openbox")},
	)
}

func browserNeed() need {
	return need{
		what: "Chrome, Edge, Chromium or Brave",
		present: func() bool {
			return onPath("chromium", "chromium-browser", "google-chrome", "microsoft-edge", "brave-browser")() || slices.ContainsFunc([]string{
				"/Applications/Google Chrome.app", "/Applications/Microsoft Edge.app", "/Applications/Chromium.app", "/Applications/Brave Browser.app",
				filepath.Join(os.Getenv("ProgramFiles(x86)"), "Microsoft", "Edge", "Application", "msedge.exe"),
				filepath.Join(os.Getenv("ProgramFiles"), "Google", "Chrome", "Application", "chrome.exe"),
			}, exists)
		},
		packages: map[string]string{debian: "chromium", ubuntu: "chromium-browser", fedora: "chromium", arch: "chromium", macOS: "google-chrome"},
	}
}

func chineseFontNeed() need {
	return need{
		what: "a font for Chinese", optional: true,
		present: func() bool {
			fonts, _ := exec.Command("fc-list", ":lang=zh-cn").Output() // no fontconfig, no font
			return runtime.GOOS != "linux" || len(fonts) > 0
		},
		packages: map[string]string{debian: "fonts-noto-cjk", ubuntu: "fonts-noto-cjk", fedora: "google-noto-sans-cjk-fonts", arch: "noto-fonts-cjk"},
	}
}

func onLinux(name string) map[string]string {
	return map[string]string{debian: name, ubuntu: name, fedora: name, arch: name}
}

func onPath(anyOf ...string) func() bool {
	return func() bool {
		return slices.ContainsFunc(anyOf, func(name string) bool {
			_, err := exec.LookPath(name)
			return err == nil
		})
	}
}

func succeeds(name string, args ...string) func() bool {
	return func() bool { return exec.Command(name, args...).Run() == nil }
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
