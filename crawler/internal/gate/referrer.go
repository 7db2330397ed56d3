package gate

import "strings"

// ReferrerPolicy picks the policy in force from headers, meta tags and attributes, weakest first. It is "" if none is known.
func ReferrerPolicy(stated ...string) (policy string) {
	for name := range strings.SplitSeq(strings.ToLower(strings.Join(stated, ",")), ",") {
		switch name = strings.TrimSpace(name); name {
		case "no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
			"origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url":
			policy = name
		case "never":
			policy = "no-referrer"
		case "always":
			policy = "unsafe-url"
		case "origin-when-crossorigin":
			policy = "origin-when-cross-origin"
		}
	}
	return policy
}

// refererFor is as much of a page's address as its policy lets a target see.
func refererFor(page, policy string, t *target) string {
	if page == "" {
		return ""
	}
	from, err := parseTarget(page)
	if err != nil {
		return ""
	}
	downgrade, elsewhere := from.url.Scheme == "https" && t.url.Scheme == "http", from.origin != t.origin
	var hidden, originOnly bool
	switch policy {
	case "no-referrer":
		hidden = true
	case "no-referrer-when-downgrade":
		hidden = downgrade
	case "same-origin":
		hidden = elsewhere
	case "origin":
		originOnly = true
	case "strict-origin":
		hidden, originOnly = downgrade, true
	case "origin-when-cross-origin":
		originOnly = elsewhere
	case "unsafe-url":
	default:
		hidden, originOnly = downgrade, elsewhere
	}
	switch {
	case hidden:
		return ""
	case originOnly:
		return from.origin + "/"
	}
	return from.address
}
