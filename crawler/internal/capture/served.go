package capture

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Lengths in bytes. A long page is sampled more thinly.
const (
	sampleLength = 24
	leastStride  = 64
	mostSamples  = 2000
)

// A summary lets the agent see that a page still has what the server sent, without parsing that again.
type summary struct {
	Counts  map[string]int `json:"counts"`  // of rows, items and links
	Samples []string       `json:"samples"` // of the text, evenly spaced and in order
}

func summarize(markup string) summary {
	s := summary{Counts: map[string]int{}, Samples: []string{}}
	stride := max(leastStride, len(markup)/mostSamples+1)
	due, unread := 0, 0
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return s
		case html.TextToken:
			if unread == 0 {
				due = s.sample(bytes.TrimSpace(tokens.Text()), due, stride)
			}
		case html.StartTagToken, html.EndTagToken:
			name, _ := tokens.TagName()
			switch tag := atom.Lookup(name); {
			case isUnread(tag) && kind == html.StartTagToken:
				unread++
			case isUnread(tag):
				unread = max(0, unread-1)
			case kind == html.StartTagToken && unread == 0 && (tag == atom.Tr || tag == atom.Li || tag == atom.A):
				s.Counts[tag.String()]++
			}
		default:
		}
	}
}

func isUnread(tag atom.Atom) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Title, atom.Textarea, atom.Iframe, atom.Noframes, atom.Noembed:
		return true
	default:
		return false
	}
}

// sample takes its first from text at due, and returns where in the next text the next one is due.
func (s *summary) sample(text []byte, due, stride int) int {
	if len(text) < sampleLength/2 { // it would be found anywhere
		return due
	}
	for ; due < len(text); due += stride {
		start := max(0, min(due, len(text)-sampleLength))
		end := min(start+sampleLength, len(text))
		for start > 0 && !utf8.RuneStart(text[start]) {
			start--
		}
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end++
		}
		s.Samples = append(s.Samples, string(text[start:end]))
	}
	return due - len(text)
}
