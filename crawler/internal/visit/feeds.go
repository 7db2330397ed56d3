package visit

import (
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/weburl"
)

const (
	mostFeeds   = 3
	feedBytes   = 32 << 20
	feedTimeout = 30 * time.Second
)

// feeds finds a podcast's episodes, which its pages often leave to a player or to another host.
type feeds struct{ config *Config }

// list is a stage. It reads a feed that is saved as a file.
func (f *feeds) list(ctx context.Context, d *draft) error {
	if d.page == nil && strings.HasSuffix(d.capture.Type, "xml") && d.reply.Size() <= feedBytes {
		d.result.Links = append(d.result.Links, f.episodes(d.reply.Reader(), d.reply.URL)...)
	}
	return ctx.Err()
}

// ofStart lists the episodes in the feeds that the start page names. An unchanged page may well have a new one.
func (f *feeds) ofStart(ctx context.Context, d *draft) (links []scope.Link) {
	remade := d.task.Intent == record.IntentRepair || d.task.Intent == record.IntentRenderAgain
	if f == nil || !d.task.IsStart || remade || d.result.Forward != nil || f.config.Files.Refusal(scope.Media) != "" {
		return nil
	}
	sent := d.reply
	if d.page == nil {
		if d.held == nil || d.held.Type != record.PageType {
			return nil
		}
		original, _ := f.config.Store.Get(d.held.OriginalHash) // a lost file is for a repair to find
		sent = &gate.Response{URL: d.held.URL, Header: d.held.Header, Body: original}
	}
	for _, address := range feedsOf(sent) {
		reply, err := f.config.Gate.Fetch(ctx, gate.Request{URL: address, Referer: sent.URL, Purpose: gate.File, Limit: feedBytes, Timeout: feedTimeout, Tries: 2})
		switch {
		case err == nil && gate.StatusReason(reply) == nil:
			links = append(links, f.episodes(reply.Reader(), reply.URL)...)
		case err == nil && reply.Status >= http.StatusTooManyRequests, err != nil && f.config.Scope.OnSite(address):
			// As a file of its own it is tried again, and reported if it still fails.
			links = append(links, scope.Link{URL: address, From: sent.URL, File: true, Listed: true})
		}
	}
	return links
}

func feedsOf(reply *gate.Response) (addresses []string) {
	page, err := resources.Read(reply)
	if err != nil {
		return nil
	}
	for node := range page.Root.Descendants() {
		value := func(name string) string {
			if at := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name }); at >= 0 {
				return node.Attr[at].Val
			}
			return ""
		}
		kind := strings.ToLower(value("type"))
		if node.Data != "link" || kind != "application/rss+xml" && kind != "application/atom+xml" {
			continue
		}
		address, err := page.Base.Resolve(value("href"))
		if err == nil && !strings.Contains(weburl.Path(address), "/comments/") && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses[:min(len(addresses), mostFeeds)]
}

// A feedItem is RSS's item or Atom's entry.
type feedItem struct {
	Title      string     `xml:"title"`
	Links      []feedLink `xml:"link"`
	Enclosures []feedLink `xml:"enclosure"`
}

type feedLink struct {
	Text string `xml:",chardata"`
	URL  string `xml:"url,attr"`
	Href string `xml:"href,attr"`
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
}

// episodes reads a feed up to its first error, for the sound and video of the items that belong to what is being saved.
func (f *feeds) episodes(feed io.Reader, address string) (links []scope.Link) {
	decoder, base := xml.NewDecoder(feed), weburl.NewBase(address, "")
	decoder.Strict, decoder.Entity, decoder.CharsetReader = false, xml.HTMLEntity, charset.NewReaderLabel
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		var item feedItem
		if start, ok := token.(xml.StartElement); !ok || start.Name.Local != "item" && start.Name.Local != "entry" || decoder.DecodeElement(&item, &start) != nil {
			continue
		}
		var page string
		for _, link := range item.Links {
			if link.Rel == "enclosure" {
				item.Enclosures = append(item.Enclosures, link)
			} else if written := strings.TrimSpace(link.Href + link.Text); written != "" && (link.Rel == "" || link.Rel == "alternate") {
				page, _ = base.Resolve(written)
			}
		}
		for _, enclosure := range item.Enclosures {
			file, err := base.Resolve(enclosure.URL + enclosure.Href)
			isMedia := scope.KindOfType(strings.ToLower(enclosure.Type)) == scope.Media || scope.KindOfAddress(file) == scope.Media
			if err == nil && isMedia && f.belongs(page) {
				links = append(links, scope.Link{URL: file, Label: item.Title, From: address, File: true, Listed: true})
			}
		}
	}
	return links
}

// belongs judges an episode by its page. One with no page on the site counts unless only a single page is being saved.
func (f *feeds) belongs(page string) bool {
	within := f.config.Scope
	if page == "" || !within.OnSite(page) {
		page, _ = weburl.Resolve(within.Home(), "episode")
	}
	return within.Page(page).Admit
}
