package plan

import (
	"slices"
	"strconv"
	"strings"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Rules of the plan's own, beside the scope's.
const (
	ruleRepeats     = "repeats"
	ruleEndless     = "endless"
	ruleMaxDepth    = "max_depth"
	ruleRobots      = "robots"
	ruleIndex       = "folder_index"
	ruleCanonical   = "canonical"
	ruleSameText    = "same_content"
	ruleBeyondAsked = "beyond_asked"
)

// narrow applies to the scope's verdict the options that don't depend on where a page is.
func (c *Config) narrow(verdict scope.Verdict, address string, depth int) scope.Verdict {
	kind := scope.KindOfAddress(address)
	asFile := kind
	if c.Files.None && verdict.Rule == scope.LinkedFile {
		asFile = scope.OtherFile // its link may say so, where its name doesn't
	}
	switch {
	case verdict.Rule == scope.OtherHost:
	case c.OwnHostOnly && !c.Scope.OnSite(address):
		return scope.Verdict{Rule: scope.OtherHost}
	case !verdict.Admit:
	case c.Files.Refusal(asFile) != "":
		return scope.Verdict{Rule: c.Files.Refusal(asFile)}
	case c.MaxDepth > 0 && depth > c.MaxDepth && kind == scope.NotAFile:
		return scope.Verdict{Rule: ruleMaxDepth}
	}
	return verdict
}

// skip refuses an address by a rule.
func (c *Config) skip(address record.Address, rule scope.Rule) record.Address {
	address.Outcome, address.Rule, address.Reason, address.Intent = record.Skipped, rule, c.explain(rule, address.URL), ""
	return address
}

// explain words a rule for people.
func (c *Config) explain(rule scope.Rule, address string) *reason.Reason {
	if pattern, found := strings.CutPrefix(rule, "exclude:"); found {
		return reason.Excluded.With("pattern", pattern)
	}
	switch rule {
	case scope.OtherHost:
		return reason.LeavesSite.With("host", weburl.Host(address))
	case scope.OutOfScope:
		return reason.OutsideSection.With()
	case scope.NotIncluded:
		return reason.NotIncluded.With()
	case scope.History, scope.WikiTool:
		return reason.HistoryLink.With()
	case scope.PlatformTool:
		return reason.PlatformTool.With()
	case scope.Unwritten:
		return reason.UnwrittenPage.With()
	case scope.Token:
		return reason.TokenLink.With()
	case scope.RepeatingPath, ruleEndless:
		return reason.EndlessSpace.With()
	case ruleMaxDepth:
		return reason.TooDeep.With("depth", strconv.Itoa(c.MaxDepth))
	case ruleRepeats:
		return reason.RepeatsOthers.With()
	case ruleBeyondAsked:
		return reason.BeyondAsked.With()
	case task.RuleNotAPage:
		return reason.NotAPage.With()
	case task.RuleLeftOut:
		return reason.KindLeftOut.With()
	}
	return reason.ActionLink.With()
}

// goesByLabel reports whether a rule may have been set off by a link's words, and not by its address.
func (c *Config) goesByLabel(rule scope.Rule) bool {
	code := c.explain(rule, "").Code
	return code == reason.ActionLink || code == reason.HistoryLink
}

// goesByOption reports whether a rule comes from a choice that the person can change.
func (c *Config) goesByOption(rule scope.Rule) bool {
	return slices.Contains([]reason.Code{reason.OutsideSection, reason.Excluded, reason.NotIncluded, reason.TooDeep, reason.KindLeftOut},
		c.explain(rule, "").Code)
}

// keepStart is the rule for a row that another rule has since applied to. The start is known by its own.
func keepStart(rule, other scope.Rule) scope.Rule {
	if rule == scope.Start {
		return rule
	}
	return other
}
