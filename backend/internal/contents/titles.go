package contents

import (
	"cmp"
	"strings"

	"sitekeep/crawler/weburl"
)

func titleSeparators() []string {
	return []string{" — ", " – ", " - ", " | ", " · ", " :: ", " » ", " • ", " [", "｜"}
}

// entitle leaves of each title what tells it from the others. Where the page's heading is its own and says something else, it is used.
func entitle(pages []*page) {
	titles, headings, endings, openings := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	for _, p := range pages {
		titles[p.Title]++
		headings[p.heading]++
		for _, separator := range titleSeparators() {
			if at := strings.LastIndex(p.Title, separator); at > 0 {
				endings[p.Title[at:]]++
				openings[p.Title[:strings.Index(p.Title, separator)+len(separator)]]++
			}
		}
	}
	most := max(len(pages)/2, 1)
	commonest := func(counts map[string]int) (found string) {
		for text, count := range counts {
			if count > most && (count > counts[found] || count == counts[found] && len(text) > len(found)) {
				found = text
			}
		}
		return found
	}
	ending, opening := commonest(endings), commonest(openings)
	for _, p := range pages {
		p.title = strings.TrimPrefix(strings.TrimSuffix(p.Title, ending), opening)
		if titles[p.Title] > most && len(pages) > 2 {
			p.title = ""
		}
		if p.heading != "" && headings[p.heading] <= most && !strings.Contains(strings.ToLower(p.title), strings.ToLower(p.heading)) {
			p.title = p.heading
		}
		p.title = cmp.Or(strings.Join(strings.Fields(p.title), " "), Readable(lastName(p.URL)), p.Title, weburl.Host(p.URL))
	}
}
