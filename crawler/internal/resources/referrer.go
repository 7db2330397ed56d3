package resources

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/gate"
)

// referrers are a document's referrer policies, read before stripping removes them.
type referrers struct {
	policy    string
	byElement map[*html.Node]string
	byAddress map[string]string
}

func readReferrers(text []byte, root *html.Node) (r referrers) {
	if !bytes.Contains(text, []byte("eferrer")) && !bytes.Contains(text, []byte("EFERRER")) {
		return r
	}
	r.byElement, r.byAddress = map[*html.Node]string{}, map[string]string{}
	for node := range root.Descendants() {
		if node.Data == "meta" && strings.EqualFold(attribute(node, "name"), "referrer") {
			r.policy = gate.ReferrerPolicy(r.policy, attribute(node, "content"))
		} else if strings.Contains(strings.ToLower(attribute(node, "rel")), "noreferrer") {
			r.byElement[node] = "no-referrer"
		} else if own := attribute(node, "referrerpolicy"); own != "" {
			r.byElement[node] = gate.ReferrerPolicy(own)
			if node.Parent.Data == "picture" {
				r.byElement[node.Parent] = r.byElement[node]
			}
		}
	}
	return r
}

func (r *referrers) note(address string, node *html.Node) {
	if node != nil && node.Data == "source" {
		node = node.Parent
	}
	if policy := r.byElement[node]; policy != "" {
		r.byAddress[address] = policy
	}
}

// ReferrerPolicy is the policy under which the document asks for one of its addresses, or "" for the default.
func (r *Refs) ReferrerPolicy(address string) string {
	return cmp.Or(r.referrers.byAddress[address], r.referrers.policy)
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
