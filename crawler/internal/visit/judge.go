package visit

import (
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

// Judge is accept for a capture that is stored already, with no reply to go by. It needs only config's Store and Extractor.
func Judge(config *Config, held, next *record.Capture) (loss *reason.Reason) {
	switch {
	case next.Hash == held.Hash && next.Type != record.PageType:
		next.Revision = record.RevisionFurniture
	case next.Type != record.PageType || held.Type != record.PageType:
		next.Revision, loss = acceptor{config: config}.compareFiles(held, next)
	default:
		before, after := config.profileOf(held), config.profileOf(next)
		if after == nil {
			next.Revision = record.RevisionUnlike
			break
		}
		if next.Revision, next.ContentDigest = record.RevisionEdit, after.Digest(); before != nil {
			comparison := profile.Compare(before, after)
			next.Revision, loss = comparison.Revision(), comparison.Loss(profile.Signs{})
		}
	}
	if loss == nil && next.Revision == record.RevisionUnlike {
		return reason.HeldBackUnlike.With()
	}
	return loss
}
