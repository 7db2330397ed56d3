package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func verifyCommand(e *env) *cobra.Command {
	var repair bool
	command := &cobra.Command{
		Use:   "verify",
		Short: "Check every file against its hash and the catalog",
		Args:  exactly(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				meter := e.newMeter()
				result, err := client.Verify(cmd.Context(), repair, meter.counting("Checking"))
				meter.clear()
				if err != nil {
					return err
				}
				err = e.print(result, func() {
					for _, note := range result.Notes {
						e.say("%s", note)
					}
					for _, problem := range result.Problems {
						e.say("%s", problem.Reason)
					}
					e.say("%s checked, %d repaired, %s.", plural(result.Files, "file"), result.Repaired, plural(len(result.Problems), "problem"))
				})
				switch {
				case result.OK:
					return err
				case repair:
					return errors.Join(err, fmt.Errorf("%s could not be repaired", plural(len(result.Problems), "problem")))
				}
				return errors.Join(err, errors.New("the library is damaged; 'sitekeep verify --repair' mends what it can"))
			})
		},
	}
	command.Flags().BoolVar(&repair, "repair", false, "restore, fetch or rebuild what is damaged")
	return command
}
