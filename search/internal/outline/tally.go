package outline

import (
	"bytes"
	"hash/maphash"
	"math/bits"
)

// A tally gathers the uses of a document's terms. It is a hash table without pointers or a string
// for each term: with a map, counting words costs half as much as parsing the page.
type tally struct {
	seed  maphash.Seed
	slots []int32 // a term's number plus 1, at or after the slot that its hash names
	text  []byte  // the terms, end to end
	ends  []int32 // term i is text[ends[i]:ends[i+1]]
	uses  []Use
}

func newTally(terms int) *tally {
	return &tally{
		seed: maphash.MakeSeed(), slots: make([]int32, 2<<bits.Len(uint(terms))),
		text: make([]byte, 0, 8*terms), ends: make([]int32, 1, terms+1), uses: make([]Use, 0, terms),
	}
}

// add returns the term's number.
func (t *tally) add(term []byte, use Use) int {
	slot := t.slotOf(term)
	if i := int(*slot) - 1; i >= 0 {
		t.uses[i] = t.uses[i].With(use)
		return i
	}
	t.text = append(t.text, term...)
	t.ends, t.uses = append(t.ends, int32(len(t.text))), append(t.uses, use)
	*slot = int32(len(t.uses))
	if 2*len(t.uses) >= len(t.slots) {
		t.slots = make([]int32, 4*len(t.slots))
		for i := range t.uses {
			*t.slotOf(t.term(i)) = int32(i + 1)
		}
	}
	return len(t.uses) - 1
}

func (t *tally) slotOf(term []byte) *int32 {
	for at := maphash.Bytes(t.seed, term); ; at++ {
		if slot := &t.slots[at&uint64(len(t.slots)-1)]; *slot == 0 || bytes.Equal(t.term(int(*slot)-1), term) {
			return slot
		}
	}
}

func (t *tally) term(i int) []byte { return t.text[t.ends[i]:t.ends[i+1]] }

func (t *tally) terms() []string {
	text, terms := string(t.text), make([]string, len(t.uses))
	for i := range terms {
		terms[i] = text[t.ends[i]:t.ends[i+1]]
	}
	return terms
}
