package main

import (
	"context"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

// run does what the arguments ask and returns the exit code.
func run(ctx context.Context, args []string, e *env) int {
	if e.site = backend.FindStandalone(); e.site != nil {
		defer e.site.Close()
	}
	root := rootCommand(e)
	root.SetArgs(args)
	root.SetIn(e.in)
	root.SetOut(e.out)
	root.SetErr(e.log)
	command, err := root.ExecuteContextC(ctx)
	return e.exitCode(ctx, command, err)
}

func rootCommand(e *env) *cobra.Command {
	cobra.MousetrapHelpText = "" // on Windows, a double click opens the app
	root := &cobra.Command{
		Use:           "sitekeep",
		Short:         "Keep a website on your own computer, to read and search offline",
		Long:          "Keep a website on your own computer, to read and search offline.\nWith no command, Sitekeep opens its window.",
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if e.started = true; e.site == nil {
				slog.SetDefault(e.config().Logger())
			}
			return e.admit(cmd)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if hasWindow() {
				return openWindow(cmd.Context(), e)
			}
			return e.serveInBrowser(cmd.Context(), "", true)
		},
	}
	root.PersistentFlags().StringVar(&e.library, "library", os.Getenv("SITEKEEP_LIBRARY"), "the library's `folder` (or SITEKEEP_LIBRARY)")
	root.PersistentFlags().BoolVar(&e.json, "json", false, "print the result as JSON")
	root.AddCommand(
		serveCommand(e),
		mirrorCommand(e),
		updateCommand(e),
		acceptCommand(e),
		undoCommand(e),
		versionsCommand(e),
		listCommand(e),
		reportCommand(e),
		pruneCommand(e),
		removeCommand(e),
		verifyCommand(e),
		searchCommand(e),
		exportCommand(e),
		importCommand(e),
		shareCommand(e),
		textCommand(e),
		discoverCommand(e),
		robotsCommand(e),
		apiCommand(e),
		openAPICommand(e),
	)
	return root
}
