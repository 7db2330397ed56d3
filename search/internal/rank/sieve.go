package rank

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// A sieve passes over most lines of English without cutting them into words, which costs five times as much.
type sieve struct {
	runs  [][][]byte // a line may match only if it has every root of some run
	lower []byte
}

// add takes the start that all of a word's forms share as its root.
func (s *sieve) add(w *word, joined bool) {
	root := w.term
	for form := range w.forms {
		for !strings.HasPrefix(form, root) {
			root = root[:len(root)-1]
		}
	}
	if !joined {
		s.runs = append(s.runs, nil)
	}
	s.runs[len(s.runs)-1] = append(s.runs[len(s.runs)-1], []byte(root))
}

func (s *sieve) passes(line string) bool {
	s.lower = append(s.lower[:0], line...)
	for i, c := range s.lower {
		if c-'A' < 26 {
			s.lower[i] = c | 0x20
		} else if c > utf8.RuneSelf|0x3f && !strings.HasPrefix(line[i:], "\xe2\x80") {
			return true // only folding can tell, for anything but ASCII and typographers' punctuation
		}
	}
runs:
	for _, run := range s.runs {
		for _, root := range run {
			if !bytes.Contains(s.lower, root) {
				continue runs
			}
		}
		return true
	}
	return false
}
