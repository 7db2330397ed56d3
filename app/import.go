package main

import (
	"errors"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func importCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "import PATH",
		Short: "Add an export, a backup, another tool's copy or a web archive to the library",
		Long: "Add to the library one of Sitekeep's exports or backups, a folder or zip of pages made by HTTrack, wget, kage or by hand,\n" +
			"or a WARC or WACZ. A newer copy of a site that the library has becomes an update of it.",
		Args: exactly("PATH"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				meter := e.newMeter()
				site, err := client.Import(cmd.Context(), args[0], meter.counting("Importing"))
				meter.clear()
				if err != nil {
					return err
				}
				return errors.Join(e.catchUp(cmd.Context(), client), e.print(site, func() {
					e.say("Imported %s of %s as site %s.", plural(site.Pages, "page"), site.StartURL, site.ID)
				}))
			})
		},
	}
}
