package robots

import (
	"strconv"
	"strings"
	"unicode"
)

type rule struct {
	allow    bool
	written  string
	parts    []string // what stands between the stars
	anchored bool
	length   int
}

func newRule(allow bool, path string) rule {
	r := rule{allow: allow, written: path}
	if path, r.anchored = strings.CutSuffix(path, "$"); r.anchored {
		r.length++
	}
	r.parts = strings.Split(path, "*")
	r.length += len(r.parts) - 1
	for i, part := range r.parts {
		r.parts[i] = canonical(part)
		r.length += len(r.parts[i])
	}
	return r
}

// rank puts the longest rule first, and Allow first on a tie.
func (r rule) rank() int {
	if r.allow {
		return 2*r.length + 1
	}
	return 2 * r.length
}

func (r rule) String() string {
	path := strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return unicode.ReplacementChar
		}
		return c
	}, r.written)
	if r.allow {
		return "Allow: " + path
	}
	return "Disallow: " + path
}

func (r rule) matches(target string) bool {
	rest, ok := strings.CutPrefix(target, r.parts[0])
	if !ok || len(r.parts) == 1 {
		return ok && (!r.anchored || rest == "")
	}
	last := len(r.parts) - 1
	for _, part := range r.parts[1:last] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	if r.anchored {
		return strings.HasSuffix(rest, r.parts[last])
	}
	return strings.Contains(rest, r.parts[last])
}

// Allows judges a path with its query. The deciding line is empty when none applies.
func (r *Rules) Allows(target string) (allowed bool, line string) {
	if len(r.rules) == 0 || target == "/robots.txt" {
		return true, ""
	}
	target = canonical(target)
	for _, rule := range r.rules {
		if rule.matches(target) {
			return rule.allow, rule.String()
		}
	}
	return true, ""
}

// canonical gives one spelling to text that can be percent-encoded in several ways.
// Delimiters stay as they are written, since "/" and "%2F" differ.
func canonical(text string) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		plain := unreserved(c) || strings.IndexByte("/?&=:;@+,!()", c) >= 0
		if c == '%' && i+2 < len(text) {
			if value, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(value), i+2
				plain = unreserved(c)
			}
		}
		if plain {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return string(out)
}

func unreserved(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '-' || c == '.' || c == '_' || c == '~'
}
