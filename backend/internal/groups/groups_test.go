package groups

import (
	"fmt"
	"strings"
	"testing"

	"sitekeep/crawler"
)

func TestTheLargestGroupsAreNamedByPatternsThatMatchThem(t *testing.T) {
	for _, c := range []struct {
		front, want string
		shapes      map[string]int
	}{
		{"/wiki/Main", "/wiki/Talk:* 20, /w/index.php 9, do=diff 9", map[string]int{"/wiki/A%d": 40, "/wiki/Talk:A%d": 20, "/w/index.php?do=diff&1=%d": 9}},
		{"/", "/club/calendar/day 95", map[string]int{"/club/calendar/day/%d": 95, "/club/about%d": 4}},
		{"/", "/ann 50, /ann/commit 30, /ann/issues 20, /tag 8", map[string]int{"/ann/commit/%d": 30, "/ann/issues/%d": 20, "/tag/a/%d": 4, "/tag/b/%d": 4}},
		{"/docs", "/docs/%E8%8C%B6 5", map[string]int{"/docs/%%E8%%8C%%B6/%d": 5, "/docs/%d": 30, "/docs/few/%d": 2}},
	} {
		var tally Tally
		var addresses []string
		for shape, count := range c.shapes {
			for n := range count {
				addresses = append(addresses, "https://a.test"+fmt.Sprintf(shape, n))
				tally.Add(addresses[len(addresses)-1])
			}
		}
		var got []string
		for _, group := range tally.Largest("https://a.test" + c.front) {
			matches, count := crawler.Pattern(group.Pattern), 0
			for _, address := range addresses {
				if matches(address) {
					count++
				}
			}
			if count != group.Count {
				t.Errorf("%s matches %d, and counts %d", group.Pattern, count, group.Count)
			}
			got = append(got, fmt.Sprint(group.Pattern, " ", group.Count))
		}
		if want := decode(c.want); strings.Join(got, ", ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
