package rank

import (
	"slices"
	"strings"
	"unicode"

	"sitekeep/search/internal/store"
)

const (
	shortestRespelt = 4
	longestRespelt  = 40
	shortestFar     = 9 // the shortest word in which two slips are looked for
)

// nearTerms lists the indexed terms that are one slip away from typed, or failing those two.
func nearTerms(view *store.View, typed string) (near []string) {
	letters := []rune(typed)
	if len(letters) < shortestRespelt || len(letters) > longestRespelt {
		return nil
	}
	for _, term := range slips(letters) {
		if term != typed && sameDigits(term, typed) && view.Has(term) {
			near = append(near, term)
		}
	}
	if len(near) == 0 && len(letters) >= shortestFar {
		for term := range view.Terms(string(letters[:2]), mostTerms) {
			if term != typed && sameDigits(term, typed) && distance(letters, []rune(term)) <= 2 {
				near = append(near, term)
			}
		}
	}
	slices.Sort(near)
	return slices.Compact(near)
}

// sameDigits keeps a correction from turning one model, version or code into another.
func sameDigits(a, b string) bool {
	digits := func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}
	return strings.Map(digits, a) == strings.Map(digits, b)
}

// slips lists what becomes of a word when a letter is dropped, swapped, changed or added.
func slips(word []rune) (all []string) {
	alphabet := []rune("abcdefghijklmnopqrstuvwxyz_")
	if highest := slices.Max(word); highest > unicode.MaxASCII {
		// An alphabet's letters lie together in Unicode.
		for r := highest - 48; r <= highest+48; r++ {
			if unicode.IsLetter(r) && !unicode.IsUpper(r) {
				alphabet = append(alphabet, r)
			}
		}
	}
	for i := 0; i <= len(word); i++ {
		before, from, after := string(word[:i]), string(word[i:]), string(word[min(i+1, len(word)):])
		all = append(all, before+after)
		if i+1 < len(word) {
			all = append(all, before+string(word[i+1])+string(word[i])+string(word[i+2:]))
		}
		for _, letter := range alphabet {
			all = append(all, before+string(letter)+from, before+string(letter)+after)
		}
	}
	return all
}

// likelihood is lower for a wrong or stray letter, which could be any, than for one that is missing, doubled or out of order.
func likelihood(typed, meant string) float64 {
	a, b := []rune(typed), []rune(meant)
	if a[0] != b[0] {
		return 0.4
	}
	slices.Sort(a)
	slices.Sort(b)
	if len(a) < len(b) || slices.Equal(slices.Compact(a), slices.Compact(b)) {
		return 1
	}
	return 0.6
}

// distance counts the letters to drop, add, change or swap to make b of a. Past 2 it is only rough.
func distance(a, b []rune) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > 2 {
		return gap
	}
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range b {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
