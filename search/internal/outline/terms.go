package outline

import (
	"unicode/utf8"

	"sitekeep/search/internal/words"
)

// A Use is how one document uses one term: how often, where, and before which words.
// It takes the place of a list of positions, at a fraction of the size.
type Use uint32

// The places where a term may be used.
const (
	InContent Use = 1 << (5 + iota) // anywhere but in the furniture
	InTerm                          // stressed, or at the start of a row
	InHeading                       // in a heading, a defined term or their ids
	InTitle                         // in the title or the address

	countMask     Use = InContent - 1
	firstFollower     = 9
	followerBits      = 18
)

// Count is how often the term is in the document's prose, up to 31.
func (u Use) Count() int { return int(u & countMask) }

// IsWhole reports whether the term is known to be a word of its own here, and not just part of an identifier.
func (u Use) IsWhole() bool { return u&(1<<(firstFollower+followerBits)-InTerm) != 0 }

// With is the use of two terms taken as one.
func (u Use) With(other Use) Use {
	return (u|other)&^countMask | min(u&countMask+other&countMask, countMask)
}

// Before is the bit that a term's Use has if next ever follows it. Other words share the bit.
func Before(next []byte) Use {
	hash := uint32(2166136261)
	for _, c := range next {
		hash = (hash ^ uint32(c)) * 16777619
	}
	return 1 << (firstFollower + (hash>>8)%followerBits)
}

// Initial is the term that stands for every word with this first letter, since there are too many to look up one by one.
func Initial(letter string) string { return letter + initialSign }

const initialSign = "*"

// Terms is what a document is indexed under.
type Terms struct {
	Terms  []string // they share memory, so clone one to keep it
	Uses   []Use    // of each term
	Length int      // in words of prose
}

// Terms lists the outline's words, the parts of its identifiers, and their initials.
func (o Outline) Terms() Terms {
	t, length := newTally(min(len(o.Text)/16, 4096)), 0
	var s words.Scanner
	for role, line := range o.Text.Lines() {
		if role == Section {
			continue
		}
		use, previous := useIn(role), -1
		for s.Reset(line); s.Next(); {
			if previous >= 0 {
				t.uses[previous] |= Before(s.Term)
			}
			previous = t.add(s.Term, use)
			length += use.Count()
			if s.Compound {
				for part := range s.Parts {
					t.add(part, use&InContent|use&countMask)
				}
			}
		}
	}
	var initial []byte
	for i := range len(t.uses) {
		term := t.term(i)
		if _, size := utf8.DecodeRune(term); size < 3 || size < len(term) {
			initial = append(append(initial[:0], term[:size]...), initialSign...)
			t.add(initial, t.uses[i]&(1<<firstFollower-1))
		}
	}
	return Terms{Terms: t.terms(), Uses: t.uses, Length: length}
}

func useIn(role Role) Use {
	switch role {
	case Title, Address:
		return InContent | InTitle
	case Heading, Definition:
		return InContent | InHeading | 1
	case Name:
		return InContent | InHeading
	case Key:
		return InContent | InTerm | 1
	case Stressed:
		return InContent | InTerm
	case Paragraph, Code:
		return InContent | 1
	case Links:
		return InContent
	}
	return 0
}
