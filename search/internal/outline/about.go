package outline

import (
	"hash/fnv"
	"sort"
	"time"
)

// About is who wrote a page and its posts, and when.
type About struct {
	Credit
	Tags  []string `json:"tags,omitempty"`
	Posts []Post   `json:"posts,omitempty"` // in the order of their Start
}

// A Credit's Time is in seconds from 1970 by the clock that the page shows, so that its day is the page's. 0 is unknown.
type Credit struct {
	Author string `json:"by,omitempty"`
	Time   int64  `json:"at,omitempty"`
}

// A Post is a stretch of an outline's text, in bytes. It may hold others.
type Post struct {
	Credit
	Start int `json:"from"`
	End   int `json:"to"`
}

func creditOf(author string, published time.Time) Credit {
	if published.IsZero() {
		return Credit{Author: author}
	}
	_, offset := published.Zone()
	return Credit{author, published.Unix() + int64(offset)}
}

// Credits lists the page's own and then each post's.
func (a *About) Credits() []Credit {
	if a == nil {
		return nil
	}
	credits := []Credit{a.Credit}
	for _, post := range a.Posts {
		credits = append(credits, post.Credit)
	}
	return credits
}

// At is the credit for the text at an offset: that of the innermost post there, or else the page's.
func (a *About) At(offset int) Credit {
	if a == nil {
		return Credit{}
	}
	for i := sort.Search(len(a.Posts), func(i int) bool { return a.Posts[i].Start > offset }) - 1; i >= 0; i-- {
		if offset < a.Posts[i].End {
			return a.Posts[i].Credit
		}
	}
	return a.Credit
}

// Opening is the same for the pages of a site that repeat one article, such as those of its comments. It is 0 for a short page.
func (o Outline) Opening(site string) uint64 {
	const length = 200
	digest, size := fnv.New64a(), 0
	_, _ = digest.Write([]byte(site))
	for role, line := range o.Text.Lines() {
		if role == Paragraph {
			_, _ = digest.Write([]byte(line))
			if size += len(line); size >= length {
				return digest.Sum64()
			}
		}
	}
	return 0
}
