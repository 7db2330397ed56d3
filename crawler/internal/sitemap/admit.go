package sitemap

import (
	"context"
	"hash/maphash"
	"strings"
	"unicode"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// An Outcome is what became of an entry or a document.
type Outcome string

// Outcomes of entries. OverBudget is one of documents too.
const (
	Accepted         Outcome = "accepted"
	Duplicate        Outcome = "duplicate"
	HostNotAllowed   Outcome = "host_not_allowed"
	OutOfScope       Outcome = "out_of_scope"
	RobotsDisallowed Outcome = "robots_disallowed"
	AddressRefused   Outcome = "address_refused"
	InvalidURL       Outcome = "invalid_url"
	OverBudget       Outcome = "over_budget"
)

// admission decides what is done with a listed address, which is anyone's input.
// The gate checks it again when it is fetched.
type admission struct {
	gate       *gate.Gate
	scope      *scope.Scope
	keepParams bool
	named      map[string]bool // keys of the sitemaps that robots.txt or the person named

	// Pages are remembered by 64-bit hash, so that a million take about 20 MB.
	seed  maphash.Seed
	pages map[uint64]struct{}
}

func newAdmission(config Config) *admission {
	return &admission{
		gate: config.Gate, scope: config.Scope, keepParams: config.KeepParams,
		named: map[string]bool{}, seed: maphash.MakeSeed(), pages: map[uint64]struct{}{},
	}
}

// read gives an entry its URL, and reports whether that may be considered at all.
// The protocol wants whole addresses; a feed's may be relative to base.
func (a *admission) read(e *Entry, flaw, base string) bool {
	e.Outcome = InvalidURL
	switch {
	case flaw != "":
		e.Rule = flaw
	case e.Raw == "":
		e.Rule = "no_loc"
	case strings.ContainsFunc(e.Raw, unicode.IsControl):
		e.Rule = "control_characters"
	case base == "" && !isAbsolute(e.Raw):
		e.Rule = "not_an_http_address"
	default:
		address, err := weburl.Resolve(base, e.Raw)
		if err == nil {
			e.URL, _ = weburl.Split(weburl.WithoutCredentials(address))
			err = a.gate.Check(address)
		}
		if err == nil {
			return true
		}
		e.Rule = string(reason.Of(err).Code)
		if reason.AddressRefused.Is(err) || reason.CredentialsRefused.Is(err) {
			e.Outcome = AddressRefused
		} else {
			e.URL = ""
		}
	}
	return false
}

func (a *admission) page(ctx context.Context, e *Entry) {
	if !a.keepParams {
		e.URL, _ = weburl.Clean(e.URL)
	}
	verdict := a.scope.Page(e.URL)
	e.Outcome, e.Rule = Accepted, verdict.Rule
	if !verdict.Admit {
		e.Outcome = OutOfScope
		if verdict.Rule == scope.OtherHost {
			e.Outcome = HostNotAllowed
		}
		return
	}
	// Rules that cannot be read now refuse nothing here: the fetch fails with their reason.
	if rules, err := a.gate.Robots(ctx, e.URL); err == nil && !rules.Allowed {
		e.Outcome, e.Rule = RobotsDisallowed, rules.Rule
		return
	}
	key := maphash.String(a.seed, weburl.Key(e.URL))
	if _, seen := a.pages[key]; seen {
		e.Outcome, e.Rule = Duplicate, alreadyListed
	}
	a.pages[key] = struct{}{}
}

const alreadyListed = "already_listed"

func (a *admission) mayRead(sitemap string) bool {
	return a.scope.OnSite(sitemap) || a.named[weburl.Key(sitemap)]
}
