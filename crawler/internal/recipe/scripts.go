package recipe

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ForScripts is the page scripts' share, as JSON: "lazy", "scripted", and "patterns", in which each pattern of the
// generic rules and of the words is the source of one regular expression, "a|b|c".
var ForScripts = sync.OnceValue(func() string {
	patterns := map[string]string{}
	for _, named := range []map[string]List{Generic().Patterns, Words().Patterns} {
		for name, alternatives := range named {
			patterns[name] = strings.Join(alternatives, "|")
		}
	}
	patterns["harmful"] = strings.Join(append(harmfulLabels(), patterns["harmful"], patterns["mild"]), "|")
	text, _ := json.Marshal(map[string]any{"lazy": Generic().Lazy, "scripted": Generic().Scripted, "patterns": patterns})
	return string(text)
})

// harmfulLabels keeps the browser from pressing what the crawl would not follow.
func harmfulLabels() []string {
	var labels []string
	for _, rule := range []string{"sign_out", "delete", "add_to_cart"} {
		action := Words().Actions[rule]
		for _, label := range slices.Concat(action.Labels, action.Commands) {
			labels = append(labels, regexp.QuoteMeta(label))
		}
	}
	return labels
}
