package bind

import (
	"context"
	"maps"
	"slices"
	"strings"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// keepSection leaves only what lies at a path and below it, and the files that those pages link to.
// The path is tried from the site's root and then from the start page's folder. It may be a whole address.
func (l *Layout) keepSection(ctx context.Context, section, start string) error {
	kept := map[*Entry]bool{}
	for _, base := range []string{weburl.Origin(start) + "/", start} {
		address, err := weburl.Resolve(base, section)
		if err != nil || len(kept) > 0 {
			break
		}
		prefix := strings.TrimSuffix(routed(address), "/")
		l.Start = nil
		for _, entry := range l.Entries {
			rest, found := strings.CutPrefix(routed(entry.URL), prefix)
			if found && (rest == "" || rest == ".html" || rest[0] == '/' || rest[0] == '?') {
				kept[entry] = true
				if l.Start == nil || isBetterStart(entry, l.Start) {
					l.Start = entry
				}
			}
		}
	}
	if len(kept) == 0 {
		return reason.ExportNoSection.With("section", section)
	}
	if err := l.keepLinkedFiles(ctx, kept); err != nil {
		return err
	}
	l.Entries = slices.DeleteFunc(l.Entries, func(entry *Entry) bool { return !kept[entry] })
	maps.DeleteFunc(l.targets, func(_ string, entry *Entry) bool { return !kept[entry] })
	return nil
}

// routed is an address's key, with any hash route read as more of the path.
func routed(address string) string {
	page, route, found := strings.Cut(weburl.Key(address), "#")
	if !found {
		return page
	}
	return strings.TrimSuffix(strings.TrimSuffix(page, IndexName), "/") + strings.TrimPrefix(route, "!")
}

// isBetterStart prefers a page to a file, then the section's own front page, then the one met first.
func isBetterStart(entry, than *Entry) bool {
	if entry.Role != than.Role {
		return entry.Role == Page
	}
	depth := func(e *Entry) int {
		return strings.Count(strings.TrimSuffix(strings.TrimSuffix(routed(e.URL), IndexName), "/"), "/")
	}
	return depth(entry) < depth(than)
}

func (l *Layout) keepLinkedFiles(ctx context.Context, kept map[*Entry]bool) error {
	if !slices.ContainsFunc(l.Entries, func(entry *Entry) bool { return entry.Role == Linked && !kept[entry] }) {
		return nil
	}
	finder := Binder{Site: l.Site, Manifest: func(string) *File { return nil }, Link: func(address string) string {
		if target := l.Find(address); target != nil && target.Role == Linked {
			kept[target] = true
		}
		return ""
	}}
	for _, entry := range l.Entries {
		if entry.Role != Page || !kept[entry] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		stored, _ := l.Site.Read(&entry.File) // a page that is lost links to nothing
		if _, err := finder.Page(&entry.File, stored); err != nil {
			return err
		}
	}
	return nil
}
