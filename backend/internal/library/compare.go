package library

import (
	"context"
	"strings"
	"unicode"

	"github.com/sergi/go-diff/diffmatchpatch"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
	"sitekeep/search/extract"
)

// A Passage is a run of text that two versions share, or that only one has.
type Passage struct {
	Kind string `json:"kind" enum:"same,added,removed"`
	Text string `json:"text"`
}

// Compare gives the difference between the visible text of two copies. 0 stands for no copy.
func (h *History) Compare(ctx context.Context, site string, before, after int64) ([]Passage, error) {
	var texts [2]string
	for i, id := range []int64{before, after} {
		if id == 0 {
			continue
		}
		page, err := h.Catalog.Copy(ctx, site, id)
		if err != nil {
			return nil, err
		}
		if page == nil {
			return nil, reason.NoSuchPage.With()
		}
		if page.Type != catalog.PageType {
			continue
		}
		content, err := h.Blobs.Get(page.Hash)
		if err != nil {
			return nil, reason.FileDamaged.Wrap(err, "address", page.URL)
		}
		texts[i] = extract.Parse(content, page.URL).Text("all")
	}
	return compareWords(texts[0], texts[1]), nil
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
