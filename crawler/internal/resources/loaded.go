package resources

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"sitekeep/crawler/internal/capture"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/stream"
	"sitekeep/crawler/reason"
)

// These bound the list of a page that polls, and of an application in many parts.
const (
	mostLoaded  = 300
	mostImports = 50
)

// Rendered is what a page's scripts made and what they were made from.
type Rendered struct {
	capture.Result
	Scripts []string // as markup.Facts names them

	mu        sync.Mutex
	asked     []Entry
	failed    []Entry
	manifests []manifest // of streams that no player has been given yet
}

// A manifest is a stream's, with the number of the request that asked for it.
type manifest struct {
	url  string
	turn int64
}

// NoteManifest records that a player asked for a stream.
func (r *Rendered) NoteManifest(address string, turn int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.manifests) < mostLoaded && !slices.ContainsFunc(r.manifests, func(m manifest) bool { return m.url == address }) {
		r.manifests = append(r.manifests, manifest{address, turn})
		slices.SortFunc(r.manifests, func(a, b manifest) int { return cmp.Compare(a.turn, b.turn) })
	}
}

// takeManifest gives out the earliest that is left, or "". r may be nil.
func (r *Rendered) takeManifest() (address string) {
	if r == nil {
		return ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.manifests) > 0 {
		address, r.manifests = r.manifests[0].url, r.manifests[1:]
	}
	return address
}

// Note records one of the browser's requests, and its reply or error.
func (r *Rendered) Note(request gate.Request, reply *gate.Response, err error) {
	if why := failure(reply, err); why != nil {
		r.noteFailure(request, why)
	}
	if reply == nil || reply.Status != http.StatusOK {
		return
	}
	kind := scope.KindOfType(reply.MediaType())
	if kind == scope.Picture || kind == scope.Media || strings.Contains(reply.MediaType(), "font") {
		return
	}
	// What was posted for can't be asked about again, and an entry without a hash always counts as changed.
	entry := Entry{URL: request.URL}
	if request.Method == "" || request.Method == http.MethodGet {
		entry = describe(request.URL, reply)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.asked) < mostLoaded {
		r.asked = append(r.asked, entry)
	}
}

func failure(reply *gate.Response, err error) *reason.Reason {
	if err == nil && reply.Status >= http.StatusBadRequest {
		return gate.StatusReason(reply)
	}
	return reason.Of(err)
}

// noteFailure passes over pictures and styles, which are in the manifest, and what is never asked for.
func (r *Rendered) noteFailure(request gate.Request, why *reason.Reason) {
	accept, kind := request.Header.Get("Accept"), scope.KindOfAddress(request.URL)
	if strings.HasPrefix(accept, "image/") || strings.HasPrefix(accept, CSS) || kind == scope.Picture || kind == scope.Media || why.Code == reason.Tracker {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.failed) < mostLoaded {
		r.failed = append(r.failed, Entry{URL: request.URL, Missing: why})
	}
}

// Failed lists the scripts and data that could not be had. r may be nil.
func (r *Rendered) Failed() []Entry {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.failed)
}

// Freeze parses what the browser made of a document. A document that its scripts fetched, as a viewer does, gains a link.
func (r *Rendered) Freeze(sent *Document) (*Document, error) {
	frozen, err := sent.Frozen(r.HTML)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, entry := range r.asked {
		if entry.Type == "application/pdf" || entry.Type == "application/epub+zip" || strings.Contains(entry.Type, "officedocument") {
			frozen.PlainLinks().Loaded(entry.URL)
		}
	}
	return frozen, nil
}

// FetchedOwnData reports whether the page's scripts asked for data, other than the kinds that a whole site shares.
func (r *Rendered) FetchedOwnData() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	data := slices.DeleteFunc(slices.Concat(r.asked, r.failed), func(e Entry) bool {
		return strings.Contains(e.Type, "script") || e.Type == CSS || slices.Contains(r.Scripts, e.URL)
	})
	return r.FetchedData && (len(data) == 0 || slices.ContainsFunc(data, func(e Entry) bool {
		address, _, _ := strings.Cut(e.URL, "?")
		return !recipe.Generic().SharedData.Matches(address)
	}))
}

// LoadedCode reports whether the page ran scripts besides those that its markup names.
func (r *Rendered) LoadedCode() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.asked, func(e Entry) bool { return strings.Contains(e.Type, "script") && !slices.Contains(r.Scripts, e.URL) })
}

func describe(address string, reply *gate.Response) Entry {
	return Entry{
		URL: address, Type: reply.MediaType(), Hash: reply.Digest(), Size: reply.Size(),
		ETag: reply.Header.Get("Etag"), LastModified: reply.Header.Get("Last-Modified"),
	}
}

// loadedBy adds the page's scripts to what the browser asked for, since a tab asks for a shared file only once.
func (c *Collector) loadedBy(ctx context.Context, rendered *Rendered, page string) ([]Entry, error) {
	if rendered == nil {
		return nil, nil
	}
	rendered.mu.Lock()
	entries := slices.Clone(rendered.asked)
	rendered.mu.Unlock()
	var unasked []Entry
	for _, script := range c.imports.with(rendered.Scripts, entries) {
		if strings.HasPrefix(script, "http") && !slices.ContainsFunc(entries, func(e Entry) bool { return e.URL == script }) {
			unasked = append(unasked, Entry{URL: script})
		}
	}
	scripts, err := c.current(ctx, unasked, page)
	entries = append(entries, slices.DeleteFunc(scripts, func(e Entry) bool { return e.Hash == "" })...)
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.URL, b.URL) })
	return entries, err
}

// imports remembers which scripts a set of scripts went on to load, for the pages on which a tab had them already.
type imports struct {
	mu    sync.Mutex
	bySet map[string][]string
}

func (i *imports) with(scripts []string, asked []Entry) []string {
	set := strings.Join(slices.DeleteFunc(slices.Clone(scripts), func(script string) bool { return !strings.HasPrefix(script, "http") }), " ")
	i.mu.Lock()
	defer i.mu.Unlock()
	known := i.bySet[set]
	for _, entry := range asked {
		if strings.Contains(entry.Type, "script") && len(known) < mostImports && !slices.Contains(known, entry.URL) && !slices.Contains(scripts, entry.URL) {
			if i.bySet == nil {
				i.bySet = map[string][]string{}
			}
			known = append(known, entry.URL)
			i.bySet[set] = known
		}
	}
	return slices.Concat(scripts, known)
}

// current returns scripts and data as they are now. One that can't be had is taken to be as it was.
func (c *Collector) current(ctx context.Context, entries []Entry, page string) ([]Entry, error) {
	return each(entries, func(e Entry) (Entry, bool) { return c.loaded.peek(e.URL) }, func(before Entry) (Entry, error) {
		return c.loaded.get(before.URL, func() (Entry, error) {
			reply, why, err := c.ask(ctx, gate.Request{URL: before.URL, Referer: page, ETag: before.ETag, LastModified: before.LastModified})
			if why != nil || err != nil {
				return before, err
			}
			return describe(before.URL, reply), nil
		})
	})
}

// Script returns a script's source, or nil. It asks as the browser does, so that one reply serves both.
func (c *Collector) Script(ctx context.Context, address, page string) []byte {
	reply, why, err := c.ask(ctx, gate.Request{URL: address, Referer: page, Header: http.Header{"Accept": {"*/*"}}})
	if why != nil || err != nil {
		return nil
	}
	return reply.Body
}

// Changed reports whether anything that a held page shows or loaded is different now.
func (c *Collector) Changed(ctx context.Context, held *record.Capture) (bool, error) {
	page, shown, loaded := held.URL, held.Resources, held.Loaded
	if slices.ContainsFunc(loaded, func(e Entry) bool { return e.Hash == "" }) {
		return true, nil
	}
	now, err := c.current(ctx, loaded, page)
	if err != nil || !slices.EqualFunc(now, loaded, func(a, b Entry) bool { return a.Hash == b.Hash }) {
		return true, err
	}
	var needs []need
	for _, entry := range shown {
		if !IsMade(entry.URL) {
			needs = append(needs, need{ref: ref{entry.URL, roleOf(entry)}, referer: page, previous: entry})
		}
	}
	nodes, err := each(needs, c.atHand, func(n need) (*node, error) { return c.get(ctx, n) })
	if err != nil {
		return true, err
	}
	return !slices.EqualFunc(nodes, needs, func(now *node, before need) bool { return now.Hash == before.previous.Hash || now.Hash == "" }), nil
}

// roleOf recovers a role from a manifest. A missing resource has no type, so it is tried in the role that takes anything.
func roleOf(entry Entry) role {
	switch {
	case entry.Type == CSS:
		return sheet
	case entry.Type == subtitlesType:
		return subtitles
	case scope.KindOfType(entry.Type) == scope.Media, scope.KindOfAddress(entry.URL) == scope.Media, stream.IsNamed(entry.URL, ""):
		return media
	case entry.Type == HTML, entry.Hash == "" && scope.KindOfAddress(entry.URL) == scope.NotAFile && entry.Missing != nil && entry.Missing.Code != reason.PageInItsPlace:
		return frame
	}
	return plain
}
