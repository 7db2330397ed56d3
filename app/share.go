package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"sitekeep/backend"
	"sitekeep/crawler/reason"
)

func shareCommand(e *env) *cobra.Command {
	var request backend.ShareRequest
	command := &cobra.Command{
		Use:   "share [SITE...]",
		Short: "Let any browser on this network read and search saved sites",
		Long:  "Let any browser on this network read, search and download the named sites, or all of them, until you press Ctrl-C.",
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Sites = args
			return e.withLibrary(func(client *backend.Client) error {
				err := client.Share(cmd.Context(), request, e.announceSharing)
				if refusal, ok := errors.AsType[*backend.Refusal](err); ok && refusal.Code == reason.ShareSignedIn {
					return fmt.Errorf("%w To share it all the same, add --signed-in", err)
				}
				if err == nil || cmd.Context().Err() != nil {
					e.tell("Sharing has stopped.")
					return nil
				}
				return err
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&request.Listen, "listen", "", "the `address` to listen on (default: this computer's on its private network, port 8642 if free)")
	flags.BoolVar(&request.SignedIn, "signed-in", false, "also share sites that were saved while signed in")
	return command
}

func (e *env) announceSharing(sharing backend.Sharing) error {
	err := e.print(sharing.Status, func() { e.say("%s", sharing.Address) })
	if e.newMeter().terminal {
		_, _ = fmt.Fprint(e.log, drawQR(sharing.QR)) // the address is printed as well
	}
	e.tell("Sharing %s with anyone on this network who has that address. Press Ctrl-C to stop.", plural(len(sharing.Sites), "site"))
	return err
}

// drawQR puts two rows on a line, black on white whatever the terminal's colours are.
func drawQR(rows []string) string {
	var drawing strings.Builder
	for y := 0; y+1 < len(rows); y += 2 {
		drawing.WriteString("\x1b[30;107m")
		for x := range rows[y] {
			drawing.WriteRune([]rune(" ▄▀█")[(rows[y][x]-'0')*2+rows[y+1][x]-'0'])
		}
		drawing.WriteString("\x1b[0m\n")
	}
	return drawing.String()
}
