package main

import (
	"github.com/spf13/cobra"

	"sitekeep/backend"
)

// openAPICommand gives the front end its types.
func openAPICommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:    "openapi",
		Short:  "Print the OpenAPI document of the app's API",
		Hidden: true,
		Args:   exactly(),
		RunE: func(*cobra.Command, []string) error {
			document, err := backend.OpenAPI()
			if err == nil {
				_, err = e.out.Write(document)
			}
			return err
		},
	}
}
