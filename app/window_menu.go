//go:build desktop || dev || bindings

package main

import (
	"context"
	"runtime"
	"strings"

	"github.com/jeandeaual/go-locale"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	native "github.com/wailsapp/wails/v2/pkg/runtime"
)

// menus send commands to the interface, by the names and keys of frontend/src/shell/shortcuts.ts.
func (w *window) menus() *menu.Menu {
	bar := menu.NewMenu()
	add := func(to *menu.Menu, command, key, english, chinese string) {
		var shortcut *keys.Accelerator
		if key != "" {
			shortcut = keys.CmdOrCtrl(key)
		}
		to.AddText(w.word(english, chinese), shortcut, func(*menu.CallbackData) { w.server.Command(command) })
	}
	onMac := runtime.GOOS == "darwin"
	if onMac {
		bar.Append(menu.AppMenu())
	}

	file := bar.AddSubmenu(w.word("File", "文件"))
	add(file, "newSite", "n", "Save a Site…", "保存网站…")
	add(file, "import", "", "Import…", "导入…")
	add(file, "export", "e", "Export…", "导出…")
	add(file, "print", "p", "Print…", "打印…")
	file.AddSeparator()
	add(file, "settings", ",", "Settings", "设置")
	if onMac {
		bar.Append(menu.EditMenu()) // without it a Mac has no copy and paste
	} else {
		file.AddSeparator()
		file.AddText(w.word("Quit", "退出"), keys.CmdOrCtrl("q"), func(*menu.CallbackData) { native.Quit(w.context()) })
	}

	view := bar.AddSubmenu(w.word("View", "视图"))
	add(view, "contents", "b", "Sidebar", "侧边栏")
	add(view, "readingView", "j", "Reading View", "阅读模式")
	view.AddSeparator()
	add(view, "zoomIn", "=", "Zoom In", "放大")
	add(view, "zoomOut", "-", "Zoom Out", "缩小")
	add(view, "zoomReset", "0", "Actual Size", "实际大小")

	visit := bar.AddSubmenu(w.word("Go", "前往"))
	add(visit, "library", "y", "Library", "资料库")
	add(visit, "back", "[", "Back", "后退")
	add(visit, "forward", "]", "Forward", "前进")
	visit.AddSeparator()
	add(visit, "search", "k", "Search…", "搜索…")
	add(visit, "find", "f", "Find in Page…", "在页面中查找…")
	add(visit, "bookmark", "d", "Bookmark This Page", "添加书签")
	add(visit, "highlight", "u", "Highlight the Selection", "标注所选文字")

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

// word picks the text for the language in use.
func (w *window) word(english, chinese string) string {
	language := w.server.Language()
	if language == "system" {
		language = systemLanguage()
	}
	if language == "zh" {
		return chinese
	}
	return english
}

// systemLanguage is the first of the person's languages that Sitekeep speaks.
func systemLanguage() string {
	tags, _ := locale.GetLocales() // English will do if they are unknown
	for _, tag := range tags {
		if language, _, _ := strings.Cut(tag, "-"); language == "zh" || language == "en" {
			return language
		}
	}
	return "en"
}
