package store

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	index "github.com/blevesearch/bleve_index_api"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/words"
)

const (
	idField      = "_id"
	addressField = "address"
	textField    = "text"
	aboutField   = "about"
	sourceField  = "source"
	// factsField has a term for each of a page's facts, so that all pages' facts load from a few lists.
	factsField = "facts"
)

// The first byte of a term in factsField says which fact it is. Numbers are held as frequencies.
const (
	siteFact    = 's'
	hostFact    = 'h'
	stemmerFact = 'l'
	fileFact    = 'f'
	idFact      = 'i'
	lengthFact  = 'n'
	digestFact  = 'd'
	openingFact = 'o'
	kindFact    = 'k'
	timeFact    = 't'
	tagFact     = 'g'
	authorFact  = 'a' // the first and last day of what that author wrote there
)

// A Document is an outline made ready for Bleve, whose own analysis it bypasses.
type Document struct {
	id     string
	size   int
	fields []*field
}

// NewDocument does the costly part of indexing, and may run on many goroutines.
func NewDocument(id int64, site, kind string, source outline.Source) *Document {
	o, address := outline.Of(source), source.Address
	terms := o.Terms()
	text := newFrequencies(len(terms.Terms))
	for i, term := range terms.Terms {
		// Bleve takes a frequency of 0 to mean that none are kept.
		text.add(term, int(terms.Uses[i])+1)
	}
	facts := newFrequencies(len(o.About.Credits()) + 12)
	facts.addAbout(o.About)
	facts.add(string(openingFact), int(uint(o.Opening(site))>>2|NoOpening))
	facts.add(string(kindFact)+cmp.Or(kind, o.Kind), 1)
	facts.add(string(siteFact)+site, 1)
	facts.add(string(hostFact)+hostOf(address), 1)
	facts.add(string(stemmerFact)+string(words.StemmerFor(o.Language)), 1)
	facts.add(string(idFact), int(id))
	facts.add(string(lengthFact), terms.Length+1)
	facts.add(string(digestFact), digestOf(o, site))
	if o.IsFile {
		facts.add(string(fileFact), 1)
	}
	var about []byte
	if o.About != nil {
		about, _ = json.Marshal(o.About) // strings and numbers
	}
	name := strconv.FormatInt(id, 10)
	return &Document{id: name, size: len(o.Text) + 32*len(terms.Terms), fields: []*field{
		{idField, []byte(name), index.IndexField | index.StoreField, only(name)},
		{sourceField, nil, index.IndexField, only(source.Key())},
		{addressField, []byte(address), index.StoreField, nil},
		{aboutField, about, index.StoreField, nil},
		{textField, []byte(o.Text), index.IndexField | index.StoreField, text.terms},
		{factsField, nil, index.IndexField, facts.terms},
	}}
}

// digestOf fits an outline's digest into a frequency, which is positive and loses a bit to Bleve.
func digestOf(o outline.Outline, site string) int { return int(uint(o.Digest(site))>>2 | 1) }

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Host)
}

type frequencies struct {
	terms index.TokenFrequencies
	slab  []index.TokenFreq
}

func newFrequencies(size int) *frequencies {
	return &frequencies{make(index.TokenFrequencies, size), make([]index.TokenFreq, size)}
}

func only(term string) index.TokenFrequencies {
	f := newFrequencies(1)
	f.add(term, 1)
	return f.terms
}

func (f *frequencies) add(term string, frequency int) {
	if len(f.slab) == 0 {
		f.slab = make([]index.TokenFreq, 16)
	}
	entry := &f.slab[0]
	f.slab = f.slab[1:]
	entry.SetFrequency(frequency)
	f.terms[term] = entry
}

// ID implements index.Document.
func (d *Document) ID() string { return d.id }

// Size grows with the memory that indexing the document takes.
func (d *Document) Size() int { return d.size }

// VisitFields implements index.Document.
func (d *Document) VisitFields(visit index.FieldVisitor) {
	for _, f := range d.fields {
		visit(f)
	}
}

// VisitComposite implements index.Document.
func (d *Document) VisitComposite(index.CompositeFieldVisitor) {}

// HasComposite implements index.Document.
func (d *Document) HasComposite() bool { return false }

// NumPlainTextBytes implements index.Document, for statistics that aren't used.
func (d *Document) NumPlainTextBytes() uint64 { return 0 }

// StoredFieldsBytes implements index.Document, for statistics that aren't used.
func (d *Document) StoredFieldsBytes() uint64 { return 0 }

// AddIDField implements index.Document. The field is there from the start.
func (d *Document) AddIDField() {}

// Indexed implements index.Document.
func (d *Document) Indexed() bool { return true }

// A field is an index.Field that is analysed already.
type field struct {
	name    string
	value   []byte
	options index.FieldIndexingOptions
	terms   index.TokenFrequencies
}

func (f *field) Name() string                                     { return f.name }
func (f *field) Value() []byte                                    { return f.value }
func (f *field) ArrayPositions() []uint64                         { return nil }
func (f *field) EncodedFieldType() byte                           { return 't' }
func (f *field) Analyze()                                         {}
func (f *field) Options() index.FieldIndexingOptions              { return f.options }
func (f *field) AnalyzedLength() int                              { return 1 }
func (f *field) AnalyzedTokenFrequencies() index.TokenFrequencies { return f.terms }
func (f *field) NumPlainTextBytes() uint64                        { return 0 }
