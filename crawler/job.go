package crawler

import (
	"time"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
)

// A Job is one run over one site.
type Job struct {
	Start   string // an absolute http or https address
	Options Options
	Store   Store

	Browser  string   // the browser to run; by default one is looked for
	Proxy    string   // an HTTP or SOCKS5 proxy for every request; by default the system's settings decide
	Session  *Session // nil unless signed in
	Refresh  bool     // send no conditional requests
	Discover bool     // read sitemaps in this run
	Only     Intent   // visit only the addresses that are queued with this intent, and leave the rest queued

	// HeldBytes is the size of what earlier runs saved, with resources. By default only their captures count.
	HeldBytes int64
	// Confinement is for a crawl made on behalf of someone else.
	Confinement Confinement
	// Progress is called after each commit and when a wait begins, never twice at once.
	Progress func(Progress)
	// Renewed is called as the run ends, if the site has set new cookies, with the session to use from then on.
	Renewed func(*Session)
}

// A Confinement tightens what a job may do. The zero value tightens nothing.
type Confinement struct {
	PublicOnly bool     // refuse private and loopback addresses, the start's too
	AllowHosts []string // host:port pairs that PublicOnly lets through
	PagesOnly  bool     // fetch HTML alone, on the start's own host: linked files are Skipped, and manifests are empty

	PageBytes   int64         // 32 MB by default
	PageTimeout time.Duration // for each try
	Redirects   int           // 10 by default
	Tries       int           // 3 by default
}

// Progress counts a site's addresses, those of earlier runs too. Only what is committed counts as Saved.
type Progress struct {
	Saved, Failed, Skipped, Queued int

	Bytes   int64          // of pages, files and their resources
	Current string         // the address last finished
	Waiting *reason.Reason // why nothing is being asked for just now, or nil

	Download *Download // nil unless a large file is on its way
}

// A Download is how far the large files in hand have got, all together.
type Download = record.Transfer

// Paused is the error of a run that stopped early and can be carried on.
type Paused = task.Paused
