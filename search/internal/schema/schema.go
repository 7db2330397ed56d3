// Package schema reads what a page declares about itself in JSON-LD, microdata and Open Graph.
package schema

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/search/internal/layout"
)

// An item is one thing that a page describes, in the shape of JSON-LD.
type item = map[string]any

// Read returns the type and fields of what the page is about, as extract.Page.Data describes them.
func Read(page *layout.Page, address string) (kind string, fields map[string]any) {
	items := linkedItems(page.Head.LinkedData)
	if page.Head.HasMicrodata {
		items = append(items, microdataItems(page.Root)...)
	}
	if graph := openGraphItem(page.Head.Meta); graph != nil {
		items = append(items, graph)
	}
	items = slices.DeleteFunc(items, func(it item) bool { return prominence(typeOf(it)) == 0 })
	if len(items) == 0 {
		return "", nil
	}
	subject := slices.MaxFunc(items, func(a, b item) int { return cmp.Compare(prominence(typeOf(a)), prominence(typeOf(b))) })
	kind, fields = typeOf(subject), map[string]any{}
	reader := fieldReader{byID: map[string]item{}, fields: fields}
	for _, it := range items {
		if id, ok := it["@id"].(string); ok {
			reader.byID[id] = it
		}
	}
	reader.read(subject)
	for _, it := range items {
		if describesSame(it, subject) {
			reader.read(it)
		}
	}
	resolveAddresses(fields, address)
	return kind, fields
}

func describesSame(it, subject item) bool {
	if it["@source"] == "opengraph" {
		return true
	}
	name, _ := it["name"].(string)
	subjectName, _ := subject["name"].(string)
	return typeOf(it) == typeOf(subject) && (name == subjectName || name == "" || subjectName == "")
}

// prominence ranks the types that are a page's subject above those that describe its site.
func prominence(kind string) int {
	switch kind {
	case "":
		return 0
	case "BreadcrumbList", "ListItem", "SiteNavigationElement", "WPHeader", "WPFooter", "WPSideBar", "SearchAction", "ImageObject":
		return 1
	case "WebSite", "Organization", "NewsMediaOrganization", "Corporation":
		return 2
	case "WebPage", "CollectionPage", "ItemPage", "Blog":
		return 3
	case "Person", "ItemList", "VideoObject", "Offer", "AggregateRating", "Comment":
		return 4
	case "Product", "Recipe", "Event", "JobPosting":
		return 6
	}
	return 5
}

func typeOf(it item) string {
	kind, _ := first(it["@type"]).(string)
	return kind[strings.LastIndexAny(kind, "/:#")+1:]
}

func first(value any) any {
	if list, ok := value.([]any); ok && len(list) > 0 {
		return list[0]
	}
	return value
}

func linkedItems(texts []string) (items []item) {
	var collect func(value any)
	collect = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, inner := range value {
				collect(inner)
			}
		case item:
			items = append(items, value)
			collect(value["@graph"])
			if _, isOne := value["mainEntity"].(item); isOne {
				collect(value["mainEntity"])
			}
		}
	}
	for _, text := range texts {
		// Sites wrap the JSON in comments and leave raw line breaks in its strings.
		decoder := json.NewDecoder(strings.NewReader(layout.Squeeze(text[max(jsonStart(text), 0):])))
		decoder.UseNumber()
		var value any
		if decoder.Decode(&value) == nil {
			collect(value)
		}
	}
	return items
}

func jsonStart(text string) int {
	before, after, found := strings.Cut(text, "<![CDATA[")
	if found && !strings.Contains(before, "{") {
		return len(text) - len(after) + strings.IndexAny(after, "{[")
	}
	return strings.IndexAny(text, "{[")
}

// A fieldReader flattens items into fields, keeping the first value that it meets for each.
type fieldReader struct {
	byID   map[string]item
	fields map[string]any
}

func (r fieldReader) read(it item) {
	for name, value := range it {
		if !strings.HasPrefix(name, "@") && name != "offers" && name != "aggregateRating" && name != "articleBody" {
			r.set(name, value)
		}
	}
	offer := r.follow(first(it["offers"]))
	for _, source := range []item{offer, r.follow(first(offer["priceSpecification"]))} {
		r.set("price", source["price"])
		r.set("price", source["lowPrice"])
		r.set("priceCurrency", source["priceCurrency"])
	}
	if availability, ok := offer["availability"].(string); ok {
		r.set("availability", availability[strings.LastIndex(availability, "/")+1:])
	}
	rating := r.follow(first(it["aggregateRating"]))
	r.set("ratingValue", rating["ratingValue"])
	r.set("reviewCount", rating["reviewCount"])
}

func (r fieldReader) set(name string, value any) {
	if plain := r.plain(value); plain != nil && r.fields[name] == nil {
		r.fields[name] = plain
	}
}

// follow returns value as an item, looking up one that is only a reference.
func (r fieldReader) follow(value any) item {
	it, _ := value.(item)
	if id, ok := it["@id"].(string); ok && r.byID[id] != nil && it["name"] == nil {
		return r.byID[id]
	}
	return it
}

func (r fieldReader) plain(value any) any {
	switch value := value.(type) {
	case string:
		if text := layout.Squeeze(html.UnescapeString(value)); text != "" {
			return text
		}
		return nil
	case []any:
		var list []any
		for _, inner := range value {
			if plain := r.plain(inner); plain != nil {
				list = append(list, plain)
			}
		}
		if len(list) > 1 {
			return list
		} else if len(list) == 1 {
			return list[0]
		}
		return nil
	case item:
		it := r.follow(value)
		for _, name := range []string{"@value", "name", "text", "value", "url", "contentUrl", "streetAddress"} {
			if _, nested := first(it[name]).(item); it[name] != nil && !nested {
				return fieldReader{}.plain(it[name])
			}
		}
		return nil
	}
	return value
}

func resolveAddresses(fields map[string]any, address string) {
	base, err := url.Parse(address)
	if err != nil || !base.IsAbs() {
		return
	}
	for _, name := range []string{"url", "image"} {
		if ref, ok := fields[name].(string); ok {
			if absolute, err := base.Parse(ref); err == nil {
				fields[name] = absolute.String()
			}
		}
	}
}
