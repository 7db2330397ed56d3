//go:build !(desktop || dev || bindings)

package main

import "context"

// hasWindow is false in the static program, whose interface opens in a browser.
func hasWindow() bool { return false }

func openWindow(ctx context.Context, e *env) error { return e.serveInBrowser(ctx, "", true) }
