// Command build sets up, builds and tests Sitekeep: go run ./build TASK.
package main

import (
	"errors"
	"fmt"
	"os"
)

func main() {
	if len(os.Args) < 2 || os.Args[1] != "scripts" {
		fmt.Fprintln(os.Stderr, errors.New("usage: go run ./build scripts"))
		os.Exit(2)
	}
	if err := bundleScripts("."); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
