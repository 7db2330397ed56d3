package visit

import (
	"slices"

	"sitekeep/crawler/weburl"
)

// anySizeBytes stands in for no limit, so that a reply with no end cannot fill any disk.
const anySizeBytes = 64 << 30

// For is the most bytes that a file may have. It may go by several addresses.
func (l Limits) For(addresses ...string) int64 {
	for _, address := range addresses {
		// The person chose it from a list, in which session ids are blanked.
		isChosen := func(chosen string) bool {
			return chosen == "*" || weburl.Key(weburl.Blank(chosen)) == weburl.Key(weburl.Blank(address))
		}
		if slices.ContainsFunc(l.AnySize, isChosen) {
			return max(l.FileBytes, anySizeBytes)
		}
	}
	return l.FileBytes
}
