package main

import (
	"context"
	"log/slog"
	"slices"

	"github.com/spf13/cobra"

	"sitekeep/crawler/reason"
)

// admit lets an exported app run only the commands that read its site.
func (e *env) admit(command *cobra.Command) error {
	switch {
	case e.site == nil || command.Name() == "help":
		return nil
	case !command.HasParent() || command.Name() == "serve":
		return nil // serve unpacks, so that a window can show why that failed
	case slices.Contains([]string{"list", "search"}, command.Name()):
		return e.unpack(command.Context())
	}
	return reason.AppOnlyReads.With()
}

// unpack makes an exported app's own site the library.
func (e *env) unpack(ctx context.Context) (err error) {
	if e.site == nil {
		return nil
	}
	if e.library, err = e.site.Unpack(ctx); err == nil {
		slog.SetDefault(e.config().Logger())
	}
	return err
}
