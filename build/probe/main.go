//go:build probe

// Command probe is a small program that links leakless, as any that uses rod's launcher does.
// The tag keeps it out of other builds, while go.mod still counts its import.
package main

import "github.com/ysmood/leakless"

func main() { println(leakless.Support()) }
