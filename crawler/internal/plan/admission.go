package plan

import (
	"cmp"
	"hash/maphash"
	"strings"
	"time"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// admission gives each address that is met a row, and queues those that belong to the copy.
type admission struct {
	config *Config
	table  *table
	queue  *queue
}

// identify makes the record of a new address. It needs no lock.
func (a *admission) identify(found string) record.Address {
	page, _ := weburl.Split(found)
	address := record.Address{URL: page, Outcome: record.Queued, DiscoveredAt: time.Now()}
	if !a.config.KeepParams {
		if address.URL, address.Rule = weburl.Clean(page); address.Rule != "" {
			address.Raw = page
		}
	}
	address.Key = weburl.Key(address.URL)
	return address
}

// A lead is a link with its address identified.
type lead struct {
	scope.Link
	key, raw string
	rule     scope.Rule
}

func (l lead) at(depth int) record.Address {
	return record.Address{
		Key: l.key, URL: l.URL, Raw: l.raw, Rule: l.rule, Outcome: record.Queued, DiscoveredAt: time.Now(),
		Depth: depth, FoundVia: record.ViaLink, FoundIn: l.From,
	}
}

// leads drops links that repeat or that go to other sites. Those get no row, or they would flood the report. It needs no lock.
func (a *admission) leads(links []scope.Link) []lead {
	leads := make([]lead, 0, len(links))
	seed, seen := maphash.MakeSeed(), make(map[uint64]struct{}, len(links))
	for _, link := range links {
		link.URL, _ = weburl.Split(link.URL)
		digest := maphash.Comparable(seed, link)
		if _, repeats := seen[digest]; repeats || !strings.HasPrefix(link.URL, "http") {
			continue
		}
		seen[digest] = struct{}{}
		if link.File || a.config.Scope.OnSite(link.URL) || scope.KindOfAddress(link.URL) != scope.NotAFile {
			address := a.identify(link.URL)
			link.URL = address.URL
			leads = append(leads, lead{link, address.Key, address.Raw, address.Rule})
		}
	}
	return leads
}

func (a *admission) judge(link scope.Link, depth int) scope.Verdict {
	return a.config.narrow(a.config.Scope.Link(link), link.URL, depth)
}

// follow records where a page's links lead. Those of a page with nothing new are doubtful.
func (a *admission) follow(leads []lead, depth int, nothingNew bool) {
	for _, lead := range leads {
		known := a.table.rows[lead.key]
		if known != nil && !known.doubtful && known.Depth <= depth && !known.refusedOnSight() {
			continue
		}
		verdict := a.judge(lead.Link, depth)
		_, wanted := a.config.Scope.Followed(lead.URL)
		isEpisode := lead.File && lead.Listed // new though the page that names its feed is not
		doubtful := !wanted && !isEpisode && (nothingNew || endless.Rearranges(lead.URL, lead.From))
		switch {
		case verdict.Rule == scope.OtherHost:
		case known == nil:
			a.meet(lead.at(depth), verdict, doubtful)
		case !verdict.Admit:
			// One link that names it as the way out outweighs others that say nothing.
			if verdict.Rule == scope.SignOut && known.Outcome == record.Queued && !known.taken && !known.exempt() {
				a.table.update(known, a.config.skip(known.Address, verdict.Rule))
			}
		case known.refusedOnSight() && (known.Rule == ruleRepeats || known.Rule == ruleEndless && doubtful || lead.Label == "" && a.config.goesByLabel(known.Rule)):
		default:
			a.promote(known, verdict.Rule, depth, doubtful)
		}
	}
}

// listOnly records the links of a page that the person asked for by name, which doesn't widen the crawl.
func (a *admission) listOnly(leads []lead, depth int) {
	for _, lead := range leads {
		verdict := a.judge(lead.Link, depth)
		if verdict.Admit {
			verdict = scope.Verdict{Rule: ruleBeyondAsked}
		}
		if a.table.rows[lead.key] == nil && verdict.Rule != scope.OtherHost {
			a.meet(lead.at(depth), verdict, false)
		}
	}
}

// listed records an address that a sitemap or the platform lists.
func (a *admission) listed(address record.Address) {
	address.Depth = 1
	known := a.table.rows[address.Key]
	if known != nil {
		address.LastmodRaw, address.Listed = cmp.Or(address.LastmodRaw, known.LastmodRaw), address.Listed|known.Listed
		if address.LastmodRaw != known.LastmodRaw || address.Listed != known.Listed {
			known.LastmodRaw, known.Listed = address.LastmodRaw, address.Listed
			a.table.pending.Found = append(a.table.pending.Found, address)
		}
	}
	link := scope.Link{URL: address.URL, Listed: address.Listed&record.InPlatformList != 0}
	switch {
	case known == nil && address.Outcome != record.Queued:
		a.table.add(address)
	case address.Outcome != record.Queued:
	case known == nil:
		a.meet(address, a.judge(link, 1), false)
	case known.doubtful || known.refusedOnSight():
		if verdict := a.judge(link, 1); verdict.Admit {
			a.promote(known, verdict.Rule, 1, false)
		}
	}
}

func (a *admission) meet(address record.Address, verdict scope.Verdict, doubtful bool) {
	if !verdict.Admit {
		a.table.add(a.config.skip(address, verdict.Rule))
		return
	}
	address.Rule = cmp.Or(address.Rule, verdict.Rule)
	r := a.table.add(address)
	r.doubtful = doubtful
	a.queue.push(r)
}

// promote takes a better way to a known address: a shorter one, a surer one, or the first that may be followed.
func (a *admission) promote(r *row, rule scope.Rule, depth int, doubtful bool) {
	switch {
	case r.refusedOnSight():
		r.Rule, r.Depth, r.doubtful = rule, min(r.Depth, depth), doubtful
		a.queue.reopen(r, "")
	case r.Outcome == record.Queued && !r.taken && (depth < r.Depth || r.doubtful && !doubtful):
		r.Depth, r.doubtful = min(r.Depth, depth), r.doubtful && doubtful
		a.queue.push(r)
	}
}

// resume queues the start if it is new or nothing is held yet, and the rows of earlier runs by the options of this one.
func (a *admission) resume(known []*row) {
	t, start := a.table, a.identify(a.config.Start)
	if t.start = t.rows[start.Key]; t.start == nil {
		start.FoundVia, start.Rule = record.ViaStart, scope.Start
		t.start = t.add(start)
	} else if t.start.Outcome != record.Saved && t.tally.held == 0 && a.config.Only == "" {
		a.queue.reopen(t.start, "")
	}
	for _, r := range known {
		if r != t.start && (a.config.Only == "" || a.queue.wants(r)) {
			a.reconsider(r)
		}
	}
	t.commit()
}

func (a *admission) reconsider(r *row) {
	queued, within := r.Outcome == record.Queued, a.config.Scope
	if !queued && (r.Outcome != record.Skipped || !r.ObservedAt.IsZero()) {
		return
	}
	verdict := within.Page(r.URL)
	if !verdict.Admit && (r.Rule == scope.LinkedFile || r.NamesAFile()) {
		verdict = within.File(r.URL)
	}
	verdict = a.config.narrow(verdict, r.URL, r.Depth)
	override, wanted := within.Followed(r.URL)
	switch {
	case queued && (verdict.Admit || r.exempt()):
		a.queue.push(r)
	case queued:
		a.table.update(r, a.config.skip(r.Address, verdict.Rule))
	case !verdict.Admit, reason.RobotsDisallowed.Is(r.Reason):
	case wanted:
		r.Rule = override
		a.queue.reopen(r, "")
	case a.config.goesByOption(r.Rule):
		if verdict = within.Link(scope.Link{URL: r.URL}); verdict.Admit {
			r.Rule = verdict.Rule
			a.queue.reopen(r, "")
		}
	}
}
