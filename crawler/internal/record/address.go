package record

import (
	"time"

	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
)

// An Outcome is what became of an address.
type Outcome string

// Gone is for an address that was saved and now answers 404 or 410, or leads to some other page.
const (
	Queued  Outcome = "queued"
	Saved   Outcome = "saved"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
	Gone    Outcome = "gone"
)

// An Intent is why an address is to be visited.
type Intent string

// IntentNew and IntentRecheck follow from whether a copy is held, and are never stored.
const (
	IntentNew         Intent = "new"
	IntentRecheck     Intent = "recheck"
	IntentRenderAgain Intent = "render_again" // from the server's bytes that are held
	IntentRepair      Intent = "repair"       // fetch only what the held copy lacks or has lost
	IntentAsked       Intent = "asked"        // by the person, whatever the scope and built-in rules say
	IntentRetry       Intent = "retry"        // it went wrong before. As a job's only intent, it takes in repairs and what was asked for
)

// Values of Address.FoundVia.
const (
	ViaStart    = "start"
	ViaLink     = "link"
	ViaSitemap  = "sitemap"
	ViaRedirect = "redirect"
)

// An Address is a page or linked file that the crawl has met.
type Address struct {
	Key string // weburl.Key of URL
	URL string // what is asked for
	Raw string // as found, where a rule dropped part of it

	Depth        int
	FoundVia     string // start, link, sitemap or redirect
	FoundIn      string
	Rule         string // the rule that admitted, merged or refused it
	LastmodRaw   string
	DiscoveredAt time.Time
	Listed       Lists

	// Intent is why a queued address is queued, if not for being new or due for a check. A visit clears it.
	Intent Intent
	// Forced is read as IntentAsked while the address is queued.
	//
	// Deprecated: set Intent.
	Forced bool

	Outcome    Outcome
	Reason     *reason.Reason
	Status     int
	FinalURL   string
	SameAs     string // key of the address that holds its content, after a redirect or a merge
	ObservedAt time.Time
	// RedirectStatus is the 3xx with which it last answered, or 0. Status is then that of the address that it led to.
	RedirectStatus int

	// Held and HeldBytes are set by Known: whether the store has a capture of it, and its size.
	Held      bool
	HeldBytes int64
}

// NamesAFile reports whether the address, by its ending, is a document, picture or the like and not a page.
func (a Address) NamesAFile() bool { return scope.KindOfAddress(a.URL) != scope.NotAFile }
