package main

import (
	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func removeCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "remove SITE",
		Short: "Delete a saved site and free its space",
		Args:  exactly("SITE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				site, err := client.Remove(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				return e.print(site, func() { e.say("Removed %s (%s).", site.Title, site.StartURL) })
			})
		},
	}
}
