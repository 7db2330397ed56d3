package layout

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const monthNames = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"

// writtenDates match a date anywhere in a line, which the libraries that parse dates don't.
var writtenDates = sync.OnceValue(func() []*regexp.Regexp {
	const month, day, year = `(?P<m>` + monthNames + `)[a-z]*\.?`, `(?P<d>\d\d?)(?:st|nd|rd|th|\.)?`, `(?P<y>(?:19|20)\d\d)`
	var patterns []*regexp.Regexp
	for _, pattern := range []string{
		year + ` ?[-/.年년] ?(?P<m>\d\d?) ?[-/.月월] ?(?P<d>\d\d?)`,
		month + ` ` + day + `,? ` + year,
		day + `(?: of)?[ -]` + month + `,?[ -]` + year,
		`(?P<d>\d\d?)\.(?P<m>\d\d?)\.` + year,
		// 3/4/2020 is two dates, so it is read as none.
		`(?P<d>1[3-9]|[23]\d)[-/](?P<m>\d\d?)[-/]` + year,
		`(?P<m>\d\d?)[-/](?P<d>1[3-9]|[23]\d)[-/]` + year,
	} {
		patterns = append(patterns, regexp.MustCompile(`(?i)\b`+pattern))
	}
	return patterns
})

// ParseDate reads a time stamp, or else the first date in a short text. What names no zone is taken as UTC.
// It gives the zero time for anything else.
func ParseDate(text string) time.Time {
	const longest = 200
	if text = Squeeze(text); len(text) > longest || !strings.ContainsAny(text, "12") {
		return time.Time{}
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil && t.Year() >= 1000 {
			return t
		}
	}
	if stamp, err := strconv.ParseInt(text, 10, 64); err == nil && (len(text) == 10 || len(text) == 13) {
		if len(text) == 13 {
			stamp /= 1000
		}
		return time.Unix(stamp, 0).UTC()
	}
	for _, pattern := range writtenDates() {
		if match := pattern.FindStringSubmatch(text); match != nil {
			number := func(name string) int {
				written := match[pattern.SubexpIndex(name)]
				if n, err := strconv.Atoi(written); err == nil {
					return n
				}
				return strings.Index(monthNames, strings.ToLower(written))/len("jan|") + 1
			}
			t := time.Date(number("y"), time.Month(number("m")), number("d"), 0, 0, 0, 0, time.UTC)
			if t.Day() == number("d") && int(t.Month()) == number("m") {
				return t
			}
		}
	}
	return time.Time{}
}
