//go:build desktop || dev || bindings

package main

import "log/slog"

// windowLog sends what Wails has to say to the log file.
type windowLog struct{}

func (windowLog) Print(message string)   { slog.Debug(message) }
func (windowLog) Trace(message string)   { slog.Debug(message) }
func (windowLog) Debug(message string)   { slog.Debug(message) }
func (windowLog) Info(message string)    { slog.Info(message) }
func (windowLog) Warning(message string) { slog.Warn(message) }
func (windowLog) Error(message string)   { slog.Error(message) }
func (windowLog) Fatal(message string)   { slog.Error(message) }
