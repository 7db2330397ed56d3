package visit

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"unicode/utf8"

	"sitekeep/crawler/weburl"
)

// links remembers, for one run, what a page means for the requests that its links lead to. Only what is unusual is kept.
type links struct {
	policies  sync.Map // referrer policies, by the key of the address linked to
	encodings sync.Map // by the key of the linking page
}

// note is a stage. It comes once the page is stripped.
func (l *links) note(_ context.Context, d *draft) error {
	if d.page == nil {
		l.nameFile(d)
		return nil
	}
	if encoding := d.page.Base.Encoding(); encoding != "utf-8" {
		l.encodings.Store(weburl.Key(d.reply.URL), encoding)
	}
	for _, link := range d.result.Links {
		address, _, _ := strings.Cut(link.URL, "#")
		if policy := d.refs.ReferrerPolicy(address); policy != "" {
			l.policies.LoadOrStore(weburl.Key(address), policy)
		}
	}
	return nil
}

// policyFor is the policy for a linked address. Without links to go by, it is the default.
func (l *links) policyFor(address string) string {
	if l == nil {
		return ""
	}
	return loadText(&l.policies, weburl.Key(address))
}

// nameFile reads a download's name in the encoding of the page that links to it. If that page
// was not read in this run, the name that is held stands for one that might be misread.
func (l *links) nameFile(d *draft) {
	encoding := loadText(&l.encodings, weburl.Key(d.task.FoundIn))
	name := d.reply.FileName(encoding)
	if encoding == "" && d.held != nil && len(name) != utf8.RuneCountInString(name) {
		name = cmp.Or(d.held.Filename, name)
	}
	d.capture.Filename = name
}

func loadText(texts *sync.Map, key string) string {
	value, _ := texts.Load(key)
	text, _ := value.(string)
	return text
}
