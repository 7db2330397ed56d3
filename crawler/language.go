package crawler

import (
	"slices"
	"strings"

	"github.com/jeandeaual/go-locale"
	"golang.org/x/text/language"

	"sitekeep/crawler/reason"
)

// AnyLanguage, as Options.Language, leaves the language to the site.
const AnyLanguage = "*"

// SystemLanguage is the person's languages, as Options.Language takes them. It is English if the system names none.
func SystemLanguage() string {
	names, _ := locale.GetLocales()
	var tags []string
	for _, name := range names {
		if tag, err := ParseLanguage(name); err == nil && tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	if len(tags) == 0 {
		return "en-US"
	}
	return strings.Join(tags[:min(len(tags), 8)], ",")
}

// ParseLanguage turns languages as a person or a system writes them, such as "zh_CN.UTF-8, en", into Options.Language.
func ParseLanguage(text string) (string, error) {
	if text == AnyLanguage {
		return text, nil
	}
	var tags []string
	for written := range strings.SplitSeq(text, ",") {
		written, _, _ = strings.Cut(strings.TrimSpace(written), ";")
		if written, _, _ = strings.Cut(written, "."); written == "" {
			continue
		}
		tag, err := language.Raw.Parse(written)
		if err != nil {
			return "", reason.LanguageUnfit.With("language", written)
		}
		tags = append(tags, tag.String())
	}
	return strings.Join(tags, ","), nil
}

func languagesOf(option string) []string {
	switch option, _ = ParseLanguage(option); option {
	case AnyLanguage:
		return nil
	case "":
		option = SystemLanguage()
	}
	return strings.Split(option, ",")
}
