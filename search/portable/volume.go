package portable

import (
	"encoding/base64"
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strings"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/words"
)

// A volume is the postings of a run of pages.
type volume struct {
	terms map[string]*postings
	size  int // in memory, roughly
}

type postings struct {
	list    []byte // varints: for each page, its distance from the one before, and its outline.Use
	last    int
	stemmer words.Stemmer // of the first page that has the term
}

func (v *volume) add(page int, terms outline.Terms, stemmer words.Stemmer) {
	const overhead = 120
	if v.terms == nil {
		v.terms = map[string]*postings{}
	}
	for i, term := range terms.Terms {
		p := v.terms[term]
		if p == nil {
			p = &postings{stemmer: stemmer}
			v.terms[strings.Clone(term)] = p
			v.size += overhead
		}
		before := len(p.list)
		p.list = binary.AppendUvarint(binary.AppendUvarint(p.list, uint64(page-p.last)), uint64(terms.Uses[i]))
		p.last = page
		v.size += len(p.list) - before
	}
}

// shards yields runs of rows in the order of their terms, each with its first term. A row is a term,
// its stem if that differs, and its postings. Carrying the stems spares the page sixteen stemmers.
func (v *volume) shards() iter.Seq2[string, [][3]string] {
	return func(yield func(string, [][3]string) bool) {
		var rows [][3]string
		size := 0
		for i, term := range slices.Sorted(maps.Keys(v.terms)) {
			p := v.terms[term]
			row := [3]string{term, p.stemmer.Stem(term), base64.RawStdEncoding.EncodeToString(p.list)}
			if row[1] == term {
				row[1] = ""
			}
			rows, size = append(rows, row), size+len(row[0])+len(row[1])+len(row[2])+len(`["","",""],`)
			if size >= termShardSize || i == len(v.terms)-1 {
				if !yield(rows[0][0], rows) {
					return
				}
				rows, size = nil, 0
			}
		}
	}
}
