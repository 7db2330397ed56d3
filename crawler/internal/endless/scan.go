package endless

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A word is a run of letters and digits. Every page's text is read through these, so it takes one pass and no memory.
type word struct {
	text string
	hash uint64 // the same in any case

	hasDigit, isUnspaced, beginsPhrase bool
}

// The constants of FNV-1a.
const hashStart, hashPrime = 14695981039346656037, 1099511628211

func scan(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		w, start := word{hash: hashStart}, 0
		for i, r := range text {
			switch {
			case 'a' <= r && r <= 'z':
			case '0' <= r && r <= '9':
				w.hasDigit = true
			case 'A' <= r && r <= 'Z', r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)):
				r, w.isUnspaced = unicode.ToLower(r), w.isUnspaced || isUnspaced(r)
			default:
				if w.hash != hashStart {
					if w.text = text[start:i]; !yield(w) {
						return
					}
					w = word{hash: hashStart}
				}
				w.beginsPhrase = w.beginsPhrase || endsPhrase(r)
				continue
			}
			if w.hash == hashStart {
				start = i
			}
			w.hash = (w.hash ^ uint64(r)) * hashPrime
		}
		if w.text = text[start:]; w.hash != hashStart {
			yield(w)
		}
	}
}

func endsPhrase(r rune) bool {
	return r == ',' || r == ';' || r == '|' || r > unicode.MaxASCII && strings.ContainsRune("·•，、；。", r)
}

// hashOf is a word's hash for any text in lower case.
func hashOf(text string) uint64 {
	hash := uint64(hashStart)
	for _, r := range text {
		hash = (hash ^ uint64(r)) * hashPrime
	}
	return hash
}

func join(hash, next uint64) uint64 { return (hash^hash>>29)*hashPrime + next }
