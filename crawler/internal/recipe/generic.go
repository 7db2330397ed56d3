package recipe

import (
	"strings"
	"sync"
)

// Rules hold for every site. They are data/generic.json.
type Rules struct {
	Lazy       Lazy
	Scripted   Scripted
	Parameters Parameters
	Files      Files
	// Typesetters are libraries that act on plain text, which no kind of markup gives away.
	Typesetters List
	// SharedData are addresses, without their query, of data that scripts fetch for the whole site and show in no page's content.
	SharedData List
	// Patterns are for the page scripts: by name, the alternatives of a JavaScript regular expression.
	Patterns map[string]List
	// Trackers are domains, with their subdomains, that serve adverts or count visitors and nothing that a reader
	// needs. A path narrows an entry. A company's own site is left off, so that it can be saved.
	Trackers map[string]List
}

// Lazy names the attributes in which a file's address waits for a script, the likeliest first.
type Lazy struct {
	Sources     List `json:"sources"`
	Srcsets     List `json:"srcsets"`
	Posters     List `json:"posters"`
	Backgrounds List `json:"backgrounds"`
	// Placeholders are words in the name of a picture that stands in meanwhile.
	Placeholders List `json:"placeholders"`
}

// Scripted names the attributes of a link that a script would send, and not simply follow.
type Scripted struct {
	Methods List `json:"methods"` // unless the value is GET
	Marks   List `json:"marks"`
}

// Parameters are names in a query, by what they are for.
type Parameters struct {
	Sessions       List
	SessionsIfLong List // a short value names a story, a shop or a conference's session
	Tracking       List
	Tokens         List // without separators
	Cursors        List // a place in a list, though it may be called a token
	Languages      List
	Routes         List // which part of a program answers
	Subjects       List // a forum's or a wiki's page
	Posts          List
	Searches       List
	// Actions state an action by their name alone, written without separators.
	Actions map[string]string
}

// Files are extensions by kind, and the names of a folder's own page.
type Files struct {
	IndexNames, Pages, Pictures, Media, Documents, Others List
}

// Generic returns the rules for every site. Callers must not change them.
var Generic = sync.OnceValue(func() *Rules {
	rules := &Rules{}
	read("data/generic.json", rules)
	return rules
})

// IsIndexFile reports whether a file's name is one that servers give for its folder.
func IsIndexFile(name string) bool {
	stem, extension, _ := strings.Cut(strings.ToLower(name), ".")
	return Generic().Files.IndexNames.Has(stem) && Generic().Files.Pages.Has(extension)
}

var trackerPaths = sync.OnceValue(func() map[string][]string {
	paths := map[string][]string{}
	for _, group := range Generic().Trackers {
		for _, entry := range group {
			domain, path, _ := strings.Cut(entry, "/")
			paths[domain] = append(paths[domain], "/"+path)
		}
	}
	return paths
})

// IsTracker reports an address of a well-known advert or analytics service. The host may have a port.
func IsTracker(host, path string) bool {
	name, _, _ := strings.Cut(host, ":")
	for name = strings.TrimSuffix(name, "."); name != ""; _, name, _ = strings.Cut(name, ".") {
		for _, prefix := range trackerPaths()[name] {
			if strings.HasPrefix(path, prefix) {
				return true
			}
		}
	}
	return false
}
