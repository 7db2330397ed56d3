package record

import (
	"net/http"

	"sitekeep/crawler/reason"
)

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

// A Revision is how a capture differs from the one that it follows. It is empty for an address's first.
type Revision string

// From the least difference to the greatest.
const (
	RevisionFurniture Revision = "furniture" // its title, main text, pictures and files are the same
	RevisionEdit      Revision = "edit"
	RevisionRewrite   Revision = "rewrite" // much of its text is gone, or most is replaced
	RevisionUnlike    Revision = "unlike"  // nothing is left of it, furniture and links included
)

// A Kind is what a page is for. It is empty for a file, and where it is not known.
type Kind string

// A listing leads to content, and a tool does something.
const (
	KindContent Kind = "content"
	KindListing Kind = "listing"
	KindTool    Kind = "tool"
)

// PageType is the media type of every stored page.
const PageType = "text/html"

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

	Kind          Kind
	ContentDigest string // equal for pages whose title, main text, pictures and files are equal
	Revision      Revision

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
