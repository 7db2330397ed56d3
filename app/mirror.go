package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"sitekeep/backend"
	"sitekeep/crawler/reason"
)

func mirrorCommand(e *env) *cobra.Command {
	var flags mirrorFlags
	var acceptCertificate bool
	command := &cobra.Command{
		Use:   "mirror URL",
		Short: "Save a site, or carry on with an unfinished one",
		Long:  "Save a site, or carry on with an unfinished one. Of a finished site, only the failures are tried again.",
		Args:  exactly("URL"),
		RunE: func(cmd *cobra.Command, args []string) error {
			request, err := flags.request(args[0])
			if err != nil {
				return err
			}
			request.AcceptCertificate = acceptCertificate
			return e.withLibrary(func(client *backend.Client) error { return e.mirror(cmd.Context(), client, request, flags) })
		},
	}
	flags.bind(command.Flags())
	bindConnection(command.Flags(), &flags.options, &acceptCertificate)
	e.bindProxy(command.Flags())
	command.Flags().BoolVarP(&e.quiet, "quiet", "q", false, "print no progress")
	return command
}

func (e *env) mirror(ctx context.Context, client *backend.Client, request backend.SaveRequest, flags mirrorFlags) error {
	if flags.export != "" {
		if err := backend.CheckExportFolder(request, flags.export); err != nil {
			return err
		}
	}
	if flags.signIn {
		if err := client.SignIn(ctx, request.Address, request.Browser, func() error { return e.awaitEnter(ctx) }); err != nil {
			return err
		}
	}
	meter := e.newMeter()
	site, err := client.Save(ctx, request, meter.crawl)
	meter.clear()
	if site.Restored {
		e.tell("This site was in Recently removed. That copy is back in the library, and nothing of it was deleted.")
	}
	if err != nil {
		return err
	}
	e.tellConnection(request, site)
	result := struct {
		backend.Site
		Export *backend.Exported `json:"export,omitempty"`
	}{Site: site}
	if site.State != "done" && site.Pages == 0 {
		return errors.Join(crawlEnding(site), e.print(result, func() {}))
	}
	indexed := e.catchUp(ctx, client) // first, so that the export's search page need not read the pages again
	if flags.export != "" {
		result.Export, err = e.export(ctx, client, site.ID, backend.ExportRequest{Dest: flags.export})
	}
	return errors.Join(err, indexed, e.tellGaps(ctx, client, site), crawlEnding(site), e.print(result, func() {
		e.say("Saved %s (%s) of %s as site %s.", plural(site.Pages, "page"), size(site.Bytes), site.StartURL, site.ID)
		if result.Export != nil {
			e.say("Exported to %s", result.Export.Path)
		}
	}))
}

// crawlEnding is nil for a crawl that ran to its end.
func crawlEnding(site backend.Site) error {
	switch {
	case site.Stopped == nil:
		return nil
	case slices.Contains([]reason.Code{reason.SessionExpired, reason.PasswordRefused, reason.SignInRefused}, reason.Code(site.Stopped.Code)) && site.State == "paused":
		const how = "Run 'sitekeep mirror' on its address with --sign-in or --cookies, or with name:password@ before the host."
		return &exitError{exitPaused, fmt.Sprintf("paused: %s\n%s", site.Stopped.Text, how)}
	case site.Stopped.Code == string(reason.SiteTakenOver):
		return &exitError{exitPaused, fmt.Sprintf("paused: %s\nTo take the site as it now is, run 'sitekeep update %s --accept'.", site.Stopped.Text, site.ID)}
	case site.State == "paused" || site.State == "cancelled":
		return &exitError{exitPaused, fmt.Sprintf("paused: %s", site.Stopped.Text)}
	}
	return errors.New(site.Stopped.Text)
}

// tellGaps keeps a copy from looking more complete than it is.
func (e *env) tellGaps(ctx context.Context, client *backend.Client, site backend.Site) error {
	account, err := client.Account(ctx, site.ID)
	if account.Partial != nil {
		e.tell("This copy is partial. %s", account.Partial.Text)
	}
	if account.Census != nil && (!e.quiet || account.Short()) {
		e.tell("%s", account.Counted.Text)
	}
	if account.Unlisted != nil {
		e.tell("%s", account.Unlisted.Text)
	}
	for _, group := range account.Groups {
		if what, worth := map[string]string{"failed": "failed", "warning": "saved in part", "heldBack": "held back"}[group.Kind]; worth {
			e.tell("%d %s, such as %s: %s", group.Count, what, group.Example.URL, group.Example.Reason)
		}
	}
	if len(account.Groups) > 0 && !e.quiet {
		e.tell("'sitekeep report %s' says what was left out.", site.ID)
	}
	return err
}

func (e *env) awaitEnter(ctx context.Context) error {
	e.tell("Sign in, in the window that has opened. Then press Enter here.")
	pressed := make(chan error, 1)
	go func() {
		_, err := bufio.NewReader(e.in).ReadString('\n')
		pressed <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-pressed:
		if err != nil {
			return errors.New("--sign-in needs someone to press Enter; without a terminal, use --cookies")
		}
		return nil
	}
}
