// Package groups finds the largest groups among a site's addresses, each named by a pattern that would leave it out.
package groups

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"sitekeep/crawler/weburl"
)

const (
	deepest  = 5 // folders
	smallest = 3
	shown    = 6
)

// A Group is the addresses below one path, or with one parameter.
type Group struct {
	Pattern string
	Count   int
	Example string

	parent *Group // the group that it narrows
}

// A Tally counts addresses one by one. It keeps only their groups.
type Tally struct {
	total  int
	groups map[string]*Group
}

// Add counts an address.
func (t *Tally) Add(address string) {
	if t.groups == nil {
		t.groups = map[string]*Group{}
	}
	t.total++
	for _, chain := range chainsOf(address) {
		var parent *Group
		for _, pattern := range chain {
			group := t.groups[pattern]
			if group == nil {
				group = &Group{Pattern: pattern, Example: address, parent: parent}
				t.groups[pattern] = group
			}
			group.Count++
			parent = group
		}
	}
}

// chainsOf lists the patterns that match an address, each chain from the widest to the narrowest.
func chainsOf(address string) [][]string {
	query := weburl.Query(address)
	chains := [][]string{pathChain(decode(weburl.Path(address)), query != "")}
	seen := map[string]bool{}
	for parameter := range strings.SplitSeq(decode(query), "&") {
		name, value, assigned := strings.Cut(parameter, "=")
		if !assigned || !isWord(name) || seen[name] {
			continue
		}
		seen[name] = true
		chain := []string{name + "="}
		if isWord(value) {
			chain = append(chain, parameter)
		}
		chains = append(chains, chain)
	}
	return chains
}

// pathChain is an address's folders, then its script or its wiki namespace. A page's own name makes no group.
func pathChain(path string, hasQuery bool) (chain []string) {
	segments := strings.Split(strings.Trim(path, "/"), "/")
	prefix := ""
	for i, segment := range segments[:min(len(segments), deepest)] {
		if segment == "" || strings.Contains(segment, "*") {
			break
		}
		if namespace, _, found := strings.Cut(segment, ":"); found {
			return append(chain, prefix+"/"+namespace+":*")
		}
		if prefix += "/" + segment; i < len(segments)-1 || hasQuery {
			chain = append(chain, prefix)
		}
	}
	return chain
}

func isWord(text string) bool {
	const longest = 20
	return text != "" && len(text) <= longest && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz_-") == ""
}

func decode(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// Largest lists a few groups, the largest first. None holds the front page, since that would be the site itself.
func (t *Tally) Largest(front string) []Group {
	hidden := map[*Group]bool{}
	for _, pattern := range slices.Concat(chainsOf(strings.TrimSuffix(front, "/") + "/-")[0], slices.Concat(chainsOf(front)...)) {
		hidden[t.groups[pattern]] = true
	}
	var all []*Group
	for _, group := range t.groups {
		if group.Count < smallest {
			continue
		}
		all = append(all, group)
		if group.parent != nil && 10*group.Count >= 9*group.parent.Count {
			hidden[group.parent] = true // the narrower name says more of the same addresses
		}
	}
	slices.SortFunc(all, func(a, b *Group) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Pattern, b.Pattern)) })
	var largest []Group
	for _, group := range all {
		if len(largest) < shown && !hidden[group] && !t.toldByParent(group, hidden) {
			largest = append(largest, *group)
		}
	}
	return largest
}

// toldByParent reports a group that lies in one that is shown. Only a group of most of the site is worth taking apart.
func (t *Tally) toldByParent(group *Group, hidden map[*Group]bool) bool {
	for parent := group.parent; parent != nil; parent = parent.parent {
		if !hidden[parent] && (2*parent.Count <= t.total || 10*group.Count < parent.Count) {
			return true
		}
	}
	return false
}
