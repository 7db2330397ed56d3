// Sitekeep keeps websites on your own computer, to read and search offline.
//
// Like a browser, it reads old certificates that have a negative serial number.
//
//go:debug x509negativeserial=1
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// The packages take their version from this line.
const version = "0.1.0"

func main() {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once, which loses nothing either
	os.Exit(run(ctx, os.Args[1:], &env{in: os.Stdin, out: os.Stdout, log: os.Stderr}))
}
