package weburl

import (
	"strconv"
	"strings"

	"sitekeep/crawler/internal/recipe"
)

// The rules that Clean reports.
const (
	RuleSessionID = "session_id"
	RuleTracking  = "tracking_parameter"
)

// Key is equal for addresses that name the same page. It has no scheme, credentials, "www." or fragment
// (a hash route stays), and one spelling of each escape. It drops no parameter: see Clean.
func Key(address string) string {
	page, _ := Split(address)
	page, route := cutBefore(page, '#')
	rest := page[pathStart(page):]
	if strings.IndexByte(rest, '?') == len(rest)-1 {
		rest = strings.TrimSuffix(rest, "?")
	}
	if !strings.HasPrefix(rest, "/") {
		rest = "/" + rest
	}
	return Site(page) + normaliseEscapes(rest) + normaliseEscapes(route)
}

// Marks that mean the same escaped or not are written plainly; those that may separate parts stay as they came.
func isSameUnescaped(c byte) bool { return isUnreserved(c) || strings.IndexByte("!'()*", c) >= 0 }

func mayStandPlain(c byte) bool {
	return isUnreserved(c) || c == '/' || strings.IndexByte("!'()*?#:@$&+,;=", c) >= 0
}

func normaliseEscapes(text string) string {
	start := 0
	for start < len(text) && mayStandPlain(text[start]) {
		start++
	}
	if start == len(text) {
		return text
	}
	var out strings.Builder
	out.WriteString(text[:start])
	for i := start; i < len(text); i++ {
		c, plain := text[i], mayStandPlain(text[i])
		if c == '%' && i+2 < len(text) && isHex(text[i+1]) && isHex(text[i+2]) {
			value, _ := strconv.ParseUint(text[i+1:i+3], 16, 8)
			c, plain = byte(value), isSameUnescaped(byte(value))
			i += 2
		}
		if plain {
			out.WriteByte(c)
		} else {
			writeEscaped(&out, c)
		}
	}
	return out.String()
}

// Clean drops well-known session ids and tracking parameters. The rule is "" if nothing went.
func Clean(address string) (cleaned, rule string) {
	cleaned = editParameters(address, func(name, value string) (keep bool, newValue string) {
		switch {
		case isSessionID(name, value):
			rule = RuleSessionID
		case !isTracking(name):
			return true, value
		case rule == "":
			rule = RuleTracking
		}
		return false, ""
	})
	return cleaned, rule
}

// Blank empties the value of each session id and drops credentials, for an address that is shown or handed on.
func Blank(address string) string {
	return editParameters(WithoutCredentials(address), func(name, value string) (bool, string) {
		if isSessionID(name, value) {
			return true, ""
		}
		return true, value
	})
}

// editParameters applies edit to the query's parameters, and to session ids after a ";" in the path.
func editParameters(address string, edit func(name, value string) (keep bool, newValue string)) string {
	page, fragment := cutBefore(address, '#')
	if !strings.Contains(page, "=") {
		return address
	}
	page, query := cutBefore(page, '?')
	if start := pathStart(page); strings.Contains(page[start:], ";") {
		segments := strings.Split(page[start:], "/")
		for i, segment := range segments {
			name, parameters := cutBefore(segment, ';')
			segments[i] = name + editList(parameters, ";", func(name, value string) (bool, string) {
				if !isSessionID(name, value) {
					return true, value
				}
				return edit(name, value)
			})
		}
		page = page[:start] + strings.Join(segments, "/")
	}
	return page + editList(query, "&", edit) + fragment
}

// editList edits "?a=1&b=2" or ";a=1;b=2". With no parameter left, the leading mark goes too.
func editList(list, separator string, edit func(name, value string) (bool, string)) string {
	if list == "" {
		return ""
	}
	var kept []string
	for parameter := range strings.SplitSeq(list[1:], separator) {
		name, value, hasValue := strings.Cut(parameter, "=")
		if !hasValue {
			kept = append(kept, parameter)
		} else if keep, value := edit(name, value); keep {
			kept = append(kept, name+"="+value)
		}
	}
	if len(kept) == 0 {
		return ""
	}
	return list[:1] + strings.Join(kept, separator)
}

func isSessionID(name, value string) bool {
	known, name := &recipe.Generic().Parameters, strings.ToLower(name)
	if known.SessionsIfLong.Has(name) {
		// An empty one has been blanked.
		return (value == "" || len(value) >= 32) && strings.Trim(value, "0123456789abcdefABCDEF") == ""
	}
	return known.Sessions.Matches(name)
}

func isTracking(name string) bool {
	return recipe.Generic().Parameters.Tracking.Matches(strings.ToLower(name))
}
