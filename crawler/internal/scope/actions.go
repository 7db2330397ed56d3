package scope

import (
	"cmp"
	"slices"
	"strings"

	"sitekeep/crawler/weburl"
)

// Built-in rules, which a follow pattern overrides.
const (
	SignOut       Rule = "sign_out"
	SignIn        Rule = "sign_in"
	Delete        Rule = "delete"
	Reply         Rule = "reply"
	Quote         Rule = "quote"
	Edit          Rule = "edit"
	AddToCart     Rule = "add_to_cart"
	History       Rule = "history"
	WikiTool      Rule = "wiki_tool"
	Action        Rule = "action"
	Token         Rule = "token"
	RepeatingPath Rule = "repeating_path"
	PlatformTool  Rule = "platform_tool"
	Unwritten     Rule = "unwritten"
)

// neverFollowed names the built-in rule that keeps a link from being followed, or "".
func neverFollowed(link Link, signedIn bool) Rule {
	address := dissect(link.URL)
	if rule := byParameters(address, link.Label); rule != "" {
		return rule
	}
	if rule := byWikiNamespace(address); rule != "" {
		return rule
	}
	if link.Scripted {
		// Its address may be a real page's too, as in Rails, so only a verb in the path says more.
		return cmp.Or(verbInPath(address), Action)
	}
	if rule := byWording(link, address, signedIn); rule != "" {
		return rule
	}
	switch {
	case actsOnAPost(address):
		return Action
	case signedIn && carriesToken(address):
		return Token
	case isSignIn(address) && len(address.params) > 0:
		// Every page has its own, which names the page to come back to.
		return SignIn
	case repeats(address):
		return RepeatingPath
	}
	return ""
}

// byParameters knows queries that state an action outright.
func byParameters(address parts, label string) Rule {
	for _, p := range address.params {
		name := strings.Join(splitWords(p.name), "")
		if rule := parameters().Actions[name]; rule != "" {
			return rule
		}
		if rule := verbIn(p.name); rule == SignOut || (rule == Delete || rule == Edit || rule == Reply) && (p.value == "" || isNumber(p.value) || p.value == "true") {
			return rule
		}
		if name == "rev" && len(p.value) >= 9 && isNumber(p.value) {
			return History
		}
		if among(name, "mark watch unwatch") && (p.value == "forums" || p.value == "forum" || p.value == "topics" || p.value == "topic") || p.value == "spacecp" {
			return Action
		}
		commands := addressWords().ActionParameters.Has(name)
		if !commands && !parameters().Routes.Has(name) {
			continue
		}
		rule := verbIn(p.value)
		// On a site with one script, "?action=history" alone is the page about its history.
		alone := len(address.params) == 1 && (len(address.segments) == 0 || among(address.segments[0], "index default main"))
		switch {
		case rule == SignOut, rule == AddToCart:
			return rule
		case (rule == History || rule == Quote) && (alone || !commands):
		case rule != "" && (commands || len(address.params) > 1):
			return rule
		case commands && !alone && isCommand(strings.Join(splitWords(p.value), ""), address, label):
			return Action
		case commands && p.value == "add" && slices.ContainsFunc(address.words(), isCart):
			return AddToCart
		}
	}
	return ""
}

// isCommand knows the other actions. Some are also what a plain site calls its pages, as in "news.php?action=info&id=5",
// and count only on a forum or a wiki, or if the label agrees.
func isCommand(word string, address parts, label string) bool {
	if !addressWords().CommandsOrPages.Has(word) {
		return addressWords().Commands.Has(word)
	}
	words := splitWords(strings.ToLower(label))
	return len(words) == 0 || len(words) <= 3 && slices.Contains(words, word) && words[0] == word && word != "new" ||
		slices.ContainsFunc(address.params, func(p param) bool {
			return parameters().Subjects.Has(p.name) || p.name == "id" && !isNumber(p.value)
		})
}

// byWikiNamespace knows MediaWiki's special pages, of which only the lists of articles are content.
func byWikiNamespace(address parts) Rule {
	titles := slices.Clone(address.segments)
	for _, p := range address.params {
		if p.name == "title" {
			titles = append(titles, p.value)
		}
	}
	for _, title := range titles {
		namespace, name, found := strings.Cut(title, ":")
		if !found || !addressWords().SpecialNamespaces.Has(namespace) {
			continue
		}
		name, _, _ = strings.Cut(name, "/")
		if addressWords().SpecialLists.Has(name) {
			return ""
		}
		if rule := verbIn(name); rule != "" {
			return rule
		}
		return WikiTool
	}
	return ""
}

// byWording weighs a path's verb against the label. Either alone is often an article:
// a manual's page on DELETE, a town's history, a builder's quote.
func byWording(link Link, address parts, signedIn bool) Rule {
	inPath := verbInPath(address)
	label := readLabel(link.Label)
	if inPath == "" && label.rule == "" {
		return ""
	}
	static := among(address.extension, "html htm xhtml md") && len(address.params) == 0
	article := isArticle(address)
	reference := link.InCode || label.likeCode && (article || static || !address.namesAnObject())
	if KindOfAddress(link.URL) != NotAFile {
		return ""
	}

	if inPath == SignOut || label.rule == SignOut && label.whole {
		// A mistake here ends the person's session, so being signed in settles any doubt.
		if signedIn && (!article || !static) || !article && !link.InCode {
			return SignOut
		}
		return ""
	}
	agree := inPath == label.rule || inPath == Reply && label.rule == Quote
	switch {
	case signedIn && inPath == Delete && !static && !reference:
		return Delete
	case reference:
		return ""
	case agree && label.unmistakable && (!article || !static):
		return inPath
	case inPath == History:
		onWiki := slices.Contains(address.segments, "wiki") && extends(link) && len(address.segments) > 2
		if agree && (address.hasSubject() || onWiki) || endsInRevisions(address) && (address.namesAnObject() || onWiki) && !static {
			return History
		}
	case inPath == Quote:
		if agree && label.whole && address.namesAnObject() {
			return Quote
		}
	case inPath != "" && address.namesAnObject() && (!static || agree && !article):
		return inPath
	case agree && !static && (!article || label.whole && extends(link) && inPath != Delete && slices.Contains(address.segments, "wiki")):
		return inPath
	case inPath == AddToCart && !article && !static:
		return AddToCart
	}
	if label.whole && !article && !static && (label.unmistakable || label.rule != History && address.namesAnObject()) {
		return label.rule
	}
	return ""
}

// actsOnAPost knows a forum's "/posts/44/react" and "report.php?f=2&p=9".
func actsOnAPost(address parts) bool {
	last := len(address.segments) - 1
	if last < 0 || !addressWords().Reactions.Has(address.segments[last]) {
		return false
	}
	return last > 1 && among(address.segments[last-2], "posts post threads comments") && isIdentifier(address.segments[last-1]) ||
		address.segments[last] == "report" && slices.ContainsFunc(address.params, func(p param) bool { return among(p.name, "p pid") })
}

// verbInPath looks at the last three components, as in "/albums/14/destroy" and "/cart/add/7/1".
func verbInPath(address parts) Rule {
	tail := address.segments[max(0, len(address.segments)-3):]
	if slices.ContainsFunc(tail, func(segment string) bool { return verbIn(segment) == AddToCart }) {
		return AddToCart
	}
	for i, segment := range slices.Backward(tail) {
		if rule := verbIn(segment); rule != "" {
			return rule
		}
		if i > 0 && isCart(tail[i-1]) && addressWords().CartVerbs.Has(segment) {
			return AddToCart
		}
		if !isIdentifier(segment) {
			break
		}
	}
	return ""
}

func endsInRevisions(address parts) bool {
	return slices.ContainsFunc(address.segments, func(s string) bool { return among(s, "revisions _history diff _compare") })
}

// extends reports whether the link is its own page's address and one more component.
func extends(link Link) bool {
	rest, found := strings.CutPrefix(weburl.Key(link.URL), strings.TrimSuffix(weburl.Key(link.From), "/")+"/")
	return link.From != "" && found && !strings.Contains(strings.TrimSuffix(rest, "/"), "/")
}

// isArticle reports whether the address lies where sites keep writing, or ends in a headline.
func isArticle(address parts) bool {
	last := len(address.segments) - 1
	if last < 0 || len(address.params) > 0 {
		return false
	}
	return len(splitWords(address.segments[last])) >= 4 && !isIdentifier(address.segments[last]) ||
		slices.ContainsFunc(address.segments[:last], addressWords().ArticleFolders.Has)
}

func isCart(word string) bool { return addressWords().Carts.Has(word) }

func carriesToken(address parts) bool {
	return slices.ContainsFunc(address.params, func(p param) bool {
		name := strings.Join(splitWords(p.name), "")
		return parameters().Tokens.Matches(name) && !parameters().Cursors.Matches(name)
	})
}

// IsSignIn reports whether an address is that of a sign-in or sign-up form.
func IsSignIn(address string) bool { return isSignIn(dissect(address)) }

func isSignIn(address parts) bool {
	known := func(name string) bool { return addressWords().SignIn.Has(strings.Join(splitWords(name), "")) }
	if last := len(address.segments) - 1; last >= 0 && !isArticle(address) {
		if known(address.segments[last]) || last > 0 && known(address.segments[last-1]+address.segments[last]) {
			return true
		}
	}
	return slices.ContainsFunc(address.params, func(p param) bool {
		return among(p.name, "action do mode act task view title") && known(p.value)
	})
}

// repeats spots the addresses that relative links pile up on a site that answers everything.
func repeats(address parts) bool {
	const most = 3
	counts := map[param]int{}
	for _, segment := range address.segments {
		if len(segment) > 2 && !isNumber(segment) {
			counts[param{value: segment}]++
		}
	}
	for _, p := range address.params {
		counts[p]++
	}
	for _, count := range counts {
		if count > most {
			return true
		}
	}
	return false
}
