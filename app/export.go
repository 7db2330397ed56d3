package main

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func exportCommand(e *env) *cobra.Command {
	request := backend.ExportRequest{Format: "folder"}
	oneFile := []string{"zip", "zim", "epub", "html", "jsonl", "csv", "warc", "wacz"}
	command := &cobra.Command{
		Use:   "export SITE DEST",
		Short: "Write a saved site out, to hand it on",
		Args:  exactly("SITE", "DEST"),
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Dest = args[1]
			if ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(request.Dest), ".")); !cmd.Flags().Changed("format") && slices.Contains(oneFile, ending) {
				e.tell("%s will be a folder. For one %s file, add --format %[2]s.", request.Dest, ending)
			}
			return e.withLibrary(func(client *backend.Client) error {
				result, err := e.export(cmd.Context(), client, args[0], request)
				if err != nil {
					return err
				}
				return e.print(result, func() {
					e.say("Exported %s (%s) to %s", plural(result.Pages, "page"), size(result.Bytes), result.Path)
				})
			})
		},
	}
	flags := command.Flags()
	flags.Var(oneOf(&request.Format, append([]string{"folder", "markdown", "app", "backup"}, oneFile...)...), "format", "what to write")
	flags.StringVar(&request.Section, "section", "", "only this `path` and what is below it")
	flags.StringVar(&request.Type, "type", "", "for jsonl and csv, only records of this `type`, such as Product")
	flags.StringVar(&request.Base, "base", "", "for app, a Sitekeep `program` built for another system")
	flags.BoolVarP(&e.quiet, "quiet", "q", false, "print no progress")
	return command
}

func (e *env) export(ctx context.Context, client *backend.Client, site string, request backend.ExportRequest) (*backend.Exported, error) {
	meter := e.newMeter()
	result, err := client.Export(ctx, site, request, meter.counting("Exporting"))
	meter.clear()
	if err != nil {
		return nil, err
	}
	for _, note := range result.Notes {
		e.tell("%s", note)
	}
	return result, nil
}
