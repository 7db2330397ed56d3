package record

import "time"

// A Discovery says which sitemaps were examined, and why the reading stopped.
type Discovery struct {
	// Complete is false when a budget stopped it or a named sitemap could not be read.
	// It says nothing of pages that no sitemap lists.
	Complete       bool              `json:"complete"`
	StoppedBecause *string           `json:"stoppedBecause"`
	Counts         map[string]int    `json:"counts"` // entries by outcome
	Rules          map[string]int    `json:"rules"`  // entries by the rule that admitted or refused them
	Documents      []SitemapDocument `json:"documents"`
}

// A SitemapDocument is a sitemap, index or feed that was asked for, or that a budget left unread.
type SitemapDocument struct {
	URL         string     `json:"url"`
	FinalURL    *string    `json:"finalUrl"`
	FoundVia    string     `json:"foundVia" enum:"option,robots,default,index"`
	Kind        *string    `json:"kind"` // urlset, index, feed or text
	Outcome     string     `json:"outcome" enum:"read,not_found,fetch_failed,unparsable,too_large,over_budget"`
	Detail      *string    `json:"detail"`
	RetrievedAt *time.Time `json:"retrievedAt"`
	LastmodRaw  *string    `json:"lastmodRaw"` // as the index that lists it says
}

// A SitemapEntry is an address that a sitemap lists, admitted or not.
type SitemapEntry struct {
	Raw          string    `json:"raw"` // after XML decoding and trimming, otherwise untouched
	URL          *string   `json:"url"`
	Kind         string    `json:"kind"` // page or sitemap
	FoundIn      string    `json:"foundIn"`
	Outcome      string    `json:"outcome"`
	Rule         *string   `json:"rule"`
	LastmodRaw   *string   `json:"lastmodRaw"`
	DiscoveredAt time.Time `json:"discoveredAt"`
}
