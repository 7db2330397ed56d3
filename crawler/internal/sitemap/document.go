package sitemap

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Outcomes of documents.
const (
	Read        Outcome = "read"
	NotFound    Outcome = "not_found"
	FetchFailed Outcome = "fetch_failed"
	Unparsable  Outcome = "unparsable"
	TooLarge    Outcome = "too_large"
)

// How a document came to be asked for.
const (
	ViaOption  = "option"
	ViaRobots  = "robots"
	ViaDefault = "default"
	ViaIndex   = "index"
)

// A Document is a sitemap, index or feed. What is unknown is zero.
type Document struct {
	URL, FinalURL string
	FoundVia      string
	Kind          Kind
	Outcome       Outcome
	Detail        string // short, and safe to print
	RetrievedAt   time.Time
	LastmodRaw    string // the index's word for this document, and for none of its pages

	nesting int
}

const tries = 3

// read fetches and parses a document, notes how that went, and returns what it lists.
func (d *discovery) read(ctx context.Context, document *Document) []item {
	found, err := d.fetch(ctx, document, tries)
	// The gate tries again only until a reply begins.
	for try := 1; try < tries && document.FinalURL != "" && (reason.ConnectionCut.Is(err) || reason.NoAnswer.Is(err)); try++ {
		var again listing
		if again, err = d.fetch(ctx, document, 1); err == nil || len(again.items) > len(found.items) {
			found = again
		}
	}
	if err != nil && ctx.Err() != nil {
		err = d.outOfTime()
	}
	document.Kind, document.Outcome, document.Detail = found.kind, outcomeOf(err), found.note
	if err != nil {
		document.Detail = printable(err.Error())
	}
	switch document.Outcome {
	case OverBudget:
		d.exhausted = reason.Of(err)
	case Read:
	default:
		if document.FoundVia != ViaDefault || document.Kind != "" || document.Outcome == TooLarge {
			d.failed++
		}
	}
	return found.items
}

func (d *discovery) fetch(ctx context.Context, document *Document, tries int) (listing, error) {
	own := []string{weburl.Key(document.URL), weburl.Key(document.FinalURL)}
	stream, err := d.Gate.Open(ctx, gate.Request{
		URL: document.URL, Purpose: gate.Sitemap, Limit: documentBytes, Tries: tries,
		Hop: func(next string) error {
			switch key := weburl.Key(next); {
			case slices.Contains(own, key):
			case d.visited[key]:
				document.FinalURL = next
				return reason.SitemapRepeated.With()
			case !d.admission.mayRead(next) && !d.admission.named[own[0]]:
				return reason.SitemapElsewhere.With("host", weburl.Host(next))
			}
			return nil
		},
	})
	if err != nil {
		return listing{}, err
	}
	defer stream.Close()
	document.FinalURL, document.RetrievedAt = stream.URL, time.Now().UTC().Truncate(time.Second)
	if why := gate.StatusReason(&stream.Response); why != nil {
		return listing{}, why
	}
	d.visited[weburl.Key(stream.URL)] = true
	sentBefore := d.sent
	p := &parser{room: d.room, spend: func(bytes int) error {
		d.sent, d.unpacked = sentBefore+stream.Sent(), d.unpacked+int64(bytes)
		if max(d.sent, d.unpacked) > d.Budgets.Bytes {
			return overBudget("max-bytes", strconv.FormatInt(d.Budgets.Bytes, 10))
		}
		return ctx.Err()
	}}
	err = p.parse(stream)
	return p.listing, err
}

// room lets one entry past the budget be held, so that the report can show where it ran out.
func (d *discovery) room(kind Kind, held int) error {
	if kind != Index && d.entries+held > d.Budgets.Entries {
		return overBudget("max-entries", strconv.Itoa(d.Budgets.Entries))
	}
	return nil
}

func outcomeOf(err error) Outcome {
	if err == nil {
		return Read
	}
	switch reason.Of(err).Code {
	case reason.SitemapRepeated:
		return Read
	case reason.PageNotFound:
		return NotFound
	case reason.SitemapMalformed:
		return Unparsable
	case reason.TooLarge, reason.SitemapTooLong:
		return TooLarge
	case reason.SitemapBudget:
		return OverBudget
	default:
		return FetchFailed
	}
}

func printable(text string) string {
	const longest = 200
	letters := []rune(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text))
	if len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return string(letters)
}
