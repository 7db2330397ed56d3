package main

import (
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func listCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the saved sites",
		Args:  exactly(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				library, err := client.Sites(cmd.Context())
				if err != nil {
					return err
				}
				return e.print(library, func() { e.saySites(library.Sites) })
			})
		},
	}
}

func (e *env) saySites(sites []backend.Site) {
	if len(sites) == 0 {
		e.tell("The library is empty. Save a site with 'sitekeep mirror URL'.")
		return
	}
	table := tabwriter.NewWriter(e.out, 0, 0, 2, ' ', 0)
	printLine(table, "ID\tSTATE\tPAGES\tSIZE\tUPDATED\tADDRESS\tTITLE")
	for _, s := range sites {
		printLine(table, "%s\t%s\t%d\t%s\t%s\t%s\t%s", s.ID, s.State, s.Pages, size(s.Bytes),
			s.UpdatedAt.Local().Format(time.DateOnly), s.StartURL, strings.Join(strings.Fields(s.Title), " "))
	}
	_ = table.Flush()
}
