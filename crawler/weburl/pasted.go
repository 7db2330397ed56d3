package weburl

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	openers = "([{（【〔"
	closers = ")]}）】〕"
	// stops never stand unescaped in an address that is quoted in a sentence.
	stops = "\"<>`“”‘’«»「」『』《》【】，。、；！"
)

type pastePatterns struct{ schemes, start, otherScheme, complete *regexp.Regexp }

var pasted = sync.OnceValue(func() pastePatterns {
	return pastePatterns{
		schemes:     regexp.MustCompile(`(?i)^(?:https?:?//\s*)*(https?)(?::|;|)//\s*`),
		start:       regexp.MustCompile(`(?i)https?:?//|\bwww\.`),
		otherScheme: regexp.MustCompile(`(?i)^(javascript|data|mailto|file):`),
		complete:    regexp.MustCompile(`^(\w+://)?[^/]+\.[^/]+$|^\w+://[^/]+$|/$|\.(html?|php|aspx?|pdf)$`),
	}
})

// find returns the address in pasted text: alone, or inside brackets, a Markdown link or a sentence.
// Text that holds several different ones is ambiguous. Text that holds none comes back tidied.
func find(text string) (address string, ambiguous bool) {
	text = oneScheme(strings.TrimSpace(text))
	if pasted().otherScheme.MatchString(text) || len(text) > 2*MaxLength {
		return tidy(text), false
	}
	if _, target, isLink := strings.Cut(text, "]("); isLink && strings.HasPrefix(text, "[") {
		text = "(" + target
	}
	found := quotedAddresses(text)
	whole := oneScheme(tidy(withoutBrackets(text)))
	switch {
	case len(found) > 1:
		return whole, true
	case len(found) == 0, strings.HasPrefix(whole, found[0]) && !endsAt(found[0], whole[len(found[0]):]):
		return whole, false
	}
	return found[0], false
}

// quotedAddresses lists the different addresses that begin a word. One inside another's path or query is part of that.
func quotedAddresses(text string) (found []string) {
	for {
		at := pasted().start.FindStringIndex(text)
		if at == nil {
			return found
		}
		word := text[strings.LastIndexFunc(text[:at[0]], endsAddress)+1 : at[0]]
		text = text[at[0]:]
		end := addressEnd(text)
		address := oneScheme(tidy(strings.TrimRight(text[:end], ".,;:!?'*")))
		inside := strings.ContainsAny(word, "/=@") || strings.HasSuffix(word, ".") || strings.HasSuffix(word, "-")
		if !inside && strings.ContainsAny(address, ".:") && (len(found) == 0 || found[0] != address) {
			found = append(found, address)
		}
		text = text[end:]
	}
}

func endsAddress(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(stops, r) }

// addressEnd stops at a space, a quotation mark, or a bracket that the address did not open.
func addressEnd(text string) int {
	open := 0
	for i, r := range text {
		switch {
		case endsAddress(r), open == 0 && strings.ContainsRune(closers, r):
			return i
		case strings.ContainsRune(openers, r):
			open++
		case strings.ContainsRune(closers, r):
			open--
		}
	}
	return len(text)
}

// endsAt tells words that follow an address from a path that has spaces or marks in it.
func endsAt(address, rest string) bool {
	words := strings.TrimLeft(rest, ".,;:!?")
	first, _ := utf8.DecodeRuneInString(words)
	switch {
	case words == "":
		return false
	case strings.ContainsAny(words, "\r\n"), strings.ContainsRune("，。", first) && pasted().complete.MatchString(address) && strings.Count(address, "/") > 2:
		return true
	case !unicode.IsSpace(first):
		return false
	}
	return pasted().complete.MatchString(address) ||
		!pasted().complete.MatchString("/"+rest) && !strings.Contains(rest, "/") && len(strings.Fields(rest)) > 1
}

func withoutBrackets(text string) string {
	first, before := utf8.DecodeRuneInString(text)
	last, after := utf8.DecodeLastRuneInString(text)
	if strings.ContainsRune(openers, first) && strings.ContainsRune(closers, last) && !isLocalOrNumeric(text[before:len(text)-after]) {
		return text[before : len(text)-after]
	}
	return text
}

// oneScheme mends a scheme that lacks its colon, and keeps the last of several: the one that was pasted.
func oneScheme(text string) string { return pasted().schemes.ReplaceAllString(text, "$1://") }
