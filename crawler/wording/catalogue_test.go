package wording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
)

// everyMessage reads a whole file, the interface's section too, by "section.key".
func everyMessage(t *testing.T, data []byte) map[string]message {
	t.Helper()
	var parts map[string]json.RawMessage
	if err := json.Unmarshal(data, &parts); err != nil {
		t.Fatal(err)
	}
	all := map[string]message{}
	for section, part := range parts {
		if part[0] != '{' {
			continue
		}
		keys := json.NewDecoder(bytes.NewReader(part))
		for _, _ = keys.Token(); keys.More(); {
			key, _ := keys.Token()
			name, m := fmt.Sprint(section, ".", key), message{}
			if err := keys.Decode(&m); err != nil || all[name] != nil {
				t.Errorf("%s is there twice, or is no message: %v", name, err)
			}
			all[name] = m
		}
	}
	return all
}

func fileOf(tag string) []byte {
	data, _ := files.ReadFile("languages/" + tag + ".json")
	return data
}

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1))))
}

// faults lists how a language's messages fall short of the English ones.
func faults(l *Language, messages, source map[string]message) []string {
	numbers := map[string]int{otherForm: 2} // how many take each form; fractions take "other"
	for count := range 200 {
		numbers[l.formOf(count)]++
	}
	forms := slices.Sorted(maps.Keys(numbers))
	var found []string
	for key, original := range source {
		m, want := messages[key], placeholders(original[otherForm])
		switch {
		case m[otherForm] == "":
			found = append(found, key+" is missing")
		case len(m) > 1 && len(original) == 1 && !slices.Contains(want, "{count}"):
			found = append(found, key+" has plural forms and no count")
		case len(m) > 1 && !slices.Equal(slices.Sorted(maps.Keys(m)), forms):
			found = append(found, fmt.Sprint(key, " needs the forms ", forms))
		}
		for form, text := range m {
			got := placeholders(text)
			if numbers[form] == 1 && slices.Contains(want, "{count}") { // a form for one number may spell it out
				got = placeholders(text + "{count}")
			}
			if text == "" || !slices.Equal(got, want) {
				found = append(found, fmt.Sprint(key, " needs the values ", want))
			}
		}
	}
	for key := range messages {
		if source[key] == nil {
			found = append(found, key+" is not in English")
		}
	}
	slices.Sort(found)
	return found
}

func TestEachLanguageIsComplete(t *testing.T) {
	source := everyMessage(t, fileOf(english))
	for _, tag := range Tags() {
		t.Run(tag, func(t *testing.T) {
			l, messages := For(tag), everyMessage(t, fileOf(tag))
			var about struct{ Name string }
			_ = json.Unmarshal(fileOf(tag), &about)
			if about.Name == "" || l.Direction != "ltr" && l.Direction != "rtl" || language.Make(tag).String() != tag || For(l.Locale) != l {
				t.Errorf("it needs a name, a direction, and a tag and a locale that lead to it: %q, %q, %q", about.Name, l.Direction, l.Locale)
			}
			for _, fault := range faults(l, messages, source) {
				t.Error(fault)
			}
			for key, m := range messages {
				if text := m[otherForm]; tag != english && text == source[key][otherForm] && strings.Count(text, " ") > 5 {
					t.Errorf("%s is still in English", key)
				}
			}
		})
	}
}

func TestAnIncompleteLanguageIsFoundOut(t *testing.T) {
	source := everyMessage(t, []byte(`{"s": {"a": "A", "b": "{host}", "c": "{count} c", "d": "{count} d", "e": "E", "f": "{count} f"}}`))
	russian := everyMessage(t, []byte(`{"s": {"b": "{сайт}", "c": {"one": "{count}", "other": "{count}"}, "e": {"one": "д", "other": "д"},
		"d": {"one": "один", "few": "{count}", "many": "{count}", "other": "{count}"}, "f": "ф: {count}", "g": "г"}}`))
	want := []string{
		"s.a is missing", "s.b needs the values [{host}]", "s.c needs the forms [few many one other]",
		"s.d needs the values [{count}]", "s.e has plural forms and no count", "s.g is not in English",
	}
	if got := faults(&Language{Locale: "ru"}, russian, source); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
