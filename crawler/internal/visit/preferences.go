package visit

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/weburl"
)

// A link that chooses a language, a skin or a currency must not choose it for the pages that follow.
// Only the start address may: it is the person's own choice.

// longestChoice tells a choice from a token, which the site may well need back.
const longestChoice = 24

var (
	namesPreference = recipe.Pattern("preferences")
	namesSwitch     = recipe.Pattern("preferenceSwitches")
	meansYes        = recipe.Pattern("meansYes")
)

// isPreference knows a cookie by its name, or by a value that only repeats the address that set it.
func isPreference(name, value, address string) bool {
	return namesPreference(name) && len(value) <= 4*longestChoice || repeatsAddress(value, address) && !recipe.Generic().Parameters.SessionsIfLong.Has(name)
}

func repeatsAddress(value, address string) bool {
	value = strings.Trim(value, `"`)
	return isChoice(value) && slices.ContainsFunc(partsOf(address), func(part string) bool { return strings.EqualFold(part, value) })
}

func isChoice(value string) bool {
	return value != "" && len(value) <= longestChoice && !meansYes(value)
}

func partsOf(address string) []string {
	return strings.FieldsFunc(weburl.Path(address)+"?"+weburl.Query(address), func(r rune) bool { return strings.ContainsRune("/?&;=", r) })
}

// isSwitch knows a link that does nothing but choose: "/locale/de", or its own page with "?skin=plain".
// The site may note the choice in its session, where no cookie shows it.
func isSwitch(t task.Task) bool {
	if t.Redirects > 0 {
		return false
	}
	segments := strings.Split(strings.Trim(weburl.Path(t.Target), "/"), "/")
	if last := len(segments) - 1; last > 0 && namesSwitch(segments[last-1]) && len(segments[last]) <= len("zh-hans") {
		return true
	}
	own, _ := url.ParseQuery(weburl.Query(t.Target))
	before, _ := url.ParseQuery(weburl.Query(t.FoundIn))
	for name := range own {
		if namesSwitch(name) && own.Get(name) != before.Get(name) && (before.Has(name) || weburl.Path(t.Target) == weburl.Path(t.FoundIn)) {
			return true
		}
	}
	return false
}

// keepPreferences sees to it that a request changes none. A switch is asked for as by a stranger, unless that would sign the person out.
func (c *Config) keepPreferences(t task.Task, request *gate.Request) {
	switch {
	case t.IsStart:
	case isSwitch(t) && !c.SignedIn:
		request.NoCookies, request.SiftCookies = true, func(header http.Header) { header.Del("Set-Cookie") }
	default:
		request.SiftCookies = siftCookies(t)
	}
}

func siftCookies(t task.Task) func(http.Header) {
	return func(header http.Header) {
		if len(header["Set-Cookie"]) == 0 {
			return
		}
		goesBack := false
		if location := header.Get("Location"); location != "" {
			to, _ := weburl.Resolve(t.Target, location)
			if to == t.Target {
				return // the site will not go on without them
			}
			goesBack = t.Redirects == 0 && t.FoundIn != "" && weburl.Key(to) == weburl.Key(t.FoundIn)
		}
		dropCookies(header, func(name, value string) bool {
			return isPreference(name, value, t.Target) || goesBack && isChoice(value) && len(value) <= longestChoice/2
		})
	}
}

// siftLoaded is for what a page's scripts ask for, perhaps at a press of ours.
func siftLoaded(address string) func(http.Header) {
	return func(header http.Header) {
		dropCookies(header, func(name, value string) bool { return namesPreference(name) && repeatsAddress(value, address) })
	}
}

func dropCookies(header http.Header, unwanted func(name, value string) bool) {
	kept := slices.DeleteFunc(header["Set-Cookie"], func(line string) bool {
		pair, _, _ := strings.Cut(line, ";")
		name, value, _ := strings.Cut(pair, "=")
		return unwanted(strings.TrimSpace(name), strings.TrimSpace(value))
	})
	if header.Del("Set-Cookie"); len(kept) > 0 {
		header["Set-Cookie"] = kept
	}
}
