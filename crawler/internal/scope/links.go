package scope

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"sitekeep/crawler/weburl"
)

// A Link is an address with what its page says about it.
type Link struct {
	URL   string
	Label string
	From  string // the page that holds it

	File     bool // the page shows that it leads to a file, whatever its address looks like
	Download bool // it has a download attribute
	Scripted bool // a script would confirm it first, or send it by another method than GET
	InCode   bool // its label is set as code, as a reference manual names a command

	Refused Rule // by the recipe of the page that holds it
	Listed  bool // the platform lists it as content, however its name sounds
}

// Link judges a link by the scope, the person's patterns and the built-in rules.
func (s *Scope) Link(link Link) Verdict {
	verdict := s.Page(link.URL)
	if !verdict.Admit && s.leadsToFile(link) {
		verdict = s.File(link.URL)
	}
	if !verdict.Admit || verdict.Rule == Start {
		return verdict
	}
	rule := cmp.Or(neverFollowed(link, s.config.SignedIn), link.Refused)
	if link.Refused == Unwritten {
		rule = Unwritten // it often leads to an editor
	}
	if rule == "" || link.Listed && (rule != SignOut || !s.config.SignedIn) {
		return verdict
	}
	if override, ok := s.Followed(link.URL); ok {
		return Verdict{true, override}
	}
	return Verdict{false, rule}
}

func (s *Scope) leadsToFile(link Link) bool {
	kind := KindOfAddress(link.URL)
	if link.File {
		return true
	}
	if s.OnSite(link.URL) {
		return kind != NotAFile || link.Download || looksLikeDownload(link.URL)
	}
	return kind == Document || kind == Picture
}

// parts is an address taken apart, decoded and in lower case.
type parts struct {
	segments  []string // the last without its extension
	extension string
	params    []param
}

type param struct{ name, value string }

func dissect(address string) parts {
	var p parts
	route, query := pathOf(address), weburl.Query(address)
	if _, fragment, found := strings.Cut(address, "#"); found {
		route += "/" + decode(strings.TrimPrefix(fragment, "!"))
	}
	p.segments = strings.FieldsFunc(strings.ToLower(route), func(r rune) bool { return r == '/' })
	if last := len(p.segments) - 1; last >= 0 {
		if extension := path.Ext(p.segments[last]); len(extension) > 1 && !hasDigit(extension) {
			p.extension = extension[1:]
			p.segments[last] = strings.TrimSuffix(p.segments[last], extension)
		}
	}
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == ';' }) {
		name, value, _ := strings.Cut(strings.ToLower(decode(pair)), "=")
		p.params = append(p.params, param{name, value})
	}
	return p
}

// namesAnObject reports whether the address picks out one record, as an action must.
func (p parts) namesAnObject() bool {
	return p.hasSubject() || slices.ContainsFunc(p.segments, isIdentifier)
}

// hasSubject reports whether the query says more than which language to use.
func (p parts) hasSubject() bool {
	return slices.ContainsFunc(p.params, func(q param) bool { return !parameters().Languages.Has(q.name) })
}

func (p parts) words() []string {
	words := splitWords(strings.Join(p.segments, " "))
	for _, param := range p.params {
		words = append(words, splitWords(param.value)...)
	}
	return words
}

// isIdentifier knows "14", "dial-cord.52", "post-7" and long hexadecimal names, but not "v2" or "3.11".
func isIdentifier(segment string) bool {
	words := splitWords(segment)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	if isNumber(last) {
		return len(words) == 1 || !isNumber(strings.TrimPrefix(words[len(words)-2], "v"))
	}
	return len(last) >= 6 && hasDigit(last)
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
