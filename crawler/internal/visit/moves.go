package visit

import (
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/record"
)

// worseThan is accept's test for a copy whose address now redirects. It goes by what is stored,
// since another visit, or an earlier run, may have made the copy at the other end.
func (c *Config) worseThan(held *record.Capture) func(*record.Capture) bool {
	return func(next *record.Capture) bool {
		if next.Hash == held.Hash && len(held.Resources) == 0 {
			return false
		}
		if held.Type != record.PageType || next.Type != record.PageType {
			_, loss := acceptor{config: c}.compareFiles(held, next)
			return loss != nil
		}
		before, after := c.profileOf(held), c.profileOf(next)
		if before == nil || after == nil {
			return before != nil
		}
		sent, err := c.Store.Get(next.OriginalHash)
		endsEarly := err == nil && acceptor{config: c}.endsEarly(&draft{held: held, reply: &gate.Response{Body: sent}})
		return profile.Compare(before, after).Loss(profile.Signs{EndsEarly: endsEarly}) != nil
	}
}
