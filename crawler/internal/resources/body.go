package resources

import (
	"io"

	"github.com/dustin/go-humanize"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

// Put stores a reply's body as it came, as a stream if it is large. Its error is a Halt.
func Put(store record.StreamStore, reply *gate.Response, mediaType string) (hash string, err error) {
	if reply.Spilled() {
		hash, _, err = store.PutStream(reply.Reader(), mediaType)
	} else {
		hash, err = store.Put(reply.Body, mediaType)
	}
	return hash, HaltOn(err)
}

// Load brings the whole body into memory, for a reply that has turned out to be markup or styles.
func Load(reply *gate.Response, limit int64) (err error) {
	if !reply.Spilled() {
		return nil
	}
	if reply.Size() > limit {
		return reason.TooLarge.With("limit", humanize.IBytes(uint64(limit)))
	}
	reply.Body, err = io.ReadAll(reply.Reader())
	return err
}
