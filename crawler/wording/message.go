package wording

import (
	"encoding/json"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// A message is its wording for each plural form, by CLDR's names. A plain string in a file is the form "other" alone.
type message map[string]string

const otherForm = "other"

func (m *message) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*map[string]string)(m))
	}
	var text string
	err := json.Unmarshal(data, &text)
	*m = message{otherForm: text}
	return err
}

// Values fill a message's placeholders. The one called "count" also picks its plural form.
type Values = map[string]string

// Has reports whether there is such a message.
func (l *Language) Has(section Section, key string) bool { return l.find(section, key) != nil }

// Say returns a message with its values filled in. One that the language lacks is in English, and an unknown one is its key.
func (l *Language) Say(section Section, key string, values Values) string {
	m := l.find(section, key)
	if m == nil {
		return key
	}
	text := m[otherForm]
	if count, err := strconv.Atoi(values["count"]); err == nil && len(m) > 1 {
		if exact, has := m[l.formOf(count)]; has {
			text = exact
		}
	}
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "{"+name+"}", l.isolate(value))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (l *Language) find(section Section, key string) message {
	if m := l.sections[section][key]; m != nil {
		return m
	}
	return For(english).sections[section][key]
}

func (l *Language) formOf(count int) string {
	names := [...]string{plural.Other: otherForm, plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}
	return names[plural.Cardinal.MatchPlural(language.Make(l.Locale), max(count, -count, 0), 0, 0, 0, 0)]
}

// isolate keeps an address or a path in its own order inside a sentence that runs from right to left.
func (l *Language) isolate(value string) string {
	if l.Direction != "rtl" || strings.Trim(value, "0123456789") == "" {
		return value
	}
	return "\u2068" + value + "\u2069"
}
