package store

import (
	"encoding/json"
	"iter"
	"runtime"
	"sort"

	"github.com/blevesearch/bleve/v2/index/scorch"
	segment "github.com/blevesearch/scorch_segment_api/v2"
	"golang.org/x/sync/errgroup"

	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/words"
)

// A Page is what is known of an indexed document without loading its text.
type Page struct {
	ID      int64
	Site    string
	Host    string // with its port
	Stemmer words.Stemmer
	Digest  uint64
	Length  int32 // in words
	IsFile  bool
	IsExtra bool   // a listing or a tool
	Opening uint64 // see outline.Outline.Opening
	Time    int64  // as an outline.Credit has it
	Tags    []string
	Authors []Author
}

// NoOpening is the Opening of a short page.
const NoOpening = 1

// A View is the index at one moment, for one goroutine. Its pages are numbered from 0 to Size.
// After a failed read it yields nothing, and Store.Read reports the failure.
type View struct {
	Size int

	parts    []part
	list     segment.PostingsList
	iterator segment.PostingsIterator
	err      error
}

type part struct {
	*scorch.SegmentSnapshot
	first int
	terms segment.TermDictionary
	pages []Page
}

func (s *Store) newView(snapshot *scorch.IndexSnapshot) *View {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	v, tables := &View{}, map[uint64][]Page{}
	for _, snap := range snapshot.Segments() {
		p := part{SegmentSnapshot: snap, first: v.Size, pages: s.tables[snap.Id()]}
		if p.pages == nil {
			p.pages = v.loadPages(snap.Segment())
		}
		var err error
		if p.terms, err = snap.Segment().Dictionary(textField); v.failed(err) {
			return v
		}
		tables[snap.Id()] = p.pages
		v.parts, v.Size = append(v.parts, p), v.Size+len(p.pages)
	}
	s.tables = tables
	return v
}

func (v *View) failed(err error) bool {
	if v.err == nil {
		v.err = err
	}
	return v.err != nil
}

func (v *View) loadPages(seg segment.Segment) []Page {
	pages := make([]Page, seg.Count())
	facts, err := seg.Dictionary(factsField)
	if v.failed(err) {
		return nil
	}
	for fact := range v.termsIn(facts, "") {
		for n, number := range v.postings(facts, fact) {
			switch page := &pages[n]; fact[0] {
			case siteFact:
				page.Site = fact[1:]
			case hostFact:
				page.Host = fact[1:]
			case stemmerFact:
				page.Stemmer = words.Stemmer(fact[1:])
			case fileFact:
				page.IsFile = true
			case idFact:
				page.ID = int64(number)
			case lengthFact:
				page.Length = int32(number)
			case digestFact:
				page.Digest = number
			case openingFact:
				page.Opening = number
			case kindFact:
				page.IsExtra = fact[1:] == layout.KindListing || fact[1:] == layout.KindTool
			default:
				page.readAbout(fact, number)
			}
		}
	}
	return pages
}

// Pages yields each page that hasn't been removed, with its number.
func (v *View) Pages() iter.Seq2[int, *Page] {
	return func(yield func(int, *Page) bool) {
		for _, p := range v.parts {
			removed := p.Deleted()
			for n := range p.pages {
				if (removed == nil || !removed.ContainsInt(n)) && !yield(p.first+n, &p.pages[n]) {
					return
				}
			}
		}
	}
}

// Uses yields the number of each page that has a term, removed ones too, and how it uses it.
// Loops over it must not nest.
func (v *View) Uses(term string) iter.Seq2[int, outline.Use] {
	return func(yield func(int, outline.Use) bool) {
		for i := range v.parts {
			p := &v.parts[i]
			for n, frequency := range v.postings(p.terms, term) {
				if !yield(p.first+n, outline.Use(frequency-1)) {
					return
				}
			}
		}
	}
}

// UsesOfPrefix is Uses for all the longer terms that start with prefix, taken as one, up to limit terms of each segment.
// Two letters may stand for thousands of terms, so the segments are read on all cores.
func (v *View) UsesOfPrefix(prefix string, limit int) iter.Seq2[int, outline.Use] {
	uses, has := make([]outline.Use, v.Size), make([]bool, v.Size)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range v.parts {
		group.Go(func() (err error) {
			defer Guard(&err)()
			own, read := new(View), 0
			for term := range own.termsIn(p.terms, prefix) {
				if read++; read > limit {
					break
				} else if term == prefix {
					continue
				}
				for n, frequency := range own.postings(p.terms, term) {
					uses[p.first+n], has[p.first+n] = uses[p.first+n].With(outline.Use(frequency-1)), true
				}
			}
			return own.err
		})
	}
	v.failed(group.Wait())
	return func(yield func(int, outline.Use) bool) {
		for n, use := range uses {
			if has[n] && !yield(n, use) {
				return
			}
		}
	}
}

// Has reports whether a term is in the index, if perhaps only for a removed page.
func (v *View) Has(term string) bool {
	for _, p := range v.parts {
		if found, err := p.terms.Contains([]byte(term)); v.failed(err) || found {
			return found
		}
	}
	return false
}

// Terms is the set of terms that start with prefix. It reads at most limit terms of each segment.
func (v *View) Terms(prefix string, limit int) map[string]bool {
	found := map[string]bool{}
	for _, p := range v.parts {
		read := 0
		for term := range v.termsIn(p.terms, prefix) {
			found[term] = true
			if read++; read == limit {
				break
			}
		}
	}
	return found
}

// Load returns a page's address, text and credits.
func (v *View) Load(number int) (address string, text outline.Text, about *outline.About) {
	p := v.parts[sort.Search(len(v.parts), func(i int) bool { return v.parts[i].first > number })-1]
	v.failed(p.VisitDocument(uint64(number-p.first), func(name string, _ byte, value []byte, _ []uint64) bool {
		switch name {
		case addressField:
			address = string(value)
		case textField:
			text = outline.Text(value)
		case aboutField:
			if len(value) > 0 {
				v.failed(json.Unmarshal(value, &about))
			}
		}
		return true
	}))
	return address, text, about
}

// An uncountedDictionary can list terms without reading their postings.
type uncountedDictionary interface {
	AutomatonIteratorOmitCount(a segment.Automaton, from, to []byte) segment.DictionaryIterator
}

func (v *View) termsIn(dictionary segment.TermDictionary, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		iterate := dictionary.AutomatonIterator
		if quick, ok := dictionary.(uncountedDictionary); ok {
			iterate = quick.AutomatonIteratorOmitCount
		}
		// No UTF-8 text has the byte 0xff.
		entries := iterate(nil, []byte(prefix), []byte(prefix+"\xff"))
		for {
			entry, err := entries.Next()
			if v.failed(err) || entry == nil || !yield(entry.Term) {
				return
			}
		}
	}
}

func (v *View) postings(dictionary segment.TermDictionary, term string) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		list, err := dictionary.PostingsList([]byte(term), nil, v.list)
		if v.failed(err) || list.Count() == 0 {
			return
		}
		v.list, v.iterator = list, list.Iterator(true, false, false, v.iterator)
		for {
			posting, err := v.iterator.Next()
			if v.failed(err) || posting == nil {
				return
			}
			if !yield(int(posting.Number()), posting.Frequency()) {
				return
			}
		}
	}
}
