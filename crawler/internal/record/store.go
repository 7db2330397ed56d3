// Package record is what a crawl writes down, and the store that keeps it. Package crawler exports its types.
package record

import (
	"context"
	"io"
	"iter"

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

// A StreamStore is a Store that takes and gives large files without holding them in memory.
type StreamStore interface {
	Store
	// PutStream is Put for content that is read to its end.
	PutStream(content io.Reader, mediaType string) (hash string, size int64, err error)
	// Open is Get for content that is read bit by bit.
	Open(hash string) (io.ReadCloser, error)
}

// A Change is one step of a crawl, recorded whole.
type Change struct {
	// Found are addresses met. One already recorded keeps its row and takes only a new LastmodRaw, and more of Listed.
	Found []Address
	// Visited replace the outcome of their rows, and add those that are missing.
	// A row that holds a capture keeps it whatever the outcome.
	Visited []Address
	// Capture, if any, is the new content of the last address in Visited.
	Capture *Capture
	// HeldBack, if any, is new content of that address which is worse than what is held, and must not replace it.
	HeldBack *HeldBack
	// Discovery is set when the reading of sitemaps has got further.
	Discovery *Discovery
	// Platform is set when the start page has been read, with no Name if no recipe fits, and again when its list has.
	Platform *Platform
}

// A HeldBack is a capture that waits for the person's word, and what would be lost by taking it.
type HeldBack struct {
	Capture *Capture
	Reason  *reason.Reason
}
