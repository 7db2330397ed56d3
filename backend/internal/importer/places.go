package importer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/publicsuffix"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/weburl"
)

// kageFolder holds a folder of files for each host.
const kageFolder = "_kage/"

// places says where on the web a folder's files were.
type places struct {
	home    string // the folder of the site's own host, with its slash, or ""
	address string // of that folder, with its slash
}

// A sign is what the start of a page says about where it came from.
type sign struct {
	address   string // as the tool that saved it wrote down
	canonical string
	wasBuilt  bool
}

const signedWithin = 16 << 10

// signature matches the comments of HTTrack, kage, a browser's "Save as" and SingleFile.
var signature = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(Mirrored from|cloned by kage from|saved from url=\(\d+\)|SingleFile\s+url:)\s*(\S+)`)
})

func signIn(opening []byte) (s sign) {
	tokens := html.NewTokenizer(bytes.NewReader(opening))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if match := signature().FindStringSubmatch(token.Data); token.Type == html.CommentToken && match != nil && s.address == "" {
			s.address, _ = weburl.Typed(match[2])
			s.wasBuilt = match[1] != "Mirrored from"
		}
		attributes := map[string]string{}
		for _, a := range token.Attr {
			attributes[a.Key] = a.Val
		}
		if address := attributes["href"] + attributes["content"]; (attributes["rel"] == "canonical" || attributes["property"] == "og:url") && s.canonical == "" {
			s.canonical, _ = webAddress(address)
		}
	}
	return s
}

// placesOf believes what a tool wrote down, then a folder that is named for a host, and then the pages' canonical links.
// A copy with none of these gets a host that can't exist, the same each time for the same place on disk.
func placesOf(c *container, pages []*copyFile, signs map[*copyFile]sign) places {
	recorded, named, canonical := map[places]int{}, map[places]int{}, map[places]int{}
	absolute, _ := filepath.Abs(c.path)
	for _, page := range pages {
		if address := signs[page].address; address != "" {
			recorded[aligned(page.Path, address)]++
		}
		if address := signs[page].canonical; address != "" {
			canonical[aligned(page.Path, address)]++
		}
		if p, found := hostFolder(page.Path); found {
			named[p]++
		} else if address := hostAddress(filepath.Base(absolute)); address != "" && c.isFolder {
			named[places{"", address}]++
		}
	}
	byName, byLink := commonest(named), commonest(canonical)
	switch {
	case len(recorded) > 0:
		return commonest(recorded)
	case byName.home == byLink.home && weburl.Key(byName.address) == weburl.Key(byLink.address) && len(named) > 0:
		return byLink // which knows the scheme
	case named[byName]*2 > len(pages) || len(named) > 1:
		return byName
	case canonical[byLink]*2 > len(pages):
		return byLink
	}
	home := path.Dir(pages[0].Path) + "/"
	for _, m := range c.members {
		for home != "./" && !strings.HasPrefix(m.name, home) {
			home = path.Dir(strings.TrimSuffix(home, "/")) + "/"
		}
	}
	return places{strings.TrimPrefix(home, "./"), fmt.Sprintf("https://folder-%.4x.invalid/", sha256.Sum256([]byte(absolute)))}
}

func commonest(votes map[places]int) places {
	if len(votes) == 0 {
		return places{}
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(votes)), func(a, b places) int {
		return cmp.Or(votes[a]-votes[b], len(b.address)-len(a.address), cmp.Compare(b.home+b.address, a.home+a.address))
	})
}

// aligned takes from a page's path and its address the folders that they end with alike.
func aligned(name, address string) places {
	onDisk := strings.Split(name, "/")
	onWeb := strings.Split(strings.TrimPrefix(weburl.Path(address), "/"), "/")
	if last := onWeb[len(onWeb)-1]; path.Base(name) == bind.IndexName && len(onDisk) > 1 && unescaped(last) == onDisk[len(onDisk)-2] {
		onWeb = append(onWeb, "")
	}
	onDisk, onWeb = onDisk[:len(onDisk)-1], onWeb[:len(onWeb)-1]
	for len(onDisk) > 0 && len(onWeb) > 0 && onDisk[len(onDisk)-1] == unescaped(onWeb[len(onWeb)-1]) {
		onDisk, onWeb = onDisk[:len(onDisk)-1], onWeb[:len(onWeb)-1]
	}
	return places{strings.Join(append(onDisk, ""), "/"), weburl.Origin(address) + "/" + strings.Join(append(onWeb, ""), "/")}
}

func unescaped(text string) string {
	plain, _ := url.PathUnescape(text)
	return plain
}

// hostFolder finds the outermost folder of a path that is named for a host.
func hostFolder(name string) (places, bool) {
	folders := strings.Split(name, "/")
	for i, folder := range folders[:len(folders)-1] {
		if address := hostAddress(folder); address != "" {
			return places{strings.Join(folders[:i+1], "/") + "/", address}, true
		}
	}
	return places{}, false
}

var hostAndPort = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-z0-9.-]+)(?:[:_+](\d{1,5}))?$`) })

// hostAddress reads a name such as example.org or 127.0.0.1_8080, or gives "".
func hostAddress(name string) string {
	match := hostAndPort().FindStringSubmatch(name)
	if match == nil {
		return ""
	}
	host := match[1]
	_, isPublic := publicsuffix.PublicSuffix(path.Ext(host))
	isPrivate := slices.Contains([]string{".test", ".example", ".local", ".lan", ".internal"}, path.Ext(host))
	if host != "localhost" && net.ParseIP(host) == nil && (!strings.Contains(host, ".") || !isPublic && !isPrivate) {
		return ""
	}
	address, _ := weburl.Typed(strings.TrimSuffix(host+":"+match[2], ":") + "/")
	return address
}

// addressOf undoes what wget does to a name: it keeps the query, and may add an ending after that.
func (p places) addressOf(name string) string {
	inner, isOwn := strings.CutPrefix(name, p.home)
	at := places{p.home, p.address}
	if _, byHost, found := strings.Cut(name, kageFolder); found {
		name, isOwn = byHost, false
	}
	if other, found := hostFolder(name); !isOwn && found {
		if at, inner = other, strings.TrimPrefix(name, other.home); weburl.Site(other.address) == weburl.Site(p.address) {
			at.address = weburl.Origin(p.address) + "/"
		}
	} else if !isOwn {
		inner = name
	}
	inner, query, hasQuery := strings.Cut(inner, "?")
	if path.Base(inner) == bind.IndexName {
		inner = strings.TrimSuffix(inner, bind.IndexName)
	}
	if !hasQuery {
		return at.address + bind.Escape(inner)
	}
	return at.address + bind.Escape(inner) + "?" + strings.TrimSuffix(strings.TrimSuffix(query, ".html"), ".css")
}
