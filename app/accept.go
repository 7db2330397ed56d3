package main

import (
	"errors"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func acceptCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "accept SITE [PAGE...]",
		Short: "Take the new copies that were held back",
		Long:  "Take the new copies that were held back for being worse: those of the pages named, or all.\nWhat they replace is kept as an earlier version.",
		Args: func(cmd *cobra.Command, args []string) error {
			return exactly("SITE")(cmd, args[:min(1, len(args))])
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				taken, err := client.TakeHeldBack(cmd.Context(), args[0], args[1:])
				if err != nil {
					return err
				}
				return errors.Join(e.catchUp(cmd.Context(), client), e.print(map[string]any{"taken": taken}, func() {
					for _, address := range taken {
						e.say("taken   %s", address)
					}
					e.say("%s taken.", plural(len(taken), "held-back page"))
				}))
			})
		},
	}
}
