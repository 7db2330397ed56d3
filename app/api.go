package main

import (
	"errors"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"sitekeep/backend"
	"sitekeep/crawler/reason"
)

func apiCommand(e *env) *cobra.Command {
	var listen string
	var allowHosts []string
	command := &cobra.Command{
		Use:   "api",
		Short: "Serve the text API, which gives programs a whole site's text",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			server, err := backend.ServeTextAPI(cmd.Context(), e.config(), listen, allowHosts)
			if reason.AllowedHostUnfit.Is(err) {
				return usageError("--allow-host: %s", err)
			} else if err != nil {
				return err
			}
			if err = e.print(map[string]string{"address": server.Address()}, func() { e.say("%s", server.Address()) }); err == nil {
				e.tell("Try: curl %s/api/crawl -d url=https://example.org/\nPress Ctrl-C to stop.", server.Address())
				<-cmd.Context().Done()
			}
			return errors.Join(err, server.Close())
		},
	}
	command.Flags().StringVar(&listen, "listen", "", "the `address` to listen on (default 127.0.0.1:8737, or a free port)")
	command.Flags().StringArrayVar(&allowHosts, "allow-host", nil, "a private `host:port` that may be crawled (repeats)")
	keys := &cobra.Command{
		Use: "key", Short: "Make, list and revoke keys", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usageError("say add, list or remove") },
	}
	keys.AddCommand(addKeyCommand(e), listKeysCommand(e), removeKeyCommand(e))
	command.AddCommand(keys, limitsCommand(e))
	return command
}

func addKeyCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "add [NAME]",
		Short: "Make a key and print it, this once",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			key, secret, err := e.config().TextAPIAccess().AddKey(strings.Join(args, ""))
			if err != nil {
				return err
			}
			return e.print(struct {
				backend.TextAPIKey
				Secret string `json:"key"`
			}{key, secret}, func() {
				e.say("%s", secret)
				e.tell("Keep this key: it is not shown again. Its id is %s.", key.ID)
			})
		},
	}
}

func listKeysCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the keys",
		Args:  exactly(),
		RunE: func(*cobra.Command, []string) error {
			keys, err := e.config().TextAPIAccess().Keys()
			if err != nil {
				return err
			}
			return e.print(map[string]any{"keys": keys}, func() {
				table := tabwriter.NewWriter(e.out, 0, 0, 2, ' ', 0)
				printLine(table, "ID\tMADE\tNAME")
				for _, key := range keys {
					printLine(table, "%s\t%s\t%s", key.ID, key.CreatedAt.Local().Format(time.DateOnly), key.Name)
				}
				_ = table.Flush()
			})
		},
	}
}

func removeKeyCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "remove KEY",
		Short: "Revoke a key, given by its id, its name or itself",
		Args:  exactly("KEY"),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := e.config().TextAPIAccess().RemoveKey(strings.TrimSpace(args[0])); err != nil {
				return err
			}
			return e.print(map[string]bool{"removed": true}, func() { e.tell("The key is revoked.") })
		},
	}
}

func limitsCommand(e *env) *cobra.Command {
	command := &cobra.Command{Use: "limits", Short: "Show or set the page cap and the quotas", Args: exactly()}
	flags := command.Flags()
	pageCap, withoutKey, withKey := new(count), new(count), new(count)
	flags.Var(pageCap, "page-cap", "most pages in one task, 1 to 50")
	flags.Var(withoutKey, "calls-without-key", "calls a day for each client address; 0 demands a key")
	flags.Var(withKey, "calls-with-key", "calls a day for each key")
	command.RunE = func(*cobra.Command, []string) error {
		access := e.config().TextAPIAccess()
		limits, err := access.Limits()
		before := limits
		take := func(name string, given *count, limit *int) {
			if flags.Changed(name) {
				*limit = int(*given)
			}
		}
		take("page-cap", pageCap, &limits.PageCap)
		take("calls-without-key", withoutKey, &limits.CallsWithoutKey)
		take("calls-with-key", withKey, &limits.CallsWithKey)
		if err == nil && limits != before {
			err = access.SetLimits(limits)
		}
		if reason.LimitOutOfRange.Is(err) {
			return usageError("%s", err)
		} else if err != nil {
			return err
		}
		return e.print(limits, func() {
			e.say("Pages in a task: %d\nCalls a day without a key: %d\nCalls a day with a key: %d", limits.PageCap, limits.CallsWithoutKey, limits.CallsWithKey)
		})
	}
	return command
}
