package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func undoCommand(e *env) *cobra.Command {
	var page string
	var version int64
	command := &cobra.Command{
		Use:   "undo SITE",
		Short: "Take back the last update, or set one page back",
		Long:  "Take back the last update, whole. Run it again to take back the one before.\nWith --page, set one page back to an earlier version instead.",
		Args:  exactly("SITE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if version != 0 && page == "" {
				return usageError("--to needs --page")
			}
			ctx := cmd.Context()
			return e.withLibrary(func(client *backend.Client) error {
				if page != "" {
					return e.setBack(ctx, client, args[0], page, version)
				}
				undone, err := client.Undo(ctx, args[0])
				if err != nil {
					return err
				}
				return errors.Join(e.catchUp(ctx, client), e.print(undone, func() {
					e.say("The last update was taken back: %s set back, %d removed.", plural(len(undone.Changed)+len(undone.Gone), "page"), len(undone.Added))
				}))
			})
		},
	}
	command.Flags().StringVar(&page, "page", "", "set back only the page at this `address` or path")
	command.Flags().Int64Var(&version, "to", 0, "the `version`, as 'sitekeep versions' numbers it (default: the one before)")
	return command
}

func (e *env) setBack(ctx context.Context, client *backend.Client, site, page string, wanted int64) error {
	versions, err := client.Versions(ctx, site, page)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(versions, func(v backend.Version) bool {
		return v.Capture == wanted || wanted == 0 && v.Capture < versions[0].Capture
	})
	switch {
	case at < 0 && wanted == 0:
		return fmt.Errorf("no earlier version of %s is kept", page)
	case at < 0:
		return fmt.Errorf("%s has no version %d; 'sitekeep versions' lists them", page, wanted)
	}
	if err := client.PutInFront(ctx, site, versions[at]); err != nil {
		return err
	}
	versions[at].ReaderURL = "" // it ends with this command
	return errors.Join(e.catchUp(ctx, client), e.print(versions[at], func() {
		e.say("%s is now as it was on %s.", page, versions[at].CapturedAt.Local().Format(time.DateTime))
	}))
}

func versionsCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "versions SITE PAGE",
		Short: "List the versions that are kept of a page",
		Args:  exactly("SITE", "PAGE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				versions, err := client.Versions(cmd.Context(), args[0], args[1])
				if err != nil {
					return err
				}
				for i := range versions {
					versions[i].ReaderURL = "" // it ends with this command
				}
				return e.print(map[string]any{"versions": versions}, func() {
					for i, v := range versions {
						e.say("%8d  %s  %s%s", v.Capture, v.CapturedAt.Local().Format(time.DateTime), v.Title, map[int]string{0: "  (in front)"}[i])
					}
				})
			})
		},
	}
}
