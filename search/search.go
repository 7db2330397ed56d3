// Package search keeps a full-text index of saved pages, and answers what people type into a search box.
// The index is derived: its owner feeds it numbered changes, and may throw it away at any time.
package search

import (
	"cmp"
	"context"
	"strings"
	"time"

	"sitekeep/search/internal/rank"
	"sitekeep/search/internal/store"
)

// A Document is one saved page or file.
type Document struct {
	ID      int64  // positive, and unique in the library; applying it again replaces the document
	Site    string // the id of its site
	URL     string // its original address
	Type    string // its media type, with or without parameters
	Content []byte // UTF-8 for HTML and text; nil removes the document
	Kind    string // "content", "listing" or "tool"; if empty, it is guessed from the page
}

// A Query is what a person typed, and where to look.
type Query struct {
	Text   string
	Sites  []string // only these site ids; nil is every site
	Limit  int      // default 10, at most 200
	Offset int      // at most 2,000
	Typing bool     // the last word may be unfinished
	Sort   string   // "newest" or "oldest", by a page's date; by default the best come first
}

// Results are one page of the answer to a Query.
type Results struct {
	Total     int            `json:"total"`     // matching pages
	Estimated bool           `json:"estimated"` // a phrase is so common that Total and BySite come from a sample
	Hits      []Hit          `json:"hits"`
	BySite    map[string]int `json:"bySite"`    // matching pages by site id
	Corrected string         `json:"corrected"` // what was searched for instead, if nothing matched as typed

	// Authors and Tags are the commonest among the pages that have the words, and Dated says whether any of those has a date.
	Authors []Choice `json:"authors,omitempty"`
	Tags    []Choice `json:"tags,omitempty"`
	Dated   bool     `json:"dated,omitempty"`
}

// A Choice is an author or a tag that a query could be narrowed to.
type Choice = rank.Choice

// A Hit is the best section of one matching page.
type Hit struct {
	ID      int64    `json:"id"`
	Site    string   `json:"site"`
	URL     string   `json:"url"` // with the section's #fragment
	Title   string   `json:"title"`
	Section string   `json:"section"` // its heading; empty at the top of a page
	Snippet string   `json:"snippet"` // plain text
	Marks   [][2]int `json:"marks"`   // the matches in Snippet, as UTF-16 offsets
	Terms   []string `json:"terms"`   // the matches as the page writes them, to highlight there

	Author    string   `json:"author,omitempty"`    // of the post that matches, or else of the page
	Published string   `json:"published,omitempty"` // its day, as 2006-01-02
	Tags      []string `json:"tags,omitempty"`
}

const (
	defaultLimit  = 10
	largestLimit  = 200
	largestOffset = 2000
)

// Search answers a query from what has been applied so far. No text is an error: at worst it has no hits.
func (x *Index) Search(ctx context.Context, q Query) (Results, error) {
	request := rank.Request{
		Text: q.Text, Sites: q.Sites, Typing: q.Typing, Order: rank.Order(q.Sort),
		Offset: max(q.Offset, 0), Limit: min(cmp.Or(max(q.Limit, 0), defaultLimit), largestLimit),
	}
	if request.Offset > largestOffset {
		request.Offset, request.Limit = 1, 0
	}
	var answer rank.Answer
	err := x.use(func(s *store.Store) error {
		return s.Read(ctx, func(view *store.View) error {
			answer = rank.Search(ctx, view, request)
			return nil
		})
	})
	if err != nil {
		return Results{}, err
	}
	results := Results{Hits: []Hit{}, BySite: map[string]int{}, Estimated: answer.Estimated, Corrected: answer.Corrected}
	if len(answer.BySite) > 0 {
		results.Authors, results.Tags, results.Dated = answer.Authors, answer.Tags, answer.Dated
	}
	for site, count := range answer.BySite {
		results.BySite[site] = count
		results.Total += count
	}
	for _, hit := range answer.Hits {
		results.Hits = append(results.Hits, present(hit))
	}
	return results, nil
}

func present(hit rank.Hit) Hit {
	address := hit.Address
	// An address that has a fragment already is a hash route, which another would spoil.
	if hit.Fragment != "" && !strings.Contains(address, "#") {
		address += "#" + hit.Fragment
	}
	// Cloning lets go of the page's whole text.
	shown := Hit{
		ID: hit.Page.ID, Site: hit.Page.Site, URL: address,
		Title: strings.Clone(hit.Title), Section: strings.Clone(hit.Section), Snippet: strings.Clone(hit.Text),
		Marks: append([][2]int{}, hit.Marks...), Terms: append([]string{}, hit.Terms...),
	}
	if hit.Page.IsExtra {
		return shown
	}
	if shown.Author = hit.Credit.Author; hit.Credit.Time != 0 {
		shown.Published = time.Unix(hit.Credit.Time, 0).UTC().Format(time.DateOnly)
	}
	if hit.About != nil {
		shown.Tags = hit.About.Tags
	}
	return shown
}
