package record

import "sitekeep/crawler/reason"

// A Platform is the software that a site runs, and how the reading of its own list of pages went.
type Platform struct {
	Name string `json:"name"`
	Sort string `json:"sort" enum:"wiki,blog,forum,code,manual"`
	// List is where the list begins, once it has been read to its end.
	List string `json:"list,omitempty"`
	// Unlisted is why it was not, if the platform has a list and it was tried.
	Unlisted *reason.Reason `json:"unlisted,omitempty"`
}

// Lists is a set of the lists that name an address.
type Lists uint8

// A platform's list holds its content alone; a sitemap holds whatever the site chose.
const (
	InSitemap Lists = 1 << iota
	InPlatformList
)
