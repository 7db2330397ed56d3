package crawler

import (
	"context"
	"iter"
	"net/http"
	"time"

	"sitekeep/crawler/reason"
)

// A Store keeps one site's crawl. It is safe for concurrent use.
type Store interface {
	// Known lists every address recorded so far, in the order first recorded.
	Known(ctx context.Context) iter.Seq2[Address, error]
	// Previous returns the copy held of an address, or nil.
	Previous(ctx context.Context, key string) (*Capture, error)
	// Put keeps content and returns its SHA-256 in hex. It is durable once a Commit that names it returns.
	Put(content []byte, mediaType string) (hash string, err error)
	// Get returns content that Put kept.
	Get(hash string) ([]byte, error)
	// Commit records changes in order, all or none.
	Commit(ctx context.Context, changes []Change) error
}

// A Change is one step of a crawl, recorded whole.
type Change struct {
	// Found are addresses met. One already recorded keeps its row and takes only a new LastmodRaw.
	Found []Address
	// Visited replace the outcome of their rows, and add those that are missing.
	// A row that holds a capture keeps it whatever the outcome.
	Visited []Address
	// Capture, if any, is the new content of the last address in Visited.
	Capture *Capture
	// Discovery is set when the reading of sitemaps has got further.
	Discovery *Discovery
}

// An Outcome is what became of an address.
type Outcome string

// Gone is for an address that was saved and now answers 404 or 410.
const (
	Queued  Outcome = "queued"
	Saved   Outcome = "saved"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
	Gone    Outcome = "gone"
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
	Forced       bool // the person asked for it, whatever the scope and built-in rules say

	Outcome    Outcome
	Reason     *reason.Reason
	Status     int
	FinalURL   string
	SameAs     string // key of the address that holds its content, after a redirect or a merge
	ObservedAt time.Time

	// Held and HeldBytes are set by Known: whether the store has a capture of it, and its size.
	Held      bool
	HeldBytes int64
}

// A Rendering says how a page's copy was made.
type Rendering string

// NoScripts is for files too.
const (
	NoScripts       Rendering = "no_scripts"
	InBrowser       Rendering = "browser"
	BrowserSkipped  Rendering = "browser_skipped" // its scripts were seen to add nothing
	BrowserDeclined Rendering = "browser_declined"
	BrowserFailed   Rendering = "browser_failed" // missing, or it could not finish the page
)

// A Capture is one copy of a page or linked file.
type Capture struct {
	URL      string // where it ended up
	Type     string // media type without parameters; "text/html" for every page
	Hash     string // of the stripped page, with absolute addresses, or of the file
	Size     int64
	Filename string // from Content-Disposition

	Title      string
	TextDigest string // equal for pages whose visible text is equal
	Canonical  string
	RobotsMeta string // nofollow and the like: recorded, not obeyed
	Rendering  Rendering
	Warnings   []*reason.Reason

	// Resources is the manifest: all that the page shows, through imports and frames too.
	Resources []Resource
	// Loaded is the scripts and data that built the page. Their content is not kept.
	Loaded []Resource

	// OriginalHash names the server's own bytes, and Header is its header without cookies.
	OriginalHash string
	Header       http.Header
}

// A Resource is one entry of a manifest. Its content is stripped, with absolute addresses.
type Resource struct {
	URL     string // as the page names it, without a fragment
	Type    string
	Hash    string // empty when Missing
	Size    int64
	Missing *reason.Reason

	ETag, LastModified string
}
