package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"sitekeep/crawler/reason"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitPaused      = 3
	exitInterrupted = 130
)

// An exitError ends the program with a code other than exitFailed.
type exitError struct {
	code    int
	message string
}

func (e *exitError) Error() string { return e.message }

func usageError(format string, args ...any) error {
	return &exitError{exitUsage, fmt.Sprintf(format, args...)}
}

func (e *env) exitCode(ctx context.Context, command *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		e.tell("Stopped. Nothing was lost: run the same command to carry on.")
		return exitInterrupted
	}
	code := exitFailed
	if coded, ok := errors.AsType[*exitError](err); ok {
		code = coded.code
	} else if !e.started {
		code = exitUsage
	}
	e.tell("sitekeep: %s", err)
	if reason.CatalogLost.Is(err) || reason.CatalogBehind.Is(err) || reason.CatalogDamaged.Is(err) {
		e.tell("Run 'sitekeep verify --repair'.")
	}
	if code == exitUsage {
		e.tell("Run '%s --help' for its usage.", command.CommandPath())
	}
	return code
}
