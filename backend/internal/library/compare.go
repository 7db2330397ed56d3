package library

import (
	"context"
	"strings"
	"unicode"

	"github.com/sergi/go-diff/diffmatchpatch"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/search/extract"
)

// A Passage is a run of text that two versions share, or that only one has.
type Passage struct {
	Kind string `json:"kind" enum:"same,added,removed"`
	Text string `json:"text"`
}

// A Comparison is the title and text of two versions, in reading order.
type Comparison struct {
	Passages []Passage `json:"passages"`
	NoText   bool      `json:"noText" doc:"One of the two is a file whose words can't be read, so nothing was compared"`
}

// mostCompared bounds the memory that a comparison takes.
const mostCompared = 64 << 20

// Compare gives the difference between the words of two copies: pages, text files or PDFs. 0 stands for no copy.
func (h *History) Compare(ctx context.Context, site string, before, after int64) (Comparison, error) {
	var titles, texts [2]string
	for i, id := range []int64{before, after} {
		if id == 0 {
			continue
		}
		page, err := h.Catalog.Copy(ctx, site, id)
		if err != nil {
			return Comparison{}, err
		}
		if page == nil {
			return Comparison{}, reason.NoSuchPage.With()
		}
		var readable bool
		if texts[i], readable, err = h.wordsOf(page); !readable {
			return Comparison{Passages: []Passage{}, NoText: true}, err
		}
		titles[i] = page.Title
	}
	if titles[0] != titles[1] {
		texts[0], texts[1] = titles[0]+"\n\n"+texts[0], titles[1]+"\n\n"+texts[1]
	}
	return Comparison{Passages: compareWords(texts[0], texts[1])}, nil
}

func (h *History) wordsOf(page *catalog.Copy) (text string, readable bool, err error) {
	isPDF := strings.HasSuffix(page.Type, "pdf")
	isText := strings.HasPrefix(page.Type, "text/") || strings.HasSuffix(page.Type, "json") || strings.HasSuffix(page.Type, "xml")
	if page.Size > mostCompared || !isPDF && !isText {
		return "", false, nil
	}
	content, err := h.Blobs.Get(page.Hash)
	switch {
	case err != nil:
		return "", false, reason.FileDamaged.Wrap(err, "address", page.URL)
	case page.Type == catalog.PageType:
		return extract.Parse(content, page.URL).Text(extract.All), true, nil
	case isPDF:
		text = extract.PDF(content)
		return text, text != "", nil
	}
	decoded, _ := markup.Decode(content, page.Header.Get("Content-Type"), page.URL)
	return string(decoded), true, nil
}

// compareWords diffs whole words, by standing one private rune in for each.
func compareWords(before, after string) []Passage {
	const firstRune = 0x10000 // past the surrogates, which would not survive in a string
	var words []string
	runes := map[string]rune{}
	encode := func(text string) (encoded []rune) {
		for text != "" {
			word := firstWord(text)
			if runes[word] == 0 {
				runes[word] = min(firstRune+rune(len(words)), unicode.MaxRune)
				words = append(words, word)
			}
			encoded, text = append(encoded, runes[word]), text[len(word):]
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	kinds := map[diffmatchpatch.Operation]string{
		diffmatchpatch.DiffEqual: "same", diffmatchpatch.DiffInsert: "added", diffmatchpatch.DiffDelete: "removed",
	}
	passages := []Passage{}
	for _, diff := range differ.DiffCleanupSemantic(differ.DiffMainRunes(encode(before), encode(after), false)) {
		var text strings.Builder
		for _, r := range diff.Text {
			text.WriteString(words[r-firstRune])
		}
		passages = append(passages, Passage{kinds[diff.Type], text.String()})
	}
	return passages
}

// firstWord is a run of letters and digits, or else one character, as in scripts that leave no spaces.
func firstWord(text string) string {
	joins := func(r rune) bool {
		return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
	}
	previous := rune(0)
	for at, r := range text {
		if at > 0 && (!joins(r) || !joins(previous)) {
			return text[:at]
		}
		previous = r
	}
	return text
}
