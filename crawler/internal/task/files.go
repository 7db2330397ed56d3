package task

import (
	"slices"

	"sitekeep/crawler/internal/scope"
)

// Rules by which a file is refused.
const (
	RuleLeftOut  scope.Rule = "left_out"
	RuleNotAPage scope.Rule = "not_a_page"
)

// Files says which files a job wants beside its pages. The plan applies it to an address, and a visit to a reply.
type Files struct {
	None     bool
	LeaveOut []string // kinds
}

// Refusal is the rule that turns a kind of file away, or "".
func (f Files) Refusal(kind scope.FileKind) scope.Rule {
	if kind == scope.OtherFile {
		kind = scope.Document
	}
	switch {
	case kind == scope.NotAFile:
	case f.None:
		return RuleNotAPage
	case slices.Contains(f.LeaveOut, string(kind)):
		return RuleLeftOut
	}
	return ""
}
