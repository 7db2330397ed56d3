// Package scope decides which addresses belong to a copy, and names the rule that decided.
package scope

import (
	"slices"
	"strings"
	"sync/atomic"

	"sitekeep/crawler/weburl"
)

// A Rule names why an address was admitted or refused. Rules are stored in libraries.
// Those that come from a person's pattern are "include:", "exclude:" or "follow:" and the pattern.
type Rule = string

// Rules that admit.
const (
	Start      Rule = "start"
	InScope    Rule = "in_scope"
	Subdomain  Rule = "subdomain"
	LinkedFile Rule = "linked_file"
	Forced     Rule = "forced"
)

// Rules that refuse.
const (
	OtherHost   Rule = "other_host"
	OutOfScope  Rule = "out_of_scope"
	NotIncluded Rule = "not_included"
)

// A Verdict is the answer for one address.
type Verdict struct {
	Admit bool
	Rule  Rule
}

// Config is the part of a crawl's options that bounds it.
type Config struct {
	Start      string
	WholeSite  bool
	OnePage    bool
	Prefix     string // in place of the start's folder
	Subdomains bool

	Include, Exclude, Follow []string
	Sections                 map[string]bool

	SignedIn bool // links that carry a token are not followed
}

// A Scope is safe for concurrent use.
type Scope struct {
	config                   Config
	include, exclude, follow patterns
	sections                 sections
	area                     atomic.Pointer[area]
}

// An area is where the start address, and its redirects, put the copy.
type area struct {
	site    string
	folders []string // decoded, each with a closing slash
	starts  []string // keys
	last    string   // the address that the start has come to
}

// New makes the scope of a start address that has not been seen to redirect.
func New(config Config) *Scope {
	s := &Scope{
		config:   config,
		include:  compile(config.Include),
		exclude:  compile(config.Exclude),
		follow:   compile(config.Follow),
		sections: newSections(config.Sections),
	}
	s.area.Store(&area{
		site:    weburl.Site(config.Start),
		folders: []string{folderOf(config.Start)},
		starts:  []string{weburl.Key(config.Start)},
		last:    config.Start,
	})
	return s
}

// StartMoved takes each redirect of the start address, in order. The scope follows it
// to another host; within the site it can only widen.
func (s *Scope) StartMoved(to string) {
	old := s.area.Load()
	if slices.Contains(old.starts, weburl.Key(to)) {
		s.area.Store(&area{site: old.site, folders: old.folders, starts: old.starts, last: to})
		return
	}
	moved := &area{site: weburl.Site(to), last: to, starts: append(slices.Clone(old.starts), weburl.Key(to))}
	switch {
	case moved.site != old.site:
	case pathOf(to) == pathOf(old.last)+"/":
		// "/docs" was the folder "/docs/" all along, not a file in "/".
		moved.folders = slices.Clone(old.folders[:len(old.folders)-1])
	default:
		moved.folders = slices.Clone(old.folders)
	}
	moved.folders = append(moved.folders, folderOf(to))
	s.area.Store(moved)
}

// Extend takes the folders, as addresses, that a platform's site lies in. If the start's own folder holds one of them,
// the person meant the whole site, and the rest join the scope. A section of it stays a section.
func (s *Scope) Extend(extent []string) {
	old := s.area.Load()
	wider := *old
	wider.folders = slices.Clone(old.folders)
	meant := false
	for _, address := range extent {
		folder := strings.TrimSuffix(pathOf(address), "/") + "/"
		meant = meant || slices.ContainsFunc(old.folders, func(own string) bool { return within(folder, own) })
		wider.folders = append(wider.folders, folder)
	}
	if meant {
		s.area.Store(&wider)
	}
}

// Home is the address that the start has come to.
func (s *Scope) Home() string { return s.area.Load().last }

// OnSite reports whether the address is on the site's host, or on a subdomain that was asked for.
func (s *Scope) OnSite(address string) bool {
	site, home := weburl.Site(address), s.area.Load().site
	return site == home || s.config.Subdomains && strings.HasSuffix(site, "."+home)
}

// Page judges an address as a page, by the scope and the person's patterns alone.
func (s *Scope) Page(address string) Verdict {
	area := s.area.Load()
	if slices.Contains(area.starts, weburl.Key(address)) {
		return Verdict{true, Start}
	}
	if !s.OnSite(address) {
		return Verdict{false, OtherHost}
	}
	if pattern, ok := s.exclude.match(address); ok {
		return Verdict{false, "exclude:" + pattern}
	}
	// The start's folder says nothing about another host's paths.
	subdomain := weburl.Site(address) != area.site
	if s.config.OnePage || !s.holds(area, pathOf(address), subdomain) {
		return Verdict{false, OutOfScope}
	}
	if rule := s.sections.refusal(pathOf(address)); rule != "" && !subdomain {
		return Verdict{false, rule}
	}
	if pattern, ok := s.include.match(address); ok {
		return Verdict{true, "include:" + pattern}
	}
	switch {
	case len(s.include) > 0:
		return Verdict{false, NotIncluded}
	case subdomain:
		return Verdict{true, Subdomain}
	}
	return Verdict{true, InScope}
}

// File judges an address that is known, or said by its name, to be a linked file.
func (s *Scope) File(address string) Verdict {
	if pattern, ok := s.exclude.match(address); ok {
		return Verdict{false, "exclude:" + pattern}
	}
	if rule := s.sections.refusal(pathOf(address)); rule != "" && rule != NotIncluded && weburl.Site(address) == s.area.Load().site {
		return Verdict{false, rule}
	}
	return Verdict{true, LinkedFile}
}

// Followed reports the rule by which the person overrode the built-in rules for an address.
func (s *Scope) Followed(address string) (Rule, bool) {
	pattern, ok := s.follow.match(address)
	return "follow:" + pattern, ok
}

func (s *Scope) holds(area *area, path string, subdomain bool) bool {
	if prefix := strings.Trim(decode(s.config.Prefix), "/"); s.config.Prefix != "" {
		return prefix == "" || within(path, "/"+prefix+"/")
	}
	return s.config.WholeSite || subdomain ||
		slices.ContainsFunc(area.folders, func(folder string) bool { return within(path, folder) })
}

func within(path, folder string) bool {
	return strings.HasPrefix(path, folder) || path == folder[:len(folder)-1]
}

func folderOf(address string) string {
	path := pathOf(address)
	return path[:strings.LastIndexByte(path, '/')+1]
}

func pathOf(address string) string {
	if path := decode(weburl.Path(address)); strings.HasPrefix(path, "/") {
		return path
	}
	return "/"
}
