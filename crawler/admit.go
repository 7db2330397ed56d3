package crawler

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Values of Address.FoundVia.
const (
	viaStart    = "start"
	viaLink     = "link"
	viaSitemap  = "sitemap"
	viaRedirect = "redirect"
)

// Rules of the crawl's own, beside the scope's.
const (
	ruleEndless   = "endless"
	ruleMaxDepth  = "max_depth"
	ruleLeftOut   = "left_out"
	ruleRobots    = "robots"
	ruleIndex     = "folder_index"
	ruleCanonical = "canonical"
	ruleNotAPage  = "not_a_page"
)

// judge is the scope's verdict, narrowed by the options that don't depend on where a page is.
func (l *ledger) judge(verdict scope.Verdict, address string, depth int) scope.Verdict {
	kind := scope.KindOfAddress(address)
	switch options := l.job.Options; {
	case verdict.Rule == scope.OtherHost:
	case l.job.Confinement.PagesOnly && !l.scope.OnSite(address):
		return scope.Verdict{Rule: scope.OtherHost}
	case !verdict.Admit:
	case l.job.Confinement.PagesOnly && (kind != scope.NotAFile || verdict.Rule == scope.LinkedFile):
		return scope.Verdict{Rule: ruleNotAPage}
	case l.job.leavesOut(kind):
		return scope.Verdict{Rule: ruleLeftOut}
	case options.MaxDepth > 0 && depth > options.MaxDepth && kind == scope.NotAFile:
		return scope.Verdict{Rule: ruleMaxDepth}
	}
	return verdict
}

func (j *Job) leavesOut(kind scope.FileKind) bool {
	if kind == scope.OtherFile {
		kind = scope.Document
	}
	return kind != scope.NotAFile && slices.Contains(j.Options.LeaveOut, string(kind))
}

// A lead is a link with its address identified, which is done before the ledger is locked.
type lead struct {
	scope.Link
	address Address
}

// leads drops links that repeat or that go to other sites. Those get no row, or they would flood the report.
func (l *ledger) leads(links []scope.Link) []lead {
	var leads []lead
	seen := map[scope.Link]bool{}
	for _, link := range links {
		if link.URL, _ = weburl.Split(link.URL); seen[link] || !strings.HasPrefix(link.URL, "http") {
			continue
		}
		seen[link] = true
		if l.scope.OnSite(link.URL) || !mayBePage(link.URL) {
			address := l.identify(link.URL)
			link.URL = address.URL
			leads = append(leads, lead{link, address})
		}
	}
	return leads
}

// follow records where a page's links lead. Those of a dull page are doubtful.
func (l *ledger) follow(from Address, leads []lead, dull bool, change *Change) {
	for _, lead := range leads {
		known := l.rows[lead.address.Key]
		if known != nil && !known.doubtful && known.Depth <= from.Depth+1 && !known.open() {
			continue
		}
		verdict := l.judge(l.scope.Link(lead.Link), lead.URL, from.Depth+1)
		_, wanted := l.scope.Followed(lead.URL)
		doubtful := !wanted && (dull || endless.Rearranges(lead.URL, lead.From))
		switch {
		case verdict.Rule == scope.OtherHost:
		case known == nil:
			address := lead.address
			address.Depth, address.FoundVia, address.FoundIn = from.Depth+1, viaLink, lead.From
			l.meet(address, verdict, doubtful, change)
		case !verdict.Admit:
			// One link that names it as the way out outweighs others that say nothing.
			if verdict.Rule == scope.SignOut && known.Outcome == Queued && !known.taken && !known.Held && !known.Forced {
				l.update(known, skipped(known.Address, verdict.Rule, l.job.Options))
				change.Visited = append(change.Visited, known.Address)
			}
		case known.open() && (known.Rule == ruleEndless && doubtful || lead.Label == "" && judgedByLabel(known.Rule)):
		default:
			l.promote(known, verdict.Rule, from.Depth+1, doubtful, change)
		}
	}
}

// list records what sitemaps name. Discovery has admitted it as far as the scope and robots.txt go.
func (l *ledger) list(found []Address, soFar *Discovery) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change := Change{Discovery: soFar}
	for _, address := range found {
		address.Depth = 1
		known := l.rows[address.Key]
		if known != nil && address.LastmodRaw != "" && address.LastmodRaw != known.LastmodRaw {
			known.LastmodRaw = address.LastmodRaw
			change.Found = append(change.Found, address)
		}
		switch {
		case known == nil && address.Outcome != Queued:
			change.Found = append(change.Found, l.add(address).Address)
		case address.Outcome != Queued:
		case known == nil:
			l.meet(address, l.judge(l.scope.Link(scope.Link{URL: address.URL}), address.URL, 1), false, &change)
		case known.doubtful || known.open():
			if verdict := l.judge(l.scope.Link(scope.Link{URL: address.URL}), address.URL, 1); verdict.Admit {
				l.promote(known, verdict.Rule, 1, false, &change)
			}
		}
	}
	l.commit(change)
}

func (l *ledger) meet(address Address, verdict scope.Verdict, doubtful bool, change *Change) {
	if verdict.Admit {
		address.Rule = cmp.Or(address.Rule, verdict.Rule)
	} else {
		address = skipped(address, verdict.Rule, l.job.Options)
	}
	r := l.add(address)
	if r.doubtful = doubtful && verdict.Admit; verdict.Admit {
		l.enqueue(r)
	}
	change.Found = append(change.Found, address)
}

// promote takes a better way to a known address: a shorter one, a surer one, or the first that may be followed.
func (l *ledger) promote(r *row, rule string, depth int, doubtful bool, change *Change) {
	switch {
	case r.open():
		r.Rule, r.Depth, r.doubtful = rule, min(r.Depth, depth), doubtful
		l.reopen(r, change)
	case r.Outcome == Queued && !r.taken && (depth < r.Depth || r.doubtful && !doubtful):
		r.Depth, r.doubtful = min(r.Depth, depth), r.doubtful && doubtful
		l.enqueue(r)
	}
}

// open reports whether the row was refused on sight, so that another link to it may fare better.
func (r *row) open() bool {
	return r.Outcome == Skipped && r.ObservedAt.IsZero() && r.Rule != scope.SignOut && r.Rule != scope.Delete &&
		(r.Reason == nil || r.Reason.Code != reason.RobotsDisallowed)
}

func judgedByLabel(rule string) bool {
	code := refusal(rule, "", Options{}).Code
	return code == reason.ActionLink || code == reason.HistoryLink
}

// reconsider queues a row of an earlier run, by the options of this one.
func (l *ledger) reconsider(r *row, change *Change) {
	if r.Outcome != Queued && (r.Outcome != Skipped || !r.ObservedAt.IsZero()) {
		return
	}
	verdict := l.scope.Page(r.URL)
	if !verdict.Admit && (r.Rule == scope.LinkedFile || !mayBePage(r.URL)) {
		verdict = l.scope.File(r.URL)
	}
	verdict = l.judge(verdict, r.URL, r.Depth)
	override, wanted := l.scope.Followed(r.URL)
	byOption := slices.Contains([]reason.Code{reason.OutsideSection, reason.Excluded, reason.NotIncluded, reason.TooDeep, reason.KindLeftOut},
		refusal(r.Rule, r.URL, l.job.Options).Code)
	switch {
	case r.Outcome == Queued && (verdict.Admit || r.Forced || r.Held || r.SameAs != ""):
		l.enqueue(r)
	case r.Outcome == Queued:
		l.update(r, skipped(r.Address, verdict.Rule, l.job.Options))
		change.Visited = append(change.Visited, r.Address)
	case !verdict.Admit:
	case wanted && !reason.RobotsDisallowed.Is(r.Reason):
		r.Rule = override
		l.reopen(r, change)
	case byOption && !reason.RobotsDisallowed.Is(r.Reason):
		if verdict = l.scope.Link(scope.Link{URL: r.URL}); verdict.Admit {
			r.Rule = verdict.Rule
			l.reopen(r, change)
		}
	}
}

func skipped(address Address, rule string, options Options) Address {
	address.Outcome, address.Rule, address.Reason = Skipped, rule, refusal(rule, address.URL, options)
	return address
}

// refusal words a rule for people.
func refusal(rule, address string, options Options) *reason.Reason {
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
	case scope.Token:
		return reason.TokenLink.With()
	case scope.RepeatingPath, ruleEndless:
		return reason.EndlessSpace.With()
	case ruleMaxDepth:
		return reason.TooDeep.With("depth", strconv.Itoa(options.MaxDepth))
	case ruleNotAPage:
		return reason.NotAPage.With()
	case ruleLeftOut:
		return reason.KindLeftOut.With()
	}
	return reason.ActionLink.With()
}
