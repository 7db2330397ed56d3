package evidence

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"golang.org/x/net/html"
)

// Texts returns the runs of text that a reader can come to see, the title among them.
func Texts(root *html.Node) []string {
	var texts []string
	walk(root, func(node *html.Node) bool {
		if node.Type == html.TextNode {
			if text := strings.TrimSpace(node.Data); text != "" {
				texts = append(texts, text)
			}
		}
		return !holdsNoText(node)
	})
	return texts
}

func holdsNoText(node *html.Node) bool {
	if node.Type != html.ElementNode {
		return false
	}
	switch node.Data {
	case "script", "style", "noscript", "noframes", "iframe":
		return true
	case "template":
		return attribute(node, "shadowrootmode") == ""
	}
	return false
}

// TextDigest is equal for texts that differ only in spacing and in where elements divide them.
func TextDigest(texts []string) string {
	sum := sha256.New()
	var packed []byte
	for _, text := range texts {
		packed = packed[:0]
		for i := range len(text) {
			if text[i] > ' ' {
				packed = append(packed, text[i])
			}
		}
		sum.Write(packed)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// AsksToSignIn reports whether a page asks for one password, where a form to change or choose one has several.
func AsksToSignIn(root *html.Node) bool {
	passwords := 0
	walk(root, func(node *html.Node) bool {
		if node.Type == html.ElementNode && node.Data == "input" && strings.EqualFold(attribute(node, "type"), "password") &&
			attribute(node, "autocomplete") != "new-password" {
			passwords++
		}
		return !holdsNoText(node)
	})
	return passwords == 1
}

// walk visits a node, and what is in it if enter says so.
func walk(node *html.Node, enter func(*html.Node) bool) {
	if enter(node) {
		for child := node.FirstChild; child != nil; child = child.NextSibling {
			walk(child, enter)
		}
	}
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
