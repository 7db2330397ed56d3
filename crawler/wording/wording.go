// Package wording holds all that Sitekeep says to people, in one file for each language.
// It imports nothing else of Sitekeep's, so that every component can use it.
package wording

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

//go:embed languages/*.json
var files embed.FS

// english has every message, and stands in for a language that Sitekeep doesn't speak.
const english = "en"

// A Section is the part of a language's file that one component reads. The interface reads "app" itself.
type Section string

// The sections that Go reads.
const (
	Reasons    Section = "reasons"
	Window     Section = "window"
	Exports    Section = "exports"
	SearchPage Section = "searchPage"
	SavedPage  Section = "savedPage"
)

// A Language is one file of the catalogue.
type Language struct {
	Tag       string `json:"-"`         // the file's name, and the value of the language setting
	Locale    string `json:"locale"`    // for a page's lang attribute, and for plurals, numbers and dates
	Direction string `json:"direction"` // "ltr" or "rtl"

	sections map[Section]map[string]message
}

// languages reads a file only when it is first asked for.
var languages = sync.OnceValue(func() map[string]func() *Language {
	all := map[string]func() *Language{}
	entries, _ := files.ReadDir("languages")
	for _, entry := range entries {
		tag := strings.TrimSuffix(entry.Name(), ".json")
		all[tag] = sync.OnceValue(func() *Language { return read(tag) })
	}
	return all
})

func read(tag string) *Language {
	var file struct {
		Language
		Reasons, Window, Exports, SearchPage, SavedPage map[string]message
	}
	data, _ := files.ReadFile("languages/" + tag + ".json")
	if err := json.Unmarshal(data, &file); err != nil {
		panic(fmt.Sprintf("wording: %s.json: %v", tag, err))
	}
	file.Tag, file.sections = tag, map[Section]map[string]message{
		Reasons: file.Reasons, Window: file.Window, Exports: file.Exports, SearchPage: file.SearchPage, SavedPage: file.SavedPage,
	}
	return &file.Language
}

// Tags names every language, English first.
func Tags() []string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(languages())), func(tag string) bool { return tag == english })
	return append([]string{english}, others...)
}

var matcher = sync.OnceValue(func() language.Matcher {
	var spoken []language.Tag
	for _, tag := range Tags() {
		spoken = append(spoken, language.Make(tag))
	}
	return language.NewMatcher(spoken)
})

// For returns the first of a person's languages that Sitekeep speaks, or else English.
// They are given as one tag, a list with commas, or an Accept-Language header.
func For(preferences string) *Language {
	if exact, spoken := languages()[preferences]; spoken {
		return exact()
	}
	wanted, _, _ := language.ParseAcceptLanguage(preferences) // nonsense asks for nothing
	for _, tag := range wanted {
		_, index, _ := matcher().Match(tag)
		nearest := Tags()[index]
		// The matcher also offers a neighbour's language, where the person's own next choice is better.
		if baseOf(language.Make(nearest)) == baseOf(tag) {
			return languages()[nearest]()
		}
	}
	return languages()[english]()
}

func baseOf(tag language.Tag) language.Base {
	base, _, _ := tag.Raw()
	return base
}

// ForScripts is one section of some languages as JSON: a list of the tables that script/translate.ts reads.
// It has no "<", so it can stand inside a script element.
func ForScripts(section Section, tags ...string) string {
	type table struct {
		*Language
		Tag      string             `json:"tag"`
		Messages map[string]message `json:"messages"`
	}
	var tables []table
	for _, tag := range tags {
		l, messages := For(tag), maps.Clone(For(english).sections[section])
		maps.Copy(messages, l.sections[section])
		tables = append(tables, table{l, l.Tag, messages})
	}
	data, _ := json.Marshal(tables) // strings always encode
	return string(data)
}
