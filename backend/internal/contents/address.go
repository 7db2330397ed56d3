package contents

import (
	"net/url"
	"path"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/weburl"
)

// placeOf is an address as a path from its host, the same for /a, /a/, /a.html and /a/index.html. A hash route is more of the path.
func placeOf(address string) string {
	place := weburl.Path(address)
	if _, route, found := strings.Cut(weburl.Key(address), "#"); found {
		place = path.Dir(place) + "/" + strings.TrimPrefix(route, "!")
	}
	switch extension := path.Ext(place); extension {
	case ".html", ".htm", ".xhtml", ".php", ".asp", ".aspx":
		place = strings.TrimSuffix(strings.TrimSuffix(place, extension), "/index")
	}
	return path.Join(weburl.Site(address), place)
}

func lastName(address string) string {
	name := ""
	if place := placeOf(address); strings.Contains(place, "/") {
		name = path.Base(place)
	}
	if query := weburl.Query(weburl.Blank(address)); query != "" {
		name += "?" + query
	}
	return name
}

// Readable undoes the escapes in a part of an address.
func Readable(escaped string) string {
	if text, err := url.PathUnescape(escaped); err == nil {
		return bind.Printable(strings.ToValidUTF8(text, "?"))
	}
	return escaped
}
