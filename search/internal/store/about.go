package store

import (
	"cmp"
	"math"
	"strings"

	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/outline"
)

// An Author is someone who wrote a page or posts on it. One with no Name stands for the unsigned.
type Author struct {
	Name        string
	First, Last Day // of those with a date; 0 if none has
}

// A Day counts from long before anything was published, so that it is positive. 0 is unknown.
type Day int32

const (
	secondsADay = 24 * 60 * 60
	daysTo1970  = 400_000
	dayBits     = 24
)

// DayOf takes an outline.Credit's Time.
func DayOf(seconds int64) Day {
	if seconds == 0 {
		return 0
	}
	return Day(min(max((seconds+daysTo1970*secondsADay)/secondsADay, 1), 1<<dayBits-1))
}

func (f *frequencies) addAbout(about *outline.About) {
	if about == nil {
		return
	}
	if about.Time != 0 {
		f.add(string(timeFact), int(about.Time+daysTo1970*secondsADay))
	}
	for _, tag := range about.Tags {
		f.add(string(tagFact)+tag, 1)
	}
	authors := map[string]Author{}
	for _, credit := range about.Credits() {
		for name := range strings.SplitSeq(credit.Author, layout.AuthorSeparator) {
			a := authors[name]
			if day := DayOf(credit.Time); day != 0 {
				a.First, a.Last = min(cmp.Or(a.First, math.MaxInt32), day), max(a.Last, day)
			}
			authors[name] = a
		}
	}
	for name, a := range authors {
		f.add(string(authorFact)+name, (int(a.First)<<dayBits|int(a.Last))+1)
	}
}

func (p *Page) readAbout(fact string, number uint64) {
	switch fact[0] {
	case timeFact:
		p.Time = int64(number) - daysTo1970*secondsADay
	case tagFact:
		p.Tags = append(p.Tags, fact[1:])
	case authorFact:
		p.Authors = append(p.Authors, Author{fact[1:], Day((number - 1) >> dayBits), Day((number - 1) & (1<<dayBits - 1))})
	}
}
