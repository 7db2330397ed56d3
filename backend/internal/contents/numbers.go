package contents

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var sectionNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\pL+\s)?(\d+(?:\.\d+)*)\.\s|^第\s?(\d+)\s?章`)
})

// sortByNumbers puts in order, in the places that they hold, the numbered sections that no chain or menu has ordered.
func (n *nester) sortByNumbers(siblings []*page) {
	var places []int
	var numbered []*page
	numbers := map[*page][]int{}
	for i, p := range siblings {
		match := sectionNumber().FindStringSubmatch(p.title)
		if match == nil || p.isChained || n.menus.listed[p] || n.goesByDate(p) {
			continue
		}
		for part := range strings.SplitSeq(match[1]+match[2], ".") {
			number, _ := strconv.Atoi(part)
			numbers[p] = append(numbers[p], number)
		}
		places, numbered = append(places, i), append(numbered, p)
	}
	slices.SortStableFunc(numbered, func(a, b *page) int { return slices.Compare(numbers[a], numbers[b]) })
	for i, place := range places {
		siblings[place] = numbered[i]
	}
}
