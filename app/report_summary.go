package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sitekeep/backend"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// mostLosses keeps the summary to about a dozen lines.
const mostLosses = 6

// saySummary puts what the copy lacks first.
func (e *env) saySummary(report backend.Report, account backend.Account) {
	e.say("%s (%s)", report.Site.Title, report.Site.StartURL)
	if account.Partial != nil {
		e.say("This copy is partial. %s", account.Partial.Text)
	}
	e.sayCensus(report.Proof)
	e.sayLosses(account)
	if len(report.HeldBack) > 0 {
		e.say("'sitekeep accept %s' takes the newer copies that were held back.", report.Site.ID)
	}
	if d := report.Discovery; d != nil && d.StoppedBecause != nil {
		e.say("The sitemaps were not all read. %s", *d.StoppedBecause)
	}
	c := report.Counts
	e.say("Addresses: %d saved, %d failed, %d gone, %d skipped, %d queued.", c.Saved, c.Failed, c.Gone, c.Skipped, c.Queued)
	e.sayKinds(report)
	if u := report.LastUpdate; u != nil && u.LastmodChecked > 0 {
		e.say("At the last update, the sitemaps' lastmod proved true for %d of %d pages.", u.LastmodTrue, u.LastmodChecked)
	}
}

func (e *env) sayCensus(proof backend.Proof) {
	if proof.Census != nil || proof.Unlisted == nil {
		e.say("%s", proof.Counted.Text)
	}
	if proof.Unlisted != nil {
		e.say("%s", proof.Unlisted.Text)
	}
}

func (e *env) sayLosses(account backend.Account) {
	said, unsaid := 0, 0
	for _, loss := range [][2]string{
		{"failed", "failed"}, {"heldBack", "held back"}, {"gone", "gone from the site"}, {"warning", "saved in part"}, {"resource", "missing from pages"},
	} {
		for _, group := range account.Groups {
			switch {
			case group.Kind != loss[0], group.Code == string(reason.Tracker):
			case said < mostLosses:
				said++
				e.say("%7d %s, such as %s: %s", group.Count, loss[1], group.Example.URL, group.Example.Reason)
			default:
				unsaid += group.Count
			}
		}
	}
	if unsaid > 0 {
		e.say("%7d more, for other reasons", unsaid)
	}
}

func (e *env) sayKinds(report backend.Report) {
	kinds, skippedBrowser := map[string]int{}, 0
	for _, page := range report.Pages {
		if page.Kind != nil {
			kinds[*page.Kind]++
		}
		if page.Rendering != nil && *page.Rendering == string(crawler.BrowserSkipped) {
			skippedBrowser++
		}
	}
	line := fmt.Sprintf("The copy holds %s (%s)", plural(report.Site.Pages, "page"), size(report.Site.Bytes))
	if report.Platform != nil {
		line += " from " + *report.Platform
	}
	if len(kinds) > 0 {
		line += fmt.Sprintf(": %d of content, %s and %s", kinds["content"], plural(kinds["listing"], "listing"), plural(kinds["tool"], "tool"))
	}
	e.say("%s.", line)
	if skippedBrowser > 0 {
		e.say("%s skipped the browser, since scripts were seen to add nothing to pages like them; --json names them.", plural(skippedBrowser, "page"))
	}
}

// sayRules groups the skipped addresses by the rule that left them out.
func (e *env) sayRules(report backend.Report) {
	type group struct {
		count        int
		example, why string
	}
	groups := map[string]*group{}
	for _, page := range report.Pages {
		if page.Outcome != string(crawler.Skipped) || page.ReasonCode == nil {
			continue
		}
		rule := *page.ReasonCode
		if page.Rule != nil && page.ObservedAt == nil && rule != string(reason.RobotsDisallowed) {
			rule = *page.Rule
		}
		if groups[rule] == nil {
			groups[rule] = &group{example: page.URL, why: *page.Reason}
		}
		groups[rule].count++
	}
	if len(groups) > 0 {
		e.say("\nLeft out, by rule:")
	}
	for _, rule := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Or(groups[b].count-groups[a].count, strings.Compare(a, b)) }) {
		e.say("%7d %s, such as %s\n        %s", groups[rule].count, rule, groups[rule].example, groups[rule].why)
	}
}
