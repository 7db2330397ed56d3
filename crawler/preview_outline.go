package crawler

import (
	"cmp"
	"hash/maphash"
	"maps"
	"net/url"
	"slices"
	"strings"

	"sitekeep/crawler/weburl"
)

// A Section is a folder of a site.
type Section struct {
	Path     string    `json:"path"`               // with both slashes, as in an address
	Name     string    `json:"name"`               // its last part, decoded
	Pages    int       `json:"pages"`              // in it and below
	Sections []Section `json:"sections,omitempty"` // the largest that hold more than one page, by name
}

const (
	outlineDepth  = 3
	mostFolders   = 50_000
	sectionsShown = 40
)

// An outline counts pages by folder, each once.
type outline struct {
	root    folderCount
	folders int
	seed    maphash.Seed
	seen    map[uint64]struct{}
}

type folderCount struct {
	pages int
	below map[string]*folderCount
}

func (o *outline) add(address string) (isNew bool) {
	if o.seen == nil {
		o.seed, o.seen = maphash.MakeSeed(), map[uint64]struct{}{}
	}
	key := maphash.String(o.seed, weburl.Key(address))
	if _, seen := o.seen[key]; seen {
		return false
	}
	o.seen[key] = struct{}{}
	at := &o.root
	at.pages++
	names := strings.SplitN(weburl.Path(address)[1:], "/", outlineDepth+1)
	for _, name := range names[:len(names)-1] {
		if at.below[name] == nil {
			if name == "" || o.folders >= mostFolders && at != &o.root || len(at.below) >= mostFolders {
				break
			}
			if at.below == nil {
				at.below = map[string]*folderCount{}
			}
			at.below[strings.Clone(name)] = &folderCount{}
			o.folders++
		}
		at = at.below[name]
		at.pages++
	}
	return true
}

func (o *outline) sections() Section { return o.root.section("/", "") }

func (f *folderCount) section(path, name string) Section {
	section := Section{Path: path, Name: name, Pages: f.pages}
	if decoded, err := url.PathUnescape(name); err == nil {
		section.Name = strings.ToValidUTF8(decoded, "\uFFFD")
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(f.below)), func(name string) bool { return f.below[name].pages < 2 })
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(f.below[b].pages-f.below[a].pages, cmp.Compare(a, b)) })
	for _, name := range slices.Sorted(slices.Values(names[:min(len(names), sectionsShown)])) {
		section.Sections = append(section.Sections, f.below[name].section(path+name+"/", name))
	}
	return section
}
