package main

import (
	"context"
	"errors"
	"io"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func serveCommand(e *env) *cobra.Command {
	var listen string
	var noOpen bool
	command := &cobra.Command{
		Use:   "serve",
		Short: "Show the app in a browser",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return e.serveInBrowser(cmd.Context(), listen, !noOpen) },
	}
	command.Flags().StringVar(&listen, "listen", "", "the `address` to listen on (default: a free port on 127.0.0.1)")
	command.Flags().BoolVar(&noOpen, "no-open", false, "only print the address to open")
	return command
}

func (e *env) serve(ctx context.Context, listen string) (*backend.Server, error) {
	if err := e.unpack(ctx); err != nil {
		return nil, err
	}
	return backend.Serve(ctx, e.config(), listen)
}

func (e *env) serveInBrowser(ctx context.Context, listen string, open bool) error {
	server, err := e.serve(ctx, listen)
	if other, ok := errors.AsType[*backend.AlreadyOpen](err); ok {
		e.tell("Sitekeep is already open on this library.")
		return e.announce(other.Address, open && !other.Raised, true)
	}
	if err != nil {
		return err
	}
	if err = e.announce(server.Address(), open, false); err == nil {
		if trouble := server.Trouble(); trouble != nil {
			e.tell("%s", trouble)
		}
		e.tell("Open that address in a browser. Press Ctrl-C to stop.")
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}

// showOpenApp handles the error of serve: an app that is open already is shown in place of a second one.
func (e *env) showOpenApp(err error) error {
	if other, ok := errors.AsType[*backend.AlreadyOpen](err); ok {
		return e.announce(other.Address, !other.Raised, true)
	}
	return err
}

func (e *env) announce(address string, open, leaving bool) error {
	err := e.print(map[string]string{"address": address}, func() { e.say("%s", address) })
	if !open {
		return err
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	opened := make(chan struct{})
	go func() { // some openers stay until the browser closes
		_ = browser.OpenURL(address) // the address is printed, should it fail
		close(opened)
	}()
	if leaving {
		<-opened
	}
	return err
}
