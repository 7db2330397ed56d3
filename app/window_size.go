//go:build desktop || dev || bindings

package main

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

const leastWidth, leastHeight = 800, 560

type windowSize struct {
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximised bool `json:"maximised"`
}

func windowSizeFile() string { return filepath.Join(xdg.ConfigHome, "sitekeep", "window.json") }

func lastWindowSize() windowSize {
	var size windowSize
	content, err := os.ReadFile(windowSizeFile())
	if err != nil || json.Unmarshal(content, &size) != nil || size.Width < leastWidth || size.Height < leastHeight {
		return windowSize{Width: 1200, Height: 760}
	}
	return size
}

func (s windowSize) remember() {
	content, _ := json.Marshal(s) // plain numbers
	err := os.MkdirAll(filepath.Dir(windowSizeFile()), 0o700)
	if err == nil {
		err = os.WriteFile(windowSizeFile(), content, 0o600)
	}
	if err != nil {
		slog.Warn("the window's size was not remembered", "error", err)
	}
}
