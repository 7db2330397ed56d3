package export

import (
	"strconv"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/weburl"
	"sitekeep/crawler/wording"
)

// words are what Sitekeep's own pages say.
type words struct {
	language, direction                                              string
	allPages, searchCopy, search, startPage, files, contents, others string
	partial, textOnly                                                string
}

func wordsIn(language string) words {
	l := wording.For(language)
	say := func(key string) string { return l.Say(wording.Exports, key, nil) }
	return words{
		language: l.Locale, direction: l.Direction,
		allPages: say("allPages"), searchCopy: say("searchCopy"), search: say("search"), startPage: say("startPage"),
		files: say("files"), contents: say("contents"), others: say("others"), partial: say("partial"), textOnly: say("textOnly"),
	}
}

// summary says what a copy is of.
func (w words) summary(layout *bind.Layout) string {
	return wording.For(w.language).Say(wording.Exports, "summary", wording.Values{
		"address": weburl.Blank(layout.Site.StartURL), "date": savedAt(layout).Format(time.DateOnly), "count": strconv.Itoa(countPages(layout)),
	})
}
