package visit

import (
	"context"
	"net/http"
	"strings"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A fetcher gets the server's bytes: from the server, or from the store if they are unchanged and the copy must be made anew.
type fetcher struct {
	config *Config
	links  *links
	once   bool // nothing else in the run will ask for the same address
	// changed reports whether anything that a held page shows or loaded is different now.
	changed func(context.Context, *record.Capture) (bool, error)
}

func (f fetcher) fetch(ctx context.Context, d *draft) error {
	remakes := d.task.Intent == record.IntentRenderAgain || d.task.Intent == record.IntentRepair
	if remakes && f.useHeld(d) {
		return nil
	}
	if d.held == nil || remakes || f.config.Refresh {
		return f.ask(ctx, d, nil)
	}
	if err := f.ask(ctx, d, d.held.Header); err != nil || d.done || !d.isAsHeld() {
		return err
	}
	d.reply.Close()
	d.result.Status, d.result.FinalURL = http.StatusOK, d.held.URL
	d.result.Likeness = task.Likeness{Digest: d.held.TextDigest, IsFile: d.held.Type != record.PageType}
	stale, err := f.isStale(ctx, d)
	if !stale && d.task.Held && f.config.Earlier.HasRepeats && d.held.Type == record.PageType {
		// New views of this page are known by its text.
		if page := f.config.profileOf(d.held); page != nil {
			d.result.Content = page.Content()
		}
	}
	if d.done = !stale; err != nil || d.done || f.useHeld(d) {
		return err
	}
	return f.ask(ctx, d, nil)
}

// ask makes one request, conditional if there are validators.
func (f fetcher) ask(ctx context.Context, d *draft, validators http.Header) error {
	request := f.request(d.task)
	request.ETag, request.LastModified = validators.Get("Etag"), validators.Get("Last-Modified")
	request.Fresh = request.Fresh || d.fresh || d.task.Redirects > 0 && d.task.Target == d.task.First
	reply, err := f.config.Gate.Fetch(ctx, request)
	if err != nil {
		return err
	}
	reply.URL = d.task.Target
	d.reply, d.result.Status, d.result.FinalURL = reply, reply.Status, reply.URL
	if location := reply.Header.Get("Location"); reply.Status/100 == 3 && reply.Status != http.StatusNotModified && location != "" {
		return f.redirect(d, location)
	}
	if why := gate.StatusReason(reply); why != nil && (reply.Status != http.StatusNotModified || validators == nil) {
		return why
	}
	return nil
}

func (f fetcher) request(t task.Task) gate.Request {
	address, _, _ := strings.Cut(t.Target, "#")
	limits := f.config.Limits
	request := gate.Request{
		URL: address, Referer: t.FoundIn, ReferrerPolicy: f.links.policyFor(t.First), OneHop: true, NoCache: f.once, Spill: true,
		Limit: limits.For(t.First, address), PageLimit: limits.PageBytes, Timeout: limits.Timeout, Tries: limits.Tries,
		Accept: func(contentType string) error { return f.config.wants(t, contentType) },
	}
	f.config.keepPreferences(t, &request)
	if t.LastTry {
		request.Tries = 1
	}
	if t.FoundVia == record.ViaSitemap {
		request.Referer = ""
	}
	if scope.KindOfAddress(address) != scope.NotAFile {
		request.Purpose = gate.File
	}
	return request
}

func (f fetcher) redirect(d *draft, location string) error {
	to, err := weburl.Resolve(d.task.Target, location)
	if err != nil {
		return reason.NotFetchable.With()
	}
	if _, route, routed := strings.Cut(d.task.Target, "#"); routed && !strings.Contains(to, "#") {
		to += "#" + route
	}
	return f.config.forward(d, to, d.reply.Header.Get("Set-Cookie") != "")
}

// isAsHeld also knows servers that send the whole body although nothing has changed.
func (d *draft) isAsHeld() bool {
	reply, held := d.reply, d.held
	return reply.Status == http.StatusNotModified || d.task.Held && reply.Status == http.StatusOK && reply.Digest() == held.OriginalHash &&
		reply.Header.Get("Etag") == held.Header.Get("Etag") && reply.Header.Get("Last-Modified") == held.Header.Get("Last-Modified")
}

// isStale reports whether a copy should be made anew although the address's own bytes are unchanged.
func (f fetcher) isStale(ctx context.Context, d *draft) (bool, error) {
	held, browser := d.held, f.config.Browser
	switch {
	case !d.task.Held:
		return false, nil
	case held.Rendering == record.BrowserFailed, held.Rendering == record.BrowserDeclined && !browser.Never,
		held.Rendering != record.InBrowser && held.Type == record.PageType && browser.Always, lackedScripts(held.Warnings):
		return true, nil
	}
	return f.changed(ctx, held)
}

// useHeld takes the server's bytes from the store, and reports false if they are lost. A plain file is never made anew.
func (f fetcher) useHeld(d *draft) bool {
	if d.held == nil || d.held.Type != record.PageType && d.held.Type != resources.SVG {
		return false
	}
	original, err := f.config.Store.Get(d.held.OriginalHash)
	if err != nil || record.Digest(original) != d.held.OriginalHash {
		return false
	}
	d.reply = &gate.Response{URL: d.held.URL, Status: http.StatusOK, Header: d.held.Header, Body: original}
	d.result.Status, d.result.FinalURL = d.reply.Status, d.reply.URL
	return true
}

// wants refuses a reply of a type for which its address was not admitted.
func (c *Config) wants(t task.Task, contentType string) error {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	mediaType = strings.TrimSpace(mediaType)
	kind := scope.KindOfType(mediaType)
	switch rule := c.Files.Refusal(kind); {
	case mediaType == "", t.Intent == record.IntentAsked, t.Rule == scope.Forced:
	case rule == task.RuleNotAPage, rule != "" && mediaType != resources.UnknownType:
		return refusal{rule}
	case kind == scope.NotAFile && !t.Held:
		if verdict := c.Scope.Page(t.URL); !verdict.Admit {
			return refusal{verdict.Rule}
		}
	}
	return nil
}

// forward ends a draft with word that the content is elsewhere.
func (c *Config) forward(d *draft, to string, setCookie bool) error {
	to, place := weburl.Split(to)
	d.done, d.result.Forward = true, &task.Forward{To: to, Place: place, SetCookie: setCookie, Refusal: reason.Of(c.Gate.Check(to))}
	if d.result.Forward.Refusal == nil && scope.IsSignIn(to) && !scope.IsSignIn(d.task.First) {
		d.result.FinalURL = to
		return reason.BehindSignIn.With("host", weburl.Host(d.task.First))
	}
	if d.task.Held && d.held != nil {
		d.result.Likeness = c.likenessOfHeld(d.held)
		d.result.Forward.IsWorse = c.worseThan(d.held)
	}
	return nil
}
