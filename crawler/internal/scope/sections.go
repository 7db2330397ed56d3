package scope

import "strings"

// IsByName reports whether a rule leaves a page out by a section or pattern that the person named.
// Such a page is accounted for although only a list mentions it; the rest of a host beyond the scope is not.
func IsByName(rule Rule) bool { return rule == NotIncluded || strings.HasPrefix(rule, "exclude:") }

// sections says, by decoded folder with a closing slash, whether it is kept. The nearest folder above an address decides.
type sections map[string]bool

func newSections(given map[string]bool) sections {
	all := sections{}
	for path, kept := range given {
		all[strings.TrimSuffix("/"+strings.Trim(decode(path), "/"), "/")+"/"] = kept
	}
	return all
}

// refusal is the rule that leaves a path out, or "". A folder with a part that is kept is only NotIncluded,
// since the files that the part links to may lie in it.
func (all sections) refusal(path string) Rule {
	nearest := ""
	for folder := range all {
		if len(folder) > len(nearest) && within(path, folder) {
			nearest = folder
		}
	}
	if nearest == "" || all[nearest] {
		return ""
	}
	for folder, kept := range all {
		if kept && strings.HasPrefix(folder, nearest) {
			return NotIncluded
		}
	}
	return "exclude:" + nearest
}
