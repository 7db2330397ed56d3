package importer

import (
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/weburl"
)

// A folder is a mirror whose files name each other by their paths.
type folder struct {
	*mirror
	places
}

func readFolder(ctx context.Context, c *container) (Source, error) {
	f := &folder{mirror: newMirror(c)}
	f.base, f.locate = f.baseOf, f.find
	f.open = func(r *manifest.Record) (io.ReadCloser, error) { return c.openSized(r.Path, r.Size) }
	log, signs := readHTTrackLog(c), map[*copyFile]sign{}
	for _, m := range c.members {
		if err := cmp.Or(ctx.Err(), c.spend(m.size)); err != nil {
			return nil, err
		}
		logged, isLogged := log.entry(m.name)
		if isToolsOwn(m.name, log) || isLogged && logged.isError {
			continue
		}
		file := &copyFile{Record: &manifest.Record{Path: m.name, Size: m.size, ObservedAt: m.modified.UTC(), DiscoveredAt: m.modified.UTC()}}
		file.Type, file.contentType = typeOf(c, m.name)
		if file.Size > largestMarkup && file.HoldsMarkup() {
			return nil, c.tooLarge()
		}
		if file.Type == bind.PageType {
			signs[file] = signIn(c.opening(m.name, signedWithin))
			file.wasBuilt = signs[file].wasBuilt
		}
		if isLogged {
			signs[file] = sign{address: logged.address}
		}
		f.files = append(f.files, file)
	}
	pages := slices.DeleteFunc(slices.Clone(f.files), func(file *copyFile) bool { return file.Type != bind.PageType })
	if len(pages) == 0 {
		return nil, c.unknown()
	}
	f.places = placesOf(c, pages, signs)
	f.byPath = map[string]*copyFile{}
	for _, file := range f.files {
		f.name(file, signs[file].address)
	}
	f.files = slices.DeleteFunc(f.files, func(file *copyFile) bool { return f.byPath[file.Path] != file })
	f.header.StartURL = slices.MinFunc(pages, f.compareAsStart).URL
	return f, nil
}

// name gives a file its address. Of two with one address, such as index.html and index-2.html, the second stands for the first.
func (f *folder) name(file *copyFile, recorded string) {
	address, err := webAddress(cmp.Or(recorded, f.addressOf(file.Path)))
	if file.URL, _ = weburl.Split(address); err != nil {
		return
	}
	if first := f.byKey[keyOf(file.URL)]; first != nil {
		f.byPath[file.Path] = first
		return
	}
	f.byPath[file.Path], f.byKey[keyOf(file.URL)] = file, file
	if index := file.URL + bind.IndexName; strings.HasSuffix(file.URL, "/") && path.Base(file.Path) == bind.IndexName {
		f.forwards[keyOf(index)] = forward{index, file.URL}
	}
}

// compareAsStart prefers the site's own host, then the outermost folder, then its front page.
func (f *folder) compareAsStart(a, b *copyFile) int {
	rank := func(file *copyFile) []int {
		isAway, isNamed := weburl.Site(file.URL) != weburl.Site(f.address), !strings.HasPrefix(strings.ToLower(path.Base(file.Path)), "index.")
		number := map[bool]int{true: 1}
		return []int{number[isAway], strings.Count(weburl.Path(file.URL), "/"), number[isNamed], len(file.URL)}
	}
	return slices.Compare(rank(a), rank(b))
}

// baseOf puts the site's own folder at the root, so that a reference that starts with "/" stays within it.
func (f *folder) baseOf(file *copyFile) string {
	return treeRoot + bind.Escape(strings.TrimPrefix(file.Path, f.home))
}

func (f *folder) find(address string) (*copyFile, string) {
	local, inTree := strings.CutPrefix(address, treeRoot)
	if !inTree {
		return f.at(address), address
	}
	escaped, query, _ := strings.Cut(local, "?")
	name, _ := url.PathUnescape(escaped)
	address = f.address + local
	if query != "" && f.at(address) != nil {
		return f.at(address), f.at(address).URL
	}
	// What climbs out of the site's folder, to another host's, has lost its "../" at the root.
	for _, within := range []string{f.home, strings.TrimPrefix(path.Dir(strings.TrimSuffix(f.home, "/"))+"/", "./")} {
		for _, ending := range []string{"", "/" + bind.IndexName, ".html", "/index.htm"} {
			if file := f.byPath[strings.TrimPrefix(path.Clean("/"+within+name+ending), "/")]; file != nil {
				return file, file.URL
			}
		}
	}
	// A site that lies below its host's root names that folder in such references.
	for _, address := range []string{address, weburl.Origin(f.address) + "/" + local} {
		if file := f.at(address); file != nil {
			return file, file.URL
		}
	}
	return nil, address
}

func isPageName(name string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml", ".shtml"}, strings.ToLower(path.Ext(name)))
}

// typeOf goes by a file's name, which wget may have ended with a query, and else by how the file starts.
func typeOf(c *container, name string) (mediaType, contentType string) {
	plain, _, _ := strings.Cut(name, "?")
	switch extension := strings.ToLower(path.Ext(plain)); {
	case extension == ".xhtml":
		return bind.PageType, "application/xhtml+xml"
	case isPageName(name) || isPageName(plain):
		return bind.PageType, ""
	case strings.HasSuffix(name, ".css"):
		return bind.StyleType, ""
	case !slices.Contains([]string{".php", ".asp", ".aspx", ".cgi", ".jsp", ".pl", ".cfm"}, extension):
		mediaType = mime.TypeByExtension(extension)
	}
	if mediaType == "" {
		// Only a name that says so makes a text a document: a stray file of settings or code is none.
		if mediaType = http.DetectContentType(c.opening(name, 512)); strings.HasPrefix(mediaType, "text/plain") && !strings.HasSuffix(name, ".txt") {
			mediaType = binaryType
		}
	}
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return mediaType, ""
}

// isToolsOwn recognises the logs, copies and pages that a tool keeps beside a site.
func isToolsOwn(name string, log httrackLog) bool {
	if log.isPresent {
		if inner, within := strings.CutPrefix(name, log.folder); within && (!strings.Contains(inner, "/") && !log.names(name) || strings.HasPrefix(inner, "hts-cache/")) {
			return true
		}
	}
	return strings.HasSuffix(name, ".orig") || strings.HasSuffix(name, ".delayed") || strings.HasSuffix(name, kageFolder+"state.json") ||
		strings.Contains("/"+name, "/"+bind.OwnPrefix)
}
