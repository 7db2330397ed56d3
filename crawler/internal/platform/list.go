package platform

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// ListConfig describes one reading of a platform's list.
type ListConfig struct {
	// Fetch keeps to robots.txt and the pace, as for any page.
	Fetch     func(context.Context, gate.Request) (*gate.Response, error)
	Documents int // the most to read
	// Emit takes the pages that a document lists, each once and all on the site.
	Emit func(foundIn string, pages []string) error
}

const documentBytes = 16 << 20

// A document is one reply that lists pages.
type document struct {
	address, step string
}

// contents are what a document leads to.
type contents struct {
	pages []string
	more  []document
}

type lister struct {
	ListConfig
	page    *Page
	emitted map[string]bool // keys
}

// Describe is what is known of the site before its list is read, or nil if no recipe fits.
func (p *Page) Describe() *record.Platform {
	if p.Name() == "" {
		return nil
	}
	return &record.Platform{Name: p.Name(), Sort: p.Sort()}
}

// List tries the recipe's ways to list the site until one works. Its error is from ctx or Emit.
func (p *Page) List(ctx context.Context, config ListConfig) (*record.Platform, error) {
	found := p.Describe()
	l := &lister{ListConfig: config, page: p, emitted: map[string]bool{}}
	for _, listing := range p.recipe.Lists {
		start, ok := p.fill(listing.URL, nil)
		if !ok {
			continue
		}
		trouble, err := l.read(ctx, listing, start)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return found, err
		}
		if trouble == nil {
			found.List, found.Unlisted = start, nil
			break
		}
		found.Unlisted = cmp.Or(found.Unlisted, trouble)
	}
	return found, nil
}

// read goes on past a document that fails, since the others still find pages, and returns the first trouble.
func (l *lister) read(ctx context.Context, listing recipe.Listing, start string) (trouble *reason.Reason, _ error) {
	queue, seen, listed := []document{{start, "start"}}, map[string]bool{weburl.Key(start): true}, 0
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		if l.Documents--; l.Documents < 0 {
			return l.because(reason.ListTooLong), nil
		}
		found, err := l.open(ctx, queue[0], listing.Steps[queue[0].step])
		if reason.RobotsDisallowed.Is(err) {
			trouble = cmp.Or(trouble, l.because(reason.ListForbidden))
		} else if err != nil {
			trouble = cmp.Or(trouble, l.because(reason.ListUnreadable))
		}
		listed += len(found.pages)
		if err := l.emit(queue[0].address, found.pages); err != nil {
			return nil, err
		}
		for _, next := range found.more {
			if key := weburl.Key(next.address); !seen[key] && l.page.onSite(next.address) {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	if listed == 0 {
		// A list that is switched off often answers with some other page.
		return cmp.Or(trouble, l.because(reason.ListUnreadable)), nil
	}
	return trouble, nil
}

func (l *lister) because(code reason.Code) *reason.Reason {
	return code.With("platform", l.page.Name())
}

func (l *lister) emit(foundIn string, pages []string) error {
	pages = slices.DeleteFunc(pages, func(page string) bool {
		key := weburl.Key(page)
		defer func() { l.emitted[key] = true }()
		return l.emitted[key]
	})
	if len(pages) == 0 {
		return nil
	}
	return l.Emit(foundIn, pages)
}

var errNoList = errors.New("not the list")

func (l *lister) open(ctx context.Context, d document, step recipe.Step) (contents, error) {
	isJSON := step.Items != ""
	reply, err := l.Fetch(ctx, gate.Request{
		URL: d.address, Limit: documentBytes, NoCache: isJSON,
		Hop: func(next string) error {
			if !l.page.onSite(next) {
				return errNoList
			}
			return nil
		},
	})
	if err != nil {
		return contents{}, err
	}
	if why := gate.StatusReason(reply); why != nil {
		return contents{}, why
	}
	read := l.readHTML
	if isJSON {
		read = l.readJSON
	}
	found, err := read(reply, d, step)
	if next := nextInHeader(reply); next != "" && isJSON {
		found.more = append(found.more, document{next, d.step})
	}
	return found, err
}

// tidy is the usual address of a listed page, or "" if it is not one of the site's.
func (l *lister) tidy(base *weburl.Base, written string) string {
	address, err := base.Resolve(written)
	if err != nil || written == "" || !l.page.onSite(address) {
		return ""
	}
	address, _ = weburl.Split(l.page.usual(weburl.WithoutCredentials(address)))
	if !l.page.reader.keepParams {
		address, _ = weburl.Clean(address)
	}
	return address
}

func (l *lister) readHTML(reply *gate.Response, d document, step recipe.Step) (found contents, _ error) {
	listing, tree, err := l.page.reader.parse(reply.Body, reply.Header.Get("Content-Type"), reply.URL)
	if err != nil {
		return found, err
	}
	if listing.recipe != l.page.recipe {
		return found, errNoList
	}
	for node := range selected(tree.Root, step.Links) {
		if page := l.tidy(listing.base, attribute(node, "href")); page != "" {
			found.pages = append(found.pages, page)
		}
	}
	for node := range selected(tree.Root, step.More) {
		if next := l.tidy(listing.base, listing.addressOf(node)); next != "" {
			found.more = append(found.more, document{next, d.step})
		}
	}
	return found, nil
}

func (l *lister) readJSON(reply *gate.Response, d document, step recipe.Step) (found contents, _ error) {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(reply.Body, []byte("\ufeff"))))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return found, err
	}
	if len(valuesAt(value, "error"))+len(valuesAt(value, "errors")) > 0 {
		return found, errNoList // an API may refuse with status 200
	}
	base := weburl.NewBase(reply.URL, "")
	for _, item := range valuesAt(value, step.Items) {
		if isExcepted(item, step) {
			continue
		}
		written, _ := l.page.fill(step.Page, item)
		if page := l.tidy(base, written); page != "" {
			found.pages = append(found.pages, page)
		}
		if step.Open != nil {
			if address, ok := l.page.fill(step.Open.URL, item); ok {
				found.more = append(found.more, document{address, step.Open.Step})
			}
		}
	}
	if next := nextInBody(d.address, value, step); next != "" {
		found.more = append(found.more, document{next, d.step})
	}
	return found, nil
}

func isExcepted(item any, step recipe.Step) bool {
	for field, values := range step.Only {
		if !values.Has(textAt(item, field)) {
			return true
		}
	}
	for field, values := range step.Except {
		if values.Has(textAt(item, field)) {
			return true
		}
	}
	return false
}

func nextInBody(address string, value any, step recipe.Step) string {
	parsed, err := url.Parse(address)
	if err != nil || step.Next == nil || textAt(value, step.Next.From+step.Next.While) == "" {
		return ""
	}
	query := parsed.Query()
	if step.Next.From != "" {
		query.Set(step.Next.Parameter, textAt(value, step.Next.From))
	} else {
		number, _ := strconv.Atoi(query.Get(step.Next.Parameter))
		query.Set(step.Next.Parameter, strconv.Itoa(number+1))
	}
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

func nextInHeader(reply *gate.Response) string {
	for link := range strings.SplitSeq(strings.Join(reply.Header.Values("Link"), ","), "<") {
		if written, about, _ := strings.Cut(link, ">"); strings.Contains(about, `rel="next"`) {
			address, _ := weburl.Resolve(reply.URL, written)
			return address
		}
	}
	return ""
}
