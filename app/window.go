//go:build desktop || dev || bindings

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	native "github.com/wailsapp/wails/v2/pkg/runtime"

	"sitekeep/backend"
	"sitekeep/crawler/reason"
	"sitekeep/frontend"
)

// hasWindow asks before Wails does, which panics without a display.
func hasWindow() bool {
	return runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// A window shows the same interface as serve, and adds what only a desktop program can do.
type window struct {
	server *backend.Server
	life   context.Context // ends when the program is told to stop
	shown  chan struct{}   // closed once wails is set
	wails  context.Context
	asking atomic.Bool
	size   windowSize
}

func openWindow(ctx context.Context, e *env) error {
	server, err := e.serve(ctx, "")
	if err != nil {
		if err = e.showOpenApp(err); err != nil && ctx.Err() == nil {
			showFailure(err)
		}
		return err
	}
	w := &window{server: server, life: ctx, shown: make(chan struct{}), size: lastWindowSize()}
	server.SetDesktop(w)
	app := windowOptions(forwardTo(server.Address() + "&language=" + systemLanguage()))
	app.Width, app.Height, app.MinWidth, app.MinHeight = w.size.Width, w.size.Height, leastWidth, leastHeight
	if w.size.Maximised {
		app.WindowStartState = options.Maximised
	}
	app.Menu, app.OnStartup, app.OnBeforeClose = w.menus(), w.started, w.keepsOpen
	// Wails stops when the program is told to. On a Mac it ends the process without returning, so the library is closed from inside.
	closeServer := sync.OnceValue(server.Close)
	app.OnShutdown = func(context.Context) { _ = closeServer() } // its error is returned below
	return errors.Join(wails.Run(app), closeServer())
}

// windowOptions bind nothing and admit no other origin: a script in any frame can reach Wails' message channel,
// and Wails turns it away only because the top page is not its own.
func windowOptions(page http.Handler) *options.App {
	icon, _ := fs.ReadFile(frontend.Files(), "icon.png") // a window can do without
	return &options.App{
		Title:                    "Sitekeep",
		AssetServer:              &assetserver.Options{Handler: page},
		BackgroundColour:         options.NewRGB(0xf7, 0xf4, 0xec),
		EnableDefaultContextMenu: true,
		Logger:                   windowLog{},
		Linux:                    &linux.Options{Icon: icon, ProgramName: "sitekeep", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:                      &mac.Options{}, // without any, Wails disables the zoom button
	}
}

// forwardTo is Wails' only page. It takes a script, since the asset server follows no redirects.
func forwardTo(address string) http.Handler {
	quoted, _ := json.Marshal(address) // a string always encodes, and with no "<" in it
	return htmlPage(fmt.Sprintf("<script>location.replace(%s)</script>", quoted))
}

func htmlPage(body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprintf(w, "<!doctype html><html><head></head><body>%s</body></html>", body)
	})
}

// showFailure tells someone who started Sitekeep by its icon, and so sees no terminal, why it can't open.
func showFailure(failure error) {
	text := html.EscapeString(reason.Of(failure).Text(systemLanguage()))
	app := windowOptions(htmlPage(`<p dir="auto" style="margin: 2em; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere">` + text + "</p>"))
	app.Width, app.Height = 560, 220
	_ = wails.Run(app) // the failure is printed as well
}

func (w *window) started(wailsContext context.Context) {
	w.wails = wailsContext
	close(w.shown)
	// On Linux, Wails can't replace a menu bar, so a new language reaches it at the next start.
	if runtime.GOOS != "linux" {
		w.followLanguage(wailsContext)
	}
}

// toldToStop waits a moment, since Wails hears of a signal separately and may be the first to.
func (w *window) toldToStop() bool {
	select {
	case <-w.life.Done():
		return true
	case <-time.After(250 * time.Millisecond):
		return false
	}
}

// keepsOpen asks before closing in the middle of a job.
func (w *window) keepsOpen(wailsContext context.Context) bool {
	if saving := w.server.Busy(); (saving || w.server.HasTasks()) && !w.toldToStop() {
		if w.asking.Swap(true) {
			return true
		}
		defer w.asking.Store(false)
		yes, no, message := w.word("close"), w.word("keepSaving"), w.word("stillSaving")
		if !saving {
			no, message = w.word("carryOn"), w.word("stillRunning")
		}
		answer, err := native.MessageDialog(wailsContext, native.MessageDialogOptions{
			Type: native.QuestionDialog, Title: "Sitekeep", Buttons: []string{yes, no}, DefaultButton: no, CancelButton: no,
			Message: message,
		})
		if err == nil && answer != yes && answer != "Yes" { // only a Mac shows our own buttons
			return true
		}
	}
	size := w.size
	if size.Maximised = native.WindowIsMaximised(wailsContext); native.WindowIsNormal(wailsContext) {
		size.Width, size.Height = native.WindowGetSize(wailsContext)
	}
	size.remember()
	return false
}
