package manifest

import (
	"slices"

	"sitekeep/crawler/reason"
)

// The kinds of Lack.
const (
	Failed   = "failed"   // an address that could not be saved
	Warning  = "warning"  // a page that may be incomplete
	Resource = "resource" // something that a page would show
)

// A Lack is something that went wrong in the copy that was exported.
type Lack struct {
	Kind   string         `json:"kind"`
	URL    string         `json:"url"`
	Page   string         `json:"page,omitempty"` // one that links to it or shows it
	Reason *reason.Reason `json:"reason"`
}

// Shareable returns a reason if its values are about the site alone. Others may name a computer's folders or its proxy.
func Shareable(why *reason.Reason) *reason.Reason {
	if why == nil || why.Code == reason.ProxyFailed {
		return reason.NotInImport.With()
	}
	const longest = 255 // a host's name
	for name, value := range why.Args {
		if !slices.Contains([]string{"host", "status", "limit", "size"}, name) || len(value) > longest {
			return reason.NotInImport.With()
		}
	}
	return why
}
