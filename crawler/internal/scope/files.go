package scope

import (
	"path"
	"strings"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/weburl"
)

// A FileKind is what an address or a media type says a file is. Its values are those of the option to leave files out.
type FileKind string

// NotAFile is for what may be a page.
const (
	NotAFile FileKind = ""
	Picture  FileKind = "pictures"
	Media    FileKind = "media"
	Document FileKind = "documents"
	// OtherFile is an archive, a program or source code: saved from the site's own host only.
	OtherFile FileKind = "other"
)

// KindOfAddress goes by the extension of the address's last component.
func KindOfAddress(address string) FileKind {
	return kindOfName(pathOf(address))
}

func kindOfName(name string) FileKind {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	switch files := &recipe.Generic().Files; {
	case files.Pictures.Has(extension):
		return Picture
	case files.Media.Has(extension):
		return Media
	case files.Documents.Has(extension):
		return Document
	case files.Others.Has(extension):
		return OtherFile
	}
	return NotAFile
}

// KindOfType goes by a media type without parameters.
func KindOfType(mediaType string) FileKind {
	switch family, _, _ := strings.Cut(mediaType, "/"); {
	case mediaType == "text/html", mediaType == "application/xhtml+xml":
		return NotAFile
	case family == "image":
		return Picture
	case family == "audio", family == "video":
		return Media
	}
	return Document
}

// looksLikeDownload spots a script that hands out files, whose address has no telling extension.
func looksLikeDownload(address string) bool {
	parts := dissect(address)
	for _, param := range parts.params {
		if kindOfName(param.value) != NotAFile {
			return true
		}
	}
	for _, word := range parts.words() {
		if addressWords().Downloads.Has(word) && parts.namesAnObject() {
			return true
		}
	}
	return false
}

// Redirect judges where a redirect leads. A link that promised a file may fetch it from any host.
func (s *Scope) Redirect(from, to string) Verdict {
	verdict := s.Link(Link{URL: to})
	elsewhere := verdict.Rule == OtherHost || verdict.Rule == OutOfScope
	// Another host's address is asked for only as a file.
	promised := KindOfAddress(from) != NotAFile || !s.OnSite(from) && weburl.Site(from) != weburl.Site(s.config.Start) ||
		s.OnSite(from) && (KindOfAddress(to) != NotAFile || looksLikeDownload(from))
	if elsewhere && promised {
		return s.File(to)
	}
	return verdict
}

// among reports whether word is one of a list's space-separated words.
func among(word, list string) bool {
	if word == "" {
		return false
	}
	for candidate := range strings.SplitSeq(list, " ") {
		if candidate == word {
			return true
		}
	}
	return false
}
