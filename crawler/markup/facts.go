package markup

import (
	"hash/fnv"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/weburl"
)

// Facts are what a page says about itself. Addresses are absolute, or "".
type Facts struct {
	Title     string
	Canonical string
	Robots    string // the robots meta tag, in lower case
	Icon      string
	Refresh   Refresh
	// Scripts names all code that a browser would run: a script's address, "inline:" and a digest,
	// or a handler's name, ":" and a digest. Data blocks such as JSON are not code.
	Scripts     []string
	HasPassword bool
}

// A Refresh is a meta tag that forwards the reader. URL is "" if the page has none, or only reloads itself.
type Refresh struct {
	URL     string
	Seconds float64
}

// Facts reads the document as it is, so call it before Rewrite. base is the document's own address.
func (d *Document) Facts(base *weburl.Base) Facts {
	reading := factReader{base: declaredBase(d.Root, base), seen: map[string]bool{}}
	for node := range elements(d.Root) {
		reading.element(node)
		for i := range node.Attr {
			a := &node.Attr[i]
			if strings.HasPrefix(a.Key, "on") || a.Key == "srcdoc" && strings.Contains(lower(a.Val), "<script") {
				reading.script(a.Key + ":" + digest(a.Val))
			}
		}
	}
	return reading.Facts
}

type factReader struct {
	Facts
	base *weburl.Base
	seen map[string]bool
}

func (r *factReader) element(node *html.Node) {
	switch node.Data {
	case "title":
		if r.Title == "" && node.Namespace == "" {
			r.Title = collapseSpace(ownText(node))
		}
	case "link":
		rel := attribute(node, "rel")
		if r.Canonical == "" && hasWord(rel, "canonical") {
			r.Canonical = r.absolute(attribute(node, "href"))
		}
		if hasWord(rel, "icon") || r.Icon == "" && hasWord(rel, "apple-touch-icon") {
			if icon := r.absolute(attribute(node, "href")); icon != "" {
				r.Icon = icon
			}
		}
	case "meta":
		if name := keyword(node, "name"); name == "robots" || name == "sitekeep" {
			r.Robots = strings.TrimPrefix(r.Robots+", "+keyword(node, "content"), ", ")
		}
		if keyword(node, "http-equiv") == "refresh" && r.Refresh.URL == "" && ancestorNamed(node, "template") == nil {
			r.refresh(attribute(node, "content"))
		}
	case "input":
		r.HasPassword = r.HasPassword || keyword(node, "type") == "password"
	case "script":
		if !isCode(keyword(node, "type")) {
			return
		}
		if address := r.absolute(attribute(node, "src")); address != "" {
			r.script(address)
		} else if code := strings.Trim(ownText(node), space); code != "" || node.Namespace != "" || has(node, "src") {
			r.script("inline:" + digest(code+attribute(node, "src")))
		}
	}
}

func (r *factReader) absolute(written string) string {
	if strings.Trim(written, space) == "" {
		return ""
	}
	address, _ := r.base.Resolve(written)
	return address
}

func (r *factReader) script(name string) {
	if !r.seen[name] {
		r.seen[name] = true
		r.Scripts = append(r.Scripts, name)
	}
}

// ParseRefresh reads a Refresh header, which has a refresh tag's form.
func ParseRefresh(value string, base *weburl.Base) Refresh {
	reading := factReader{base: base}
	reading.refresh(value)
	return reading.Refresh
}

// refresh reads "5; url='next.html'" and its looser spellings.
func (r *factReader) refresh(content string) {
	content = strings.TrimLeft(content, space)
	target := strings.TrimLeft(content, "0123456789.")
	seconds, err := strconv.ParseFloat(content[:len(content)-len(target)], 64)
	if err != nil {
		return
	}
	target = strings.TrimLeft(target, space+";,")
	if name, rest, found := strings.Cut(target, "="); found && lower(strings.TrimRight(name, space)) == "url" {
		target = strings.TrimLeft(rest, space)
	}
	if strings.HasPrefix(target, `'`) || strings.HasPrefix(target, `"`) {
		target, _, _ = strings.Cut(target[1:], target[:1])
	}
	if address := r.absolute(target); address != "" {
		r.Refresh = Refresh{URL: address, Seconds: seconds}
	}
}

func isCode(scriptType string) bool {
	return scriptType == "" || scriptType == "module" || strings.Contains(scriptType, "script")
}

func digest(code string) string {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(code))
	return strconv.FormatUint(sum.Sum64(), 16)
}
