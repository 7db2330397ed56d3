//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// A copiedPage is a page of an export, with the words and links that its markup doesn't hide.
type copiedPage struct {
	file        string
	text, links string
}

// readCopy reads a run's export, by each page's path and query.
func readCopy(folder string) (map[string]copiedPage, error) {
	manifest, err := os.ReadFile(filepath.Join(folder, copyFolder, "sitekeep-manifest.jsonl"))
	if err != nil {
		return nil, err
	}
	origin := regexp.MustCompile(`http://127\.0\.0\.1:\d+`) // each run's server has another port
	pages := map[string]copiedPage{}
	for line := range bytes.Lines(manifest) {
		var entry struct{ Role, URL, Path string }
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, err
		}
		if entry.Role != "page" {
			continue
		}
		content, err := os.ReadFile(filepath.Join(folder, copyFolder, entry.Path))
		if err != nil {
			return nil, err
		}
		page := readPage(origin.ReplaceAll(content, nil))
		page.file = entry.Path
		pages[origin.ReplaceAllString(entry.URL, "")] = page
	}
	return pages, nil
}

func readPage(content []byte) copiedPage {
	var words, links []string
	var read func(*html.Node)
	read = func(node *html.Node) {
		if node.Type == html.TextNode {
			words = append(words, strings.Fields(node.Data)...)
		}
		if isHidden(node) {
			return
		}
		for _, a := range node.Attr {
			if node.Data == "a" && a.Key == "href" {
				links = append(links, a.Val)
			}
		}
		for child := range node.ChildNodes() {
			read(child)
		}
	}
	root, _ := html.Parse(bytes.NewReader(content)) // reading from memory cannot fail
	read(root)
	slices.Sort(links)
	return copiedPage{text: strings.Join(words, ""), links: strings.Join(slices.Compact(links), " ")}
}

func isHidden(node *html.Node) bool {
	return node.Type == html.ElementNode && (slices.Contains([]string{"head", "style", "script"}, node.Data) ||
		slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
			return a.Key == "hidden" || a.Key == "style" && strings.Contains(strings.ReplaceAll(a.Val, " ", ""), "display:none")
		}))
}

// differingPages lists the addresses that one copy lacks, or at which their text or links differ.
func differingPages(one, other map[string]copiedPage) []string {
	all := maps.Clone(one)
	maps.Copy(all, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(address string) bool {
		a, inOne := one[address]
		b, inOther := other[address]
		return inOne && inOther && a.text == b.text && a.links == b.links
	})
}
