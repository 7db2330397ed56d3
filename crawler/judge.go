package crawler

import (
	"sitekeep/crawler/internal/visit"
	"sitekeep/crawler/reason"
)

// Judge compares a capture that came from elsewhere, such as an import, with the held one, as a visit would.
// It sets next's Revision, and returns why next is to be held back, or nil. The content of both is in store.
func (c *Crawler) Judge(store StreamStore, held, next *Capture) *reason.Reason {
	return visit.Judge(&visit.Config{Store: store, Extractor: c.config.Extractor}, held, next)
}
