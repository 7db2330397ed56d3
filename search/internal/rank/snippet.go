package rank

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"sitekeep/search/internal/outline"
)

const (
	snippetSize = 240 // bytes
	leadIn      = 60  // before the first match
	mostMarked  = 20
)

// A Snippet is a few lines of a section around its best match.
type Snippet struct {
	Text  string
	Marks [][2]int // in UTF-16 units
	Terms []string // each distinct marked text, and those of the heading
}

func (r *reader) snippet(section outline.Text) Snippet {
	var lines []string
	var snippet Snippet
	best, bestWorth, from := 0, 0.0, 0
	for role, line := range section.Lines() {
		if role == outline.Heading {
			snippet.addTerms(line, r.spans(line))
		}
		if role == outline.Heading || !role.IsProse() && role != outline.Links && (role != outline.Furniture || !r.inFurniture) {
			continue
		}
		if matches := r.matcher.find(line); len(matches) > 0 {
			m := r.sumUp(line, matches)
			worth := r.cover(m.coverage) + 0.5*float64(min(m.sequences, 1))
			if role == outline.Links {
				worth /= 4
			}
			if worth > bestWorth {
				first, _ := narrowest(matches, m.any)
				best, bestWorth, from = len(lines), worth, matches[first].start
			}
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return snippet
	}
	snippet.Text = excerpt(lines[best:], from)
	for _, span := range r.spans(snippet.Text) {
		start := utf16Length(snippet.Text[:span[0]])
		snippet.Marks = append(snippet.Marks, [2]int{start, start + utf16Length(snippet.Text[span[0]:span[1]])})
		snippet.addTerms(snippet.Text, [][2]int{span})
	}
	return snippet
}

// excerpt starts a little before an offset in the first line, and runs on into the next lines.
func excerpt(lines []string, from int) string {
	text, opening := lines[0], ""
	if from > leadIn*3/2 {
		start := len(outline.Shorten(text, from-leadIn))
		if space := strings.IndexByte(text[start:from], ' '); space >= 0 && space < leadIn/2 {
			start += space + 1
		}
		text, opening = text[start:], "…"
	}
	for _, line := range lines[1:] {
		if len(text) > snippetSize {
			break
		}
		text += " " + outline.Shorten(line, snippetSize+utf8.UTFMax)
	}
	if len(text) <= snippetSize {
		return opening + text
	}
	text = outline.Shorten(text, snippetSize)
	if space := strings.LastIndexByte(text, ' '); space > snippetSize-leadIn/2 {
		text = text[:space]
	}
	return opening + text + "…"
}

// spans locates the matches in text, making one of a phrase or a dotted name.
func (r *reader) spans(text string) (spans [][2]int) {
	matches := r.matcher.find(text)
	for i, m := range matches {
		if i > 0 && matches[i-1].position+1 == m.position && matches[i-1].any<<1&m.any != 0 &&
			(m.any&r.matcher.joined != 0 || !strings.Contains(text[matches[i-1].end:m.start], " ")) {
			spans[len(spans)-1][1] = m.end
		} else {
			spans = append(spans, [2]int{m.start, m.end})
		}
	}
	return spans
}

func (s *Snippet) addTerms(text string, spans [][2]int) {
	for _, span := range spans {
		if term := text[span[0]:span[1]]; len(s.Terms) < mostMarked && !slices.Contains(s.Terms, term) {
			s.Terms = append(s.Terms, strings.Clone(term))
		}
	}
}

func utf16Length(text string) (length int) {
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}
