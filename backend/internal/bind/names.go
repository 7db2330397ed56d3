package bind

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"sitekeep/crawler/weburl"
)

// OwnPrefix starts the name of everything in an export that is Sitekeep's own, and of nothing that is the site's.
const OwnPrefix = "sitekeep-"

// IndexName is the first page of an export.
const IndexName = "index.html"

// Lengths in UTF-16 units, as Windows counts. With marks and an extension, a path stays under 200.
const (
	maxFolders = 90
	maxFolder  = 40
	maxStem    = 60
)

// madeHost is where capture puts what it made itself, such as a canvas's picture.
const madeHost = "sitekeep.invalid"

// A namer gives each address a path that is legal, and distinct, on Windows, macOS and exFAT.
// A name depends only on the address and on the names given before it.
type namer struct {
	site    string
	files   map[string]bool   // by folded path
	folders map[string]string // folded path to its one spelling
}

func newNamer(site string) *namer {
	return &namer{site: site, files: map[string]bool{IndexName: true}, folders: map[string]string{}}
}

// name returns a new path. extension chooses one, given the one that the address or filename has.
func (n *namer) name(address, filename string, extension func(own string) (stemKeepsOwn bool, chosen string)) string {
	address = weburl.Blank(address)
	segments, query := n.segments(address)
	last := segments[len(segments)-1]
	if filename = filename[strings.LastIndexAny(filename, `/\`)+1:]; filename != "" {
		last, query = filename, ""
	}
	stem, own := splitExtension(last)
	keepOwn, chosen := extension(strings.ToLower(own))
	if keepOwn {
		stem += own
	} else if strings.EqualFold(chosen, own) {
		chosen = own
	}
	if stem == "" {
		stem = "index"
	}
	if query != "" {
		stem += "-" + strings.NewReplacer("&", "-", "=", "-", "+", "-").Replace(query)
	}
	folder := n.folder(segments[:len(segments)-1])
	stem = legal(stem, folder == "")
	if short := shorten(stem, maxStem); short != stem {
		stem = short + "-" + mark(weburl.Key(address))
	}
	path := folder + stem + chosen
	for try := 0; n.isTaken(path); try++ {
		path = folder + legal(shorten(stem, maxStem)+"-"+mark(weburl.Key(address)+strconv.Itoa(try)), folder == "") + chosen
	}
	n.files[fold(path)] = true
	return path
}

func (n *namer) isTaken(path string) bool {
	folded := fold(path)
	return n.files[folded] || n.folders[folded] != ""
}

// segments returns the decoded path, led by the host if that is another, and followed by any hash route.
func (n *namer) segments(address string) (segments []string, query string) {
	path, query := weburl.Path(address), weburl.Query(address)
	page, _ := weburl.Split(address)
	if _, route, found := strings.Cut(page, "#"); found {
		route, routeQuery, _ := strings.Cut(strings.TrimPrefix(route, "!"), "?")
		path = strings.TrimSuffix(strings.TrimSuffix(path, IndexName), ".html") + route
		query = strings.Trim(query+"&"+routeQuery, "&")
	}
	switch site := weburl.Site(address); site {
	case n.site:
	case madeHost:
		stem, extension := splitExtension(path[1:])
		path = "/captured/" + stem[:min(len(stem), 16)] + extension
	default:
		path = "/" + site + path
	}
	segments = strings.Split(path[1:], "/")
	for i, segment := range segments {
		segments[i] = unescape(segment)
	}
	return segments, unescape(query)
}

// folder returns the path for nested folders, with a final slash. Folders that differ only in case become one.
func (n *namer) folder(segments []string) string {
	path := ""
	for i, segment := range segments {
		if segment == "" {
			continue
		}
		segment = legal(segment, path == "")
		if short := shorten(segment, maxFolder); short != segment {
			segment = short + "-" + mark(segment)
		}
		tooDeep := length(path)+length(segment) > maxFolders
		if tooDeep {
			segment = mark(strings.Join(segments[i:], "/"))
		}
		for try, plain := 0, segment; n.files[fold(path+segment)]; try++ {
			segment = legal(shorten(plain, maxFolder)+"-"+mark(strconv.Itoa(try))[:4], path == "")
		}
		folded := fold(path + segment)
		if n.folders[folded] == "" {
			n.folders[folded] = path + segment + "/"
		}
		if path = n.folders[folded]; tooDeep || length(path) > maxFolders+1 {
			break
		}
	}
	return path
}

// unescape leaves escapes that aren't UTF-8 as they are, so that they still tell names apart.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil && utf8.ValidString(decoded) {
		return decoded
	}
	return text
}

func splitExtension(name string) (stem, extension string) {
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 || len(name)-dot < 2 || len(name)-dot > 12 {
		return name, ""
	}
	if strings.Trim(strings.ToLower(name[dot+1:]), "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		return name, ""
	}
	return name[:dot], name[dot:]
}

// FileName makes a title into a name, without an extension, that any common file system takes.
func FileName(title string) string {
	return legal(shorten(strings.Join(strings.Fields(title), " "), maxStem), false)
}

// legal replaces what some file system forbids or treats specially.
func legal(name string, atTop bool) string {
	name = strings.Map(func(r rune) rune {
		if r == '\u200c' || r == '\u200d' {
			return -1 // some file systems ignore joiners when they compare names
		}
		if !unicode.IsPrint(r) || r == utf8.RuneError || strings.ContainsRune(`<>:"/\|?*%#~`, r) {
			return '_'
		}
		return r
	}, name)
	name = strings.Trim(strings.TrimRight(norm.NFC.String(name), ". "), " ")
	if name == "" || name[0] == '.' {
		name = "_" + strings.TrimPrefix(name, ".")
	}
	folded := fold(name)
	device, _, _ := strings.Cut(folded, ".")
	if isDevice(strings.TrimRight(device, " ")) || atTop && strings.HasPrefix(folded+"-", OwnPrefix) {
		return "_" + name
	}
	return name
}

func isDevice(name string) bool {
	switch name {
	case "con", "prn", "aux", "nul", "conin$", "conout$":
		return true
	}
	return len(name) == 4 && (name[:3] == "com" || name[:3] == "lpt") && name[3] >= '0' && name[3] <= '9'
}

// fold is equal for names that any common file system takes for the same.
func fold(path string) string {
	if !strings.ContainsFunc(path, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(path)
	}
	return norm.NFKD.String(cases.Fold().String(strings.ToUpper(norm.NFKD.String(path))))
}

func length(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

func shorten(text string, most int) string {
	for i, r := range text {
		if most -= utf16.RuneLen(r); most < 0 {
			return text[:i]
		}
	}
	return text
}

func mark(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}
