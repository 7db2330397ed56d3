package scope

import (
	"strings"
	"sync"
	"unicode"

	"sitekeep/crawler/internal/recipe"
)

// wording is the words of actions, ready to look up.
type wording struct {
	verbs  map[string]Rule
	labels map[string]label
}

var vocabulary = sync.OnceValue(func() *wording {
	w := &wording{verbs: map[string]Rule{}, labels: map[string]label{}}
	for rule, action := range recipe.Words().Actions {
		for _, verb := range action.Verbs {
			w.verbs[verb] = rule
		}
		for _, text := range action.Labels {
			w.labels[text] = label{rule: rule, whole: true}
		}
		for _, text := range action.Commands {
			w.labels[text] = label{rule: rule, whole: true, unmistakable: true}
		}
	}
	return w
})

func addressWords() *recipe.AddressWords { return &recipe.Words().InAddresses }

func parameters() *recipe.Parameters { return &recipe.Generic().Parameters }

// verbIn knows a name that is a verb, alone or with a plain noun: "sign_out", "editpost", "user.logout".
func verbIn(name string) Rule {
	const longest = 24
	if len(name) > longest {
		return ""
	}
	w, joined := vocabulary(), strings.Join(splitWords(name), "")
	if rule := w.verbs[joined]; rule != "" {
		return rule
	}
	for i := range joined {
		if rule := w.verbs[joined[:i]]; rule != "" && addressWords().Nouns.Has(joined[i:]) {
			return rule
		}
		if rule := w.verbs[joined[i:]]; rule != "" && addressWords().Nouns.Has(joined[:i]) {
			return rule
		}
	}
	return ""
}

// A label is what a link's text says it does.
type label struct {
	rule         Rule
	whole        bool // the text is the action's name and no more
	unmistakable bool
	likeCode     bool // "DELETE", "delete()"
}

func readLabel(text string) label {
	const longest = 60
	if len(text) > longest {
		return label{}
	}
	known := vocabulary().labels
	// A user's name often follows: "Log out [ann]".
	bare, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimLeft(text, "[( "), "[", "("), "(")
	words := splitWords(strings.ToLower(bare))
	found, ok := known[strings.Join(words, " ")]
	if !ok && len(words) > 1 && len(words) <= 3 {
		found = label{rule: known[words[0]].rule}
		if found.rule == "" {
			found.rule = known[words[len(words)-1]].rule
		}
	}
	if !ok && len(words) == 1 {
		// Chinese and Japanese put no space between a verb and its object.
		if runes := []rune(words[0]); len(runes) > 2 && len(runes) <= 6 && unicode.Is(unicode.Han, runes[0]) {
			found.rule = known[string(runes[:2])].rule
		}
	}
	found.likeCode = strings.Contains(text, "()") || len(words) == 1 && text == strings.ToUpper(text) && text != strings.ToLower(text)
	return found
}
