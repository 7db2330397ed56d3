//go:build desktop || dev || bindings

package main

import (
	"context"
	"runtime"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	native "github.com/wailsapp/wails/v2/pkg/runtime"

	"sitekeep/crawler"
	"sitekeep/crawler/wording"
)

// menus send commands to the interface, by the names and keys of frontend/src/shell/shortcuts.ts.
func (w *window) menus() *menu.Menu {
	bar := menu.NewMenu()
	add := func(to *menu.Menu, command, key string) {
		var shortcut *keys.Accelerator
		if key != "" {
			shortcut = keys.CmdOrCtrl(key)
		}
		to.AddText(w.word(command), shortcut, func(*menu.CallbackData) { w.server.Command(command) })
	}
	onMac := runtime.GOOS == "darwin"
	if onMac {
		bar.Append(menu.AppMenu())
	}

	file := bar.AddSubmenu(w.word("file"))
	add(file, "newSite", "n")
	add(file, "import", "")
	add(file, "export", "e")
	add(file, "print", "p")
	file.AddSeparator()
	add(file, "settings", ",")
	if onMac {
		bar.Append(menu.EditMenu()) // without it a Mac has no copy and paste
	} else {
		file.AddSeparator()
		file.AddText(w.word("quit"), keys.CmdOrCtrl("q"), func(*menu.CallbackData) { native.Quit(w.context()) })
	}

	view := bar.AddSubmenu(w.word("view"))
	add(view, "contents", "b")
	add(view, "readingView", "j")
	view.AddSeparator()
	add(view, "zoomIn", "=")
	add(view, "zoomOut", "-")
	add(view, "zoomReset", "0")

	visit := bar.AddSubmenu(w.word("go"))
	add(visit, "library", "y")
	add(visit, "back", "[")
	add(visit, "forward", "]")
	visit.AddSeparator()
	add(visit, "search", "k")
	add(visit, "find", "f")
	add(visit, "bookmark", "d")
	add(visit, "highlight", "u")

	if onMac {
		bar.Append(menu.WindowMenu())
	}
	return bar
}

func (w *window) followLanguage(wailsContext context.Context) {
	for language := w.server.Language(); ; {
		changed := w.server.Changed()
		if now := w.server.Language(); now != language {
			language = now
			native.MenuSetApplicationMenu(wailsContext, w.menus())
		}
		select {
		case <-changed:
		case <-w.life.Done():
			return
		}
	}
}

// word is one of the window's messages, in the language in use.
func (w *window) word(key string) string {
	language := w.server.Language()
	if language == "system" {
		language = systemLanguage()
	}
	return wording.For(language).Say(wording.Window, key, nil)
}

// systemLanguage is the first of the person's languages that Sitekeep speaks.
func systemLanguage() string { return wording.For(crawler.SystemLanguage()).Tag }
