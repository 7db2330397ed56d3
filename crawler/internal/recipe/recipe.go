// Package recipe holds what Sitekeep knows about sites, as embedded data: the rules for every site, the words of
// each language, and a recipe for each platform. It imports nothing of the crawler's, so any part may read it.
package recipe

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

//go:embed data
var data embed.FS

// A List is words in lower case. In Matches, a "*" at either end of one stands for any characters.
type List []string

// Has reports whether the word is on the list.
func (l List) Has(word string) bool { return slices.Contains(l, word) }

// Matches is Has for a list with wildcards.
func (l List) Matches(word string) bool {
	return slices.ContainsFunc(l, func(entry string) bool {
		entry, anyStart := strings.CutPrefix(entry, "*")
		entry, anyEnd := strings.CutSuffix(entry, "*")
		switch {
		case anyStart && anyEnd:
			return strings.Contains(word, entry)
		case anyStart:
			return strings.HasSuffix(word, entry)
		case anyEnd:
			return strings.HasPrefix(word, entry)
		}
		return word == entry
	})
}

// UnmarshalJSON adds to the list, so that several files can be read into one value.
func (l *List) UnmarshalJSON(text []byte) error {
	var more []string
	err := json.Unmarshal(text, &more)
	*l = append(*l, more...)
	return err
}

// read panics on a fault, since the files are part of the program and a test reads them all.
func read(name string, into any) {
	text, err := data.ReadFile(name)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(into)
	}
	if err != nil {
		panic(fmt.Errorf("recipe %s: %w", name, err))
	}
}

func filesIn(folder string) []string {
	names, _ := fs.Glob(data, folder+"/*.json")
	return names
}
