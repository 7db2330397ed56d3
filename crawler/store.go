package crawler

import "sitekeep/crawler/internal/record"

type (
	// A Store keeps one site's crawl. It is safe for concurrent use.
	Store = record.Store
	// A StreamStore is a Store that takes and gives large files without holding them in memory.
	StreamStore = record.StreamStore
	// A Change is one step of a crawl, recorded whole.
	Change = record.Change
	// An Address is a page or linked file that the crawl has met.
	Address = record.Address
	// An Outcome is what became of an address.
	Outcome = record.Outcome
	// An Intent is why an address is queued.
	Intent = record.Intent

	// A Capture is one copy of a page or linked file.
	Capture = record.Capture
	// A HeldBack is a capture that is worse than the one held, and waits for the person's word.
	HeldBack = record.HeldBack
	// A Resource is one entry of a capture's manifest.
	Resource = record.Resource
	// A Rendering says how a page's copy was made.
	Rendering = record.Rendering
	// A Revision is how a capture differs from the one that it follows.
	Revision = record.Revision
	// A Kind is what a page is for.
	Kind = record.Kind

	// A Discovery says which sitemaps were examined, and why the reading stopped.
	Discovery = record.Discovery
	// A SitemapDocument is a sitemap, index or feed that was asked for, or that a budget left unread.
	SitemapDocument = record.SitemapDocument
	// A SitemapEntry is an address that a sitemap lists, admitted or not.
	SitemapEntry = record.SitemapEntry
)

// Gone is for an address that was saved and now answers 404 or 410, or leads to some other page.
const (
	Queued  = record.Queued
	Saved   = record.Saved
	Failed  = record.Failed
	Skipped = record.Skipped
	Gone    = record.Gone
)

// An address that is new, or due for a check, needs no intent.
const (
	IntentRenderAgain = record.IntentRenderAgain // from the server's bytes that are held
	IntentRepair      = record.IntentRepair      // fetch only what the held copy lacks or has lost
	IntentAsked       = record.IntentAsked       // by the person, whatever the scope and built-in rules say
	IntentRetry       = record.IntentRetry       // it went wrong before. As Job.Only, it takes in repairs and what was asked for
)

// NoScripts is for files too.
const (
	NoScripts       = record.NoScripts
	InBrowser       = record.InBrowser
	BrowserSkipped  = record.BrowserSkipped // its scripts were seen to add nothing
	BrowserDeclined = record.BrowserDeclined
	BrowserFailed   = record.BrowserFailed // missing, or it could not finish the page
)

// From the least difference to the greatest.
const (
	RevisionFurniture = record.RevisionFurniture // its title, main text, pictures and files are the same
	RevisionEdit      = record.RevisionEdit
	RevisionRewrite   = record.RevisionRewrite // much of its text is gone, or most is replaced
	RevisionUnlike    = record.RevisionUnlike  // nothing is left of it, furniture and links included
)

// A listing leads to content, and a tool does something.
const (
	KindContent = record.KindContent
	KindListing = record.KindListing
	KindTool    = record.KindTool
)
