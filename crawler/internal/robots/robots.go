// Package robots reads robots.txt as RFC 9309 says, with Crawl-delay and Sitemap lines.
package robots

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"sitekeep/crawler/internal/widetext"
)

const (
	// Token is the name by which a site addresses Sitekeep.
	Token = "sitekeep"
	// Limit is how much of a file is read.
	Limit = 1 << 20

	longestDelay = 24 * time.Hour
)

// Rules are what one file says to one program. The zero value allows everything.
type Rules struct {
	CrawlDelay *time.Duration
	Sitemaps   []string // as written

	rules []rule // the deciding one first
}

// An audience gathers every group addressed to one name.
type audience struct {
	named bool
	rules []rule
	delay *time.Duration

	inGroup bool
	// A Crawl-delay doesn't end a group, yet its author means it only for the names just above it.
	inDelayGroup bool
}

type parser struct {
	agent         string
	own, everyone audience
	sitemaps      []string

	sawRule, sawDelay bool // since the last User-agent line
}

// Parse reads a file for the program called agent. Of a longer file, the lines within Limit count.
func Parse(file []byte, agent string) *Rules {
	cut := len(file) > Limit
	narrow, _ := widetext.Narrow(bytes.NewReader(file[:min(len(file), Limit)]))
	text, _ := io.ReadAll(narrow) // decoding replaces what it cannot read
	if cut {
		text = text[:bytes.LastIndexAny(text, "\r\n")+1]
	}
	p := parser{agent: productToken(agent)}
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		if at := strings.IndexAny(line, ":："); at >= 0 {
			_, width := utf8.DecodeRuneInString(line[at:])
			p.record(strings.ToLower(trim(line[:at])), trim(line[at+width:]))
		}
	}
	chosen := p.everyone
	if p.own.named {
		chosen = p.own
	}
	slices.SortStableFunc(chosen.rules, func(a, b rule) int { return cmp.Compare(b.rank(), a.rank()) })
	return &Rules{CrawlDelay: chosen.delay, Sitemaps: p.sitemaps, rules: chosen.rules}
}

func (p *parser) record(key, value string) {
	switch key {
	case "user-agent", "useragent", "user agent":
		p.address(value)
	case "allow", "disallow":
		p.sawRule = true
		for _, a := range []*audience{&p.own, &p.everyone} {
			if a.inGroup && value != "" {
				a.rules = append(a.rules, rulesFor(key == "allow", value)...)
			}
		}
	case "crawl-delay":
		p.sawDelay = true
		delay, ok := parseDelay(value)
		for _, a := range []*audience{&p.own, &p.everyone} {
			if ok && a.inDelayGroup && (a.delay == nil || delay > *a.delay) {
				a.delay = &delay
			}
		}
	case "sitemap", "site-map":
		if value != "" {
			p.sitemaps = append(p.sitemaps, value)
		}
	}
}

func (p *parser) address(name string) {
	for _, a := range []*audience{&p.own, &p.everyone} {
		a.inGroup = a.inGroup && !p.sawRule
		a.inDelayGroup = a.inDelayGroup && !p.sawRule && !p.sawDelay
	}
	p.sawRule, p.sawDelay = false, false
	var a *audience
	switch {
	case name == "*" || strings.HasPrefix(name, "* "):
		a = &p.everyone
	case p.agent != "" && productToken(name) == p.agent:
		a = &p.own
	default:
		return
	}
	a.named, a.inGroup, a.inDelayGroup = true, true, true
}

// productToken is "examplebot" for "ExampleBot/2.1".
func productToken(name string) string {
	end := strings.IndexFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
	if end >= 0 {
		name = name[:end]
	}
	return strings.ToLower(name)
}

func parseDelay(value string) (time.Duration, bool) {
	number := strings.TrimRightFunc(value, func(r rune) bool { return unicode.IsLetter(r) || r == ' ' })
	seconds, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if err != nil || seconds < 0 {
		return 0, false
	}
	return time.Duration(min(seconds, longestDelay.Seconds()) * float64(time.Second)), true
}

// rulesFor reads a path that isn't UTF-8 both as bytes and as Windows-1252: either may be what the site's links use.
func rulesFor(allow bool, path string) []rule {
	rules := []rule{newRule(allow, path)}
	if !utf8.ValidString(path) {
		western, _ := charmap.Windows1252.NewDecoder().String(path)
		rules = append(rules, newRule(allow, trim(western)))
	}
	return rules
}

func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\x1a' })
}
