package evidence

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"sitekeep/crawler/weburl"
)

// A Page is a page as the server sent it, boiled down to what its scripts might act on.
type Page struct {
	Scripts Scripts

	scripts      []string
	kinds        map[kind]struct{}
	needsScripts bool // whatever the evidence
	sample       bool
}

// A kind of markup is an element, a class, an attribute, or something in the text that scripts look for.
type kind struct {
	sort  byte
	value string
}

// A source is what is known of one script's code.
type source struct {
	words   map[string]struct{}
	drawing bool
}

// Describe reads a page before it is stripped. fetch returns a script's code, and is called once for each.
func (j *Judge) Describe(root *html.Node, address string, scripts []string, fetch func(address string) []byte) *Page {
	d := description{Page: &Page{Scripts: Name(scripts), scripts: scripts, kinds: map[kind]struct{}{}}}
	for _, source := range j.sourcesOf(scripts, fetch) {
		d.sources = append(d.sources, source)
		d.needsScripts = d.needsScripts || source.drawing
	}
	walk(root, func(node *html.Node) bool {
		if node.Type == html.ElementNode && node.Data == "script" && node.FirstChild != nil {
			source := readSource("", node.FirstChild.Data)
			d.sources = append(d.sources, source)
			d.needsScripts = d.needsScripts || source.drawing
		}
		return true
	})
	walk(root, d.read)
	// A script can pick a page by its address.
	for segment := range strings.SplitSeq(weburl.Path(address), "/") {
		if name, _, _ := strings.Cut(segment, "."); d.mentioned(name) {
			d.add('/', name)
		}
	}
	if weburl.Query(address) != "" {
		d.add('?', "")
	}
	if !d.hasText {
		d.add('0', "")
	}
	return d.Page
}

func (j *Judge) sourcesOf(scripts []string, fetch func(string) []byte) []*source {
	var reads []func() *source
	j.mu.Lock()
	if len(j.sources) > mostSources {
		clear(j.sources)
	}
	for _, script := range scripts {
		if !strings.HasPrefix(script, "http") {
			continue
		}
		if j.sources[script] == nil {
			j.sources[script] = sync.OnceValue(func() *source { return readSource(script, string(fetch(script))) })
		}
		reads = append(reads, j.sources[script])
	}
	j.mu.Unlock()

	sources := make([]*source, len(reads))
	var group sync.WaitGroup
	for i, read := range reads {
		group.Go(func() { sources[i] = read() })
	}
	group.Wait()
	return sources
}

const mostSources = 200

func readSource(address, code string) *source {
	s := &source{words: map[string]struct{}{}}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool {
		return r < 0x80 && r != '-' && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	}) {
		if _, known := s.words[word]; !known && len(word) <= 64 {
			s.words[strings.Clone(word)] = struct{}{}
		}
	}
	// Typesetters and diagram libraries act on plain text, which no kind of markup gives away.
	address = strings.ToLower(address)
	for library := range strings.FieldsSeq("MathJax katex KaTeX mermaid asciimath jsMath temml plantuml graphviz WaveDrom abcjs tikzjax nomnoml twemoji") {
		_, named := s.words[library]
		s.drawing = s.drawing || named || strings.Contains(address, strings.ToLower(library))
	}
	return s
}

type description struct {
	*Page
	sources []*source
	hasText bool
	inBody  bool
}

func (d *description) add(sort byte, value string) {
	if _, known := d.kinds[kind{sort, value}]; !known {
		d.kinds[kind{sort, strings.Clone(value)}] = struct{}{}
	}
}

func (d *description) mentioned(word string) bool {
	return slices.ContainsFunc(d.sources, func(s *source) bool {
		_, found := s.words[word]
		return found
	})
}

func (d *description) read(node *html.Node) bool {
	switch node.Type {
	case html.TextNode:
		d.hasText = d.hasText || d.inBody && strings.TrimSpace(node.Data) != ""
		for _, mark := range [...]string{"$$", `\(`, `\[`, `\begin{`, "{{"} {
			if strings.Contains(node.Data, mark) && d.mentionsText() {
				d.add('"', mark)
			}
		}
	case html.ElementNode:
		d.inBody = d.inBody || node.Data == "body"
		d.element(node)
	default:
	}
	return !holdsNoText(node)
}

func (d *description) mentionsText() bool {
	return d.mentioned("innerHTML") || d.mentioned("textContent") || d.mentioned("nodeValue") || d.mentioned("innerText")
}

func (d *description) element(node *html.Node) {
	d.add('<', node.Data)
	for _, a := range node.Attr {
		switch {
		case a.Key == "class":
			for class := range strings.FieldsSeq(a.Val) {
				d.add('.', withoutCounter(class))
			}
		case a.Key == "id":
			// Most ids are places to link to. An empty box with one is waiting to be filled.
			if isEmptyBox(node) || d.mentioned(a.Val) {
				d.add('#', withoutCounter(a.Val))
			}
		case a.Key == "type", a.Key == "role", a.Key == "is", a.Key == "rel",
			strings.HasPrefix(a.Key, "data-") && (d.mentioned(a.Val) || isEmptyBox(node)):
			d.add('=', a.Key+"="+a.Val)
		default:
			d.add('[', a.Key)
		}
	}
}

func withoutCounter(name string) string { return strings.TrimRight(name, "0123456789") }

func isEmptyBox(node *html.Node) bool {
	child := node.FirstChild
	empty := child == nil || child.NextSibling == nil && child.Type == html.TextNode && strings.TrimSpace(child.Data) == ""
	return empty && node.Data != "span" && node.Data != "a"
}
