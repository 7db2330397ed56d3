// Package task is all that passes between the plan of a crawl and its visits.
package task

import (
	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
)

// A Task is one address to ask for. Its Intent says why, and is never empty.
type Task struct {
	record.Address
	// Target is the address as the link or redirect wrote it, with a hash route if it has one.
	Target string
	// First is the address whose redirects led here, and Redirects how many they were.
	First     string
	Redirects int
	// IsStart is set for the site's start address, and for wherever it leads.
	IsStart bool
	// HeldKey names the copy that a reply is to be compared with, if there is one.
	HeldKey string
	// LastTry is set at the end of a run, for what failed earlier in it.
	LastTry bool
}

// MostRedirects is how many an address may go through by default.
const MostRedirects = 10

// Earlier is what a run starts from.
type Earlier struct {
	Keys       []string // of what is held
	HasRepeats bool     // some addresses were left out for repeating others
	Witness    string   // a page of the site's that worked when it was last asked for, or ""
}

// A Result is what came of a task. Without a Capture, the held copy still stands.
type Result struct {
	Task     Task
	Status   int
	FinalURL string

	Forward *Forward
	Failure *reason.Reason
	NoReply bool       // the failure is the host's, and says nothing of the address
	Refused scope.Rule // for the type that the reply turned out to have

	Capture  *record.Capture
	HeldBack *record.HeldBack
	Links    []scope.Link
	Front    *platform.Page // set for the page that the start leads to
	Content  *endless.Content
	// Unsure says that the copy may lack what its scripts build, so that its being like another page proves nothing.
	Unsure bool
	// Likeness is the new capture's or, with a Forward, the held copy's.
	Likeness Likeness

	// Skipped names the scripts that the copy went without, on evidence.
	Skipped evidence.Scripts
	Doubts  Doubts
	// WorthRendering says that the browser could not finish the page, and might on another try.
	WorthRendering bool
}

// A Likeness is enough of a page to know it again at another address.
type Likeness struct {
	Digest string
	Sketch profile.Sketch
	IsFile bool
}

// Doubts are what a page has shown to be wrong with other pages' copies.
type Doubts struct {
	Disproved evidence.Scripts // they do matter, after pages were saved without them
	Suspects  []string         // the keys of pages that earlier runs saved without this page's scripts
}

// A Forward is a reply's way of saying that the content is elsewhere: by HTTP, a refresh tag or a script.
type Forward struct {
	To        string
	Place     string // the fragment, such as a post in a thread
	SetCookie bool
	Refusal   *reason.Reason // why that address is never asked for, or nil
	// IsWorse, set if the address has a copy, reports whether a reader would lose by having another in its place.
	IsWorse func(*record.Capture) bool
}

// Paused is the error of a run that stopped early and can be carried on.
type Paused struct {
	Reason *reason.Reason
}

func (p *Paused) Error() string { return p.Reason.Error() }

func (p *Paused) Unwrap() error { return p.Reason }
