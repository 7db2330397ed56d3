package words

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/turkish"
)

// A Stemmer is the code of a language whose words can be reduced to their stems.
type Stemmer string

// StemmerFor picks the stemmer for a language tag. Pages in other languages get the English one, for the English in them.
func StemmerFor(tag string) Stemmer {
	code, _, _ := strings.Cut(strings.ToLower(tag), "-")
	if code == "nb" || code == "nn" {
		code = "no"
	}
	if Stemmer(code).rules() == nil {
		return "en"
	}
	return Stemmer(code)
}

// Stem reduces a folded term. Identifiers and very short words are their own stems.
func (s Stemmer) Stem(term string) string {
	if len(term) < 3 || strings.ContainsAny(term, "_+#0123456789") {
		return term
	}
	env := snowballstem.NewEnv(s.withAccents(term))
	s.rules()(env)
	return string(appendFolded(nil, env.Current()))
}

// withAccents puts back the accents by which a stemmer knows its commonest endings.
func (s Stemmer) withAccents(term string) string {
	var endings []string // each without its accents, and then with them
	switch s {
	case "fr":
		endings = []string{"ees", "ées", "ee", "ée", "ites", "ités", "ite", "ité", "ieres", "ières", "iere", "ière", "erent", "èrent"}
	case "es":
		endings = []string{"acion", "ación", "ucion", "ución", "ian", "ían", "ias", "ías", "ia", "ía", "io", "ió"}
	case "pt":
		endings = []string{"acoes", "ações", "acao", "ação", "encias", "ências", "encia", "ência", "avel", "ável", "ivel", "ível"}
	case "it":
		endings = []string{"ita", "ità", "era", "erà", "ira", "irà"}
	}
	for i := 0; i < len(endings); i += 2 {
		if root, found := strings.CutSuffix(term, endings[i]); found {
			return root + endings[i+1]
		}
	}
	return term
}

func (s Stemmer) rules() func(*snowballstem.Env) bool {
	switch s {
	case "ar":
		return arabic.Stem
	case "da":
		return danish.Stem
	case "de":
		return german.Stem
	case "en":
		return english.Stem
	case "es":
		return spanish.Stem
	case "fi":
		return finnish.Stem
	case "fr":
		return french.Stem
	case "hu":
		return hungarian.Stem
	case "it":
		return italian.Stem
	case "nl":
		return dutch.Stem
	case "no":
		return norwegian.Stem
	case "pt":
		return portuguese.Stem
	case "ro":
		return romanian.Stem
	case "ru":
		return russian.Stem
	case "sv":
		return swedish.Stem
	case "tr":
		return turkish.Stem
	}
	return nil
}
