// Package sitemap finds a site's pages through its sitemaps and feeds, within budgets, and fetches no page.
package sitemap

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Budgets bound one discovery.
type Budgets struct {
	Documents int
	Entries   int   // of pages, admitted or not
	Bytes     int64 // sent, and unpacked
	Nesting   int   // indexes above a document
	Time      time.Duration
}

// Config describes one discovery, of the site at Scope.Home.
type Config struct {
	Gate       *gate.Gate
	Scope      *scope.Scope
	Extra      []string // sitemaps that the person named
	KeepParams bool
	Budgets    Budgets

	// Emit takes every entry met, in document order. It may not keep the slice.
	Emit func([]Entry) error
	// Checkpoint, if set, is called when a document's entries have all been emitted.
	Checkpoint func(Report) error
}

// An Entry is one address that a document lists.
type Entry struct {
	Raw, URL     string // URL is empty if Raw is no address
	IsSitemap    bool
	FoundIn      string
	Outcome      Outcome
	Rule         string
	LastmodRaw   string
	DiscoveredAt time.Time
}

// A Report says what was examined. It says nothing of pages that no sitemap lists.
type Report struct {
	Complete  bool
	Stopped   *reason.Reason // why it is not complete; nil while it runs
	Counts    map[Outcome]int
	Rules     map[string]int
	Documents []Document
}

const (
	batchSize = 2000
	// mostUnread bounds the list of documents that a budget left unread. The rest are only entries.
	mostUnread = 1000
)

type discovery struct {
	Config
	admission *admission
	report    Report

	queue   []Document
	visited map[string]bool // keys of the documents read or queued
	queued  int
	unread  int // documents over a budget
	failed  int // documents that somebody named and that could not be read

	entries        int
	sent, unpacked int64
	exhausted      *reason.Reason // a budget that ends all reading
}

// Discover reads robots.txt and then sitemaps, breadth first. Its error is from ctx, Emit or Checkpoint.
func Discover(ctx context.Context, config Config) (Report, error) {
	d := &discovery{
		Config: config, admission: newAdmission(config), visited: map[string]bool{},
		report: Report{Counts: map[Outcome]int{}, Rules: map[string]int{}},
	}
	timed, cancel := context.WithTimeout(ctx, config.Budgets.Time)
	defer cancel()
	if err := d.seed(timed); timed.Err() != nil {
		d.report.Stopped = d.outOfTime()
	} else if err != nil {
		d.report.Stopped = reason.Of(err)
	}
	for len(d.queue) > 0 && ctx.Err() == nil {
		document := d.queue[0]
		d.queue = d.queue[1:]
		if err := d.examine(ctx, timed, document); err != nil {
			return d.report, err
		}
	}
	if d.exhausted != nil {
		d.report.Stopped = d.exhausted
	} else if d.report.Stopped == nil && d.failed > 0 {
		d.report.Stopped = reason.SitemapUnread.With("count", strconv.Itoa(d.failed))
	}
	d.report.Complete = d.report.Stopped == nil && ctx.Err() == nil
	return d.report, ctx.Err()
}

func (d *discovery) seed(ctx context.Context) error {
	home := d.Scope.Home()
	verdict, err := d.Gate.Robots(ctx, home)
	if err != nil {
		return err
	}
	name := func(via string, addresses []string) {
		for _, address := range addresses {
			if absolute, err := weburl.Resolve(home, address); err == nil {
				address = absolute
			}
			d.admission.named[weburl.Key(address)] = true
			d.enqueue(Document{URL: address, FoundVia: via})
		}
	}
	name(ViaOption, d.Extra)
	name(ViaRobots, verdict.Sitemaps)
	// A site that closes both its start page and the usual place wants no guessing.
	guess := weburl.Origin(home) + "/sitemap.xml"
	if there, err := d.Gate.Robots(ctx, guess); verdict.Allowed || err == nil && there.Allowed {
		d.enqueue(Document{URL: guess, FoundVia: ViaDefault})
	}
	return nil
}

func (d *discovery) enqueue(document Document) (Outcome, string) {
	key := weburl.Key(document.URL)
	var over *reason.Reason
	switch {
	case d.visited[key]:
		return Duplicate, alreadyListed
	case document.nesting > d.Budgets.Nesting:
		over = overBudget("max-nesting", strconv.Itoa(d.Budgets.Nesting))
	case d.queued >= d.Budgets.Documents:
		over = overBudget("max-documents", strconv.Itoa(d.Budgets.Documents))
	default:
		d.visited[key], d.queue, d.queued = true, append(d.queue, document), d.queued+1
		return Accepted, "listed_in_index"
	}
	d.report.Stopped = over
	if d.unread++; d.unread <= mostUnread {
		document.Outcome, document.Detail = OverBudget, over.Error()
		d.visited[key], d.queue = true, append(d.queue, document)
	}
	return OverBudget, over.Args["budget"]
}

func overBudget(budget, limit string) *reason.Reason {
	return reason.SitemapBudget.With("budget", budget, "limit", limit)
}

func (d *discovery) outOfTime() *reason.Reason {
	return overBudget("max-time", d.Budgets.Time.String())
}

// examine reads a document to its end before it admits anything, so that no connection waits on Emit or on another robots.txt.
func (d *discovery) examine(ctx, timed context.Context, document Document) error {
	if d.exhausted == nil && document.Outcome == "" && timed.Err() != nil {
		d.exhausted = d.outOfTime()
	}
	if d.exhausted != nil && document.Outcome == "" {
		document.Outcome, document.Detail = OverBudget, d.exhausted.Error()
	}
	if document.Outcome != "" {
		d.report.Documents = append(d.report.Documents, document)
		return nil
	}
	items := d.read(timed, &document)
	for chunk := range slices.Chunk(items, batchSize) {
		if err := ctx.Err(); err != nil {
			return err
		}
		batch := make([]Entry, len(chunk))
		for i, it := range chunk {
			batch[i] = d.admit(timed, &document, it)
			d.report.Counts[batch[i].Outcome]++
			d.report.Rules[batch[i].Rule]++
		}
		if err := d.Emit(batch); err != nil {
			return err
		}
	}
	d.report.Documents = append(d.report.Documents, document)
	if d.Checkpoint == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return d.Checkpoint(Report{
		Counts: maps.Clone(d.report.Counts), Rules: maps.Clone(d.report.Rules), Documents: slices.Clip(d.report.Documents),
	})
}

func (d *discovery) admit(ctx context.Context, document *Document, it item) Entry {
	e := Entry{
		Raw: it.loc, IsSitemap: document.Kind == Index, FoundIn: document.URL,
		LastmodRaw: it.lastmod, DiscoveredAt: document.RetrievedAt,
	}
	base := ""
	if document.Kind == Feed {
		base = document.FinalURL
	}
	if !e.IsSitemap {
		d.entries++
	}
	switch valid := d.admission.read(&e, it.flaw, base); {
	case d.entries > d.Budgets.Entries:
		e.Outcome, e.Rule = OverBudget, "max-entries"
	case !valid:
	case !e.IsSitemap:
		d.admission.page(ctx, &e)
	case d.admission.mayRead(e.URL):
		e.Outcome, e.Rule = d.enqueue(Document{URL: e.URL, FoundVia: ViaIndex, LastmodRaw: it.lastmod, nesting: document.nesting + 1})
	default:
		e.Outcome, e.Rule = HostNotAllowed, scope.OtherHost
	}
	return e
}
