package platform

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// fill replaces each {name} with a place, or with a field of a JSON item. It reports false if one has no value.
// A field is escaped unless it opens the template, where it is a whole address.
func (p *Page) fill(template string, item any) (string, bool) {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		if strings.Contains(out.String(), "?") {
			before = strings.Replace(before, "?", "&", 1) // the place has a query of its own
		}
		out.WriteString(before)
		if !found {
			return out.String(), true
		}
		var name string
		name, template, _ = strings.Cut(rest, "}")
		value, isPlace := p.places[name]
		switch {
		case strings.HasSuffix(before, "$"):
			value = "{" + name + "}" // a pattern's group
		case !isPlace && out.Len() > 0:
			value = url.PathEscape(textAt(item, name))
		case !isPlace:
			value = textAt(item, name)
		}
		if value == "" {
			return "", false
		}
		out.WriteString(value)
	}
}

// valuesAt follows a path such as "query.pages.*" into JSON. "*" is every member of a list or an object.
func valuesAt(value any, path string) []any {
	if value == nil {
		return nil
	}
	if path == "" {
		return []any{value}
	}
	name, rest, _ := strings.Cut(path, ".")
	object, _ := value.(map[string]any)
	if name != "*" {
		return valuesAt(object[name], rest)
	}
	members, _ := value.([]any)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		members = append(members, object[key])
	}
	var values []any
	for _, member := range members {
		values = append(values, valuesAt(member, rest)...)
	}
	return values
}

func textAt(value any, path string) string {
	for _, found := range valuesAt(value, path) {
		switch found := found.(type) {
		case string:
			return found
		case json.Number:
			return found.String()
		case bool:
			if found {
				return "true"
			}
			return "false"
		}
	}
	return ""
}
