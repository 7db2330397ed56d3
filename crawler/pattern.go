package crawler

import "sitekeep/crawler/internal/scope"

// Pattern returns a test of whether an address matches a pattern of the kind that Options.Exclude takes.
func Pattern(text string) func(address string) bool { return scope.Matcher(text) }
