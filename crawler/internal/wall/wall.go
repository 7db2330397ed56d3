// Package wall knows a page that stands in the content's way: a bot check, a sign-in form or a consent page.
// Each takes two signs that agree, since an article may share a wall's words and any page may hold its form.
package wall

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/weburl"
)

// A Kind is what a wall asks for.
type Kind int

// None is for content.
const (
	None Kind = iota
	BotCheck
	SignIn
	Consent
)

// Lengths of a page's prose, in bytes.
const (
	notice      = 400
	longNotice  = 1500
	longestWall = 4000
)

var (
	namesPuzzle    = recipe.Pattern("puzzleNames")
	suspectsBot    = recipe.Pattern("suspectsBot")
	titlesSignIn   = recipe.Pattern("signInTitles")
	pleadsToSignIn = recipe.Pattern("pleadsToSignIn")
	takesPart      = recipe.Pattern("takesPart")
	aboutConsent   = recipe.Pattern("aboutConsent")
	titlesConsent  = recipe.Pattern("consentTitles")
	givesConsent   = recipe.Pattern("givesConsent")
	refusesConsent = recipe.Pattern("refusesConsent")
	botAddress     = recipe.Pattern("botCheckAddresses")
	consentAddress = recipe.Pattern("consentAddresses")
)

// Of judges a page, stripped or not. It was found at address after asked was asked for.
func Of(root *html.Node, asked, address string) Kind {
	page := read(root)
	if page.length > longestWall || len(page.choices) == 0 && page.fields+page.puzzles == 0 {
		return None
	}
	moved := weburl.Path(asked) != weburl.Path(address) || weburl.Site(asked) != weburl.Site(address)
	switch {
	case page.checksForBot(moved && botAddress(place(address))):
		return BotCheck
	case page.asksToSignIn(moved):
		return SignIn
	case !consentAddress(weburl.Path(asked)) && page.asksForConsent(moved, namesConsent(asked, address)):
		return Consent
	}
	return None
}

// MayLeadToConsent reports whether one address sends its reader to another that is named for consent, or that names the way back.
func MayLeadToConsent(from, to string) bool {
	query, _ := url.QueryUnescape(weburl.Query(to))
	return namesConsent(from, to) || strings.Contains(query, weburl.Origin(from)+weburl.Path(from))
}

func namesConsent(from, to string) bool {
	return consentAddress(place(to)) && !consentAddress(place(from))
}

// place leaves out the query, which names the page to come back to.
func place(address string) string { return weburl.Host(address) + weburl.Path(address) }

func (p *outline) checksForBot(sentThere bool) bool {
	if p.length > longNotice || p.passwords+p.letters > 0 {
		return false
	}
	if p.puzzles > 0 && (sentThere || p.length < notice && p.fields == 0 && p.pictures < 2) {
		return true
	}
	hasTest := p.puzzles > 0 || sentThere || p.length < notice && (p.fields > 0 || p.offers(suspectsBot))
	return hasTest && (p.says(suspectsBot) || p.offers(suspectsBot))
}

func (p *outline) asksToSignIn(moved bool) bool {
	if p.length > longNotice || p.passwords > 1 || p.passwords+p.fields == 0 {
		return false
	}
	titled := p.isTitled(titlesSignIn)
	if p.passwords == 0 && !titled {
		return false // which spares most pages the patterns below
	}
	// A forum's every page may have the form, and ask its guests to sign in before they reply.
	pleads := p.says(func(text string) bool { return pleadsToSignIn(text) && !takesPart(text) })
	if p.passwords == 0 {
		return pleads && p.length < notice
	}
	return titled && (pleads || moved || p.length < notice) || p.length < notice && (pleads || moved && p.links < 10)
}

func (p *outline) asksForConsent(moved, sentThere bool) bool {
	if !sentThere && (p.links >= 15 || p.hasArticle || !moved && !p.isTitled(titlesConsent)) {
		return false // which spares most pages the patterns below
	}
	if !p.offers(refusesConsent) && !p.offers(givesConsent) || !p.says(aboutConsent) {
		return false
	}
	if sentThere || p.isTitled(titlesConsent) {
		return true
	}
	onTheSubject := 0
	for _, text := range p.prose {
		if aboutConsent(text) {
			onTheSubject += len(text)
		}
	}
	return 2*onTheSubject > p.length && p.pictures < 2 && p.links < 8
}
