package wording

import (
	"strings"
	"testing"
)

func TestTheFirstLanguageSpokenIsChosen(t *testing.T) {
	for preferences, want := range map[string]string{
		"": "en", "system": "en", "*": "en", "?!": "en", "zha": "en", "it": "en", "en-GB,zh-CN": "en",
		"zh": "zh", "zh-CN": "zh", "ZH_cn": "zh", "zh-SG": "zh", "it,zh-CN;q=0.8,en;q=0.5": "zh", "en;q=0.2,zh": "zh",
		"zh-TW": "zh-Hant", "zh-HK": "zh-Hant", "zh-Hans-TW": "zh", "es-419": "es", "de-CH,fr": "de",
		"ar-EG": "ar", "gl,ar": "ar", "uk,en": "en", "und,ar": "ar",
	} {
		if got := For(preferences).Tag; got != want {
			t.Errorf("%q chose %s, want %s", preferences, got, want)
		}
	}
}

func TestACountPicksItsForm(t *testing.T) {
	forms := message{"zero": "zero", "one": "one", "two": "two", "few": "few", "many": "many", "other": "other"}
	for locale, want := range map[string]string{
		"en": "other one other other other other other other", "ru": "many one few few many one many other",
		"ar": "zero one two few many many other other", "fr": "one one other other other other other other",
	} {
		l := &Language{Locale: locale, sections: map[Section]map[string]message{Reasons: {"n": forms}}}
		var got []string
		for _, count := range strings.Fields("0 1 2 3 11 21 100 some") {
			got = append(got, l.Say(Reasons, "n", Values{"count": count}))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %s", locale, got)
		}
	}
}

func TestValuesKeepTheirOwnDirection(t *testing.T) {
	values := Values{"address": "example.org/{date}/", "date": "2030-01-02", "count": "7"}
	if got := For("ar").Say(Exports, "summary", values); !strings.Contains(got, "\u2068example.org/{date}/\u2069") {
		t.Errorf("got %+q", got)
	}
	if got := For("en").Say(Exports, "summary", values); got != "A copy of example.org/{date}/, saved with Sitekeep on 2030-01-02. Pages: 7." {
		t.Errorf("got %+q", got)
	}
}

func TestEnglishStandsInForAMissingMessage(t *testing.T) {
	bare := &Language{Locale: "it"}
	if got := bare.Say(Window, "quit", nil) + " " + bare.Say(Window, "unknown", nil); got != "Quit unknown" {
		t.Errorf("got %q", got)
	}
}
