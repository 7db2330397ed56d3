//go:build desktop || dev || bindings

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/adrg/xdg"
	native "github.com/wailsapp/wails/v2/pkg/runtime"
)

// context is the one that Wails' own functions want. It waits for the window to exist.
func (w *window) context() context.Context {
	<-w.shown
	return w.wails
}

func (w *window) ChooseFolder(title string) (string, error) {
	return native.OpenDirectoryDialog(w.context(), native.OpenDialogOptions{Title: title, DefaultDirectory: documents(), CanCreateDirectories: true})
}

func (w *window) ChooseFile(title string) (string, error) {
	return native.OpenFileDialog(w.context(), native.OpenDialogOptions{Title: title, DefaultDirectory: documents()})
}

func (w *window) ChooseSaveAs(title, name string) (string, error) {
	return native.SaveFileDialog(w.context(), native.SaveDialogOptions{
		Title: title, DefaultDirectory: documents(), DefaultFilename: name, CanCreateDirectories: true,
	})
}

// documents is where a dialog starts. Wails refuses a folder that doesn't exist.
func documents() string {
	for _, folder := range []string{xdg.UserDirs.Documents, xdg.Home} {
		if _, err := os.Stat(folder); err == nil {
			return folder
		}
	}
	return ""
}

// ShowInFolder never opens the path itself, which may be a program.
func (w *window) ShowInFolder(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return err
	}
	switch runtime.GOOS {
	case "darwin":
		return launch("open", "-R", path)
	case "windows":
		return launch("explorer", "/select,", path)
	}
	return launch("xdg-open", filepath.Dir(path))
}

// OpenInBrowser does without Wails' own opener, which refuses addresses with brackets and the like.
func (w *window) OpenInBrowser(address string) error {
	switch runtime.GOOS {
	case "darwin":
		return launch("open", address)
	case "windows":
		return launch("rundll32", "url.dll,FileProtocolHandler", address)
	}
	return launch("xdg-open", address)
}

// launch doesn't wait, since some openers stay for as long as what they opened.
func launch(program string, args ...string) error {
	opener := exec.Command(program, args...)
	if err := opener.Start(); err != nil {
		return err
	}
	go func() { _ = opener.Wait() }() // Explorer reports failure even when it works
	return nil
}

func (w *window) Raise() {
	native.WindowUnminimise(w.context())
	native.WindowShow(w.context())
}
