package visit

import (
	"context"
	"errors"
	"slices"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A page is a document on its way from the server's bytes to a copy.
type page struct {
	*resources.Document
	platform     *platform.Page
	kind         record.Kind // once its parts are marked
	rendering    record.Rendering
	rendered     *resources.Rendered
	leavesFor    string // where its script would have sent the reader
	warnings     []*reason.Reason
	needsDrawers bool          // its menus were opened by scripts, which a copy that is read must do without
	textLength   int           // once it is stripped
	profile      *profile.Page // once its manifest is known
}

// strip applies the page's recipe first, which needs the markup whole and decides where its links lead.
func (p *page) strip() *resources.Refs {
	if p.kind == "" {
		p.kind = p.platform.Mark(p.Root)
	}
	return p.Strip()
}

// A reader tells a file from a page, and parses the page.
type reader struct{ config *Config }

func (r reader) read(ctx context.Context, d *draft) error {
	mediaType := resources.TypeOf(d.reply)
	if scope.KindOfType(mediaType) == scope.NotAFile {
		mediaType = record.PageType
	}
	if err := r.config.wants(d.task, mediaType); err != nil {
		return err
	}
	d.capture = &record.Capture{URL: d.reply.URL, Type: mediaType, Rendering: record.NoScripts, Header: keptHeader(d.reply.Header)}
	if mediaType != record.PageType && mediaType != resources.SVG {
		return nil
	}
	if err := resources.Load(d.reply, r.config.Limits.PageBytes); err != nil || mediaType == resources.SVG {
		return err
	}
	sent, err := resources.Read(d.reply)
	if err != nil {
		return err
	}
	d.page = &page{Document: sent, platform: r.config.Platforms.Detect(sent.Root, sent.Base)}
	if to := r.refreshTarget(sent, d.task.IsStart); to != "" {
		return r.config.forward(d, to, false)
	}
	// A site may well redirect a page's canonical address to the page.
	if to := d.page.platform.Forward(sent.Root, sent.Facts.Canonical); to != "" && weburl.Key(to) != weburl.Key(d.task.First) {
		return r.config.forward(d, to, false)
	}
	return ctx.Err()
}

// refreshTarget is where a refresh tag sends the reader before they could have read the page.
// A notice that pauses before it leaves for another site is kept, since it is all that the copy will have.
func (r reader) refreshTarget(sent *resources.Document, isStart bool) string {
	refresh := sent.Facts.Refresh
	to, _ := weburl.Split(refresh.URL)
	if to == "" || to == sent.Base.Address() || refresh.Seconds > 10 {
		return ""
	}
	if refresh.Seconds > 1 && (hasContent(sent) || !isStart && !r.config.Scope.OnSite(to)) {
		return ""
	}
	return refresh.URL
}

func hasContent(document *resources.Document) bool {
	return profile.Length(evidence.Texts(document.Root)) >= profile.LittleText
}

// errNotMendable sends a repair the whole way, since more is lost than what the page shows.
var errNotMendable = errors.New("the copy must be made anew")

// readHeld begins a repair from the stored copy, which stays as it is.
func (r reader) readHeld(_ context.Context, d *draft) error {
	held, store := d.held, r.config.Store
	lostInBrowser := func(resource record.Resource) bool {
		return resources.IsMade(resource.URL) && resource.Hash != "" && !record.Intact(store, resource.Hash)
	}
	if !record.Intact(store, held.Hash) || slices.ContainsFunc(held.Resources, lostInBrowser) ||
		held.OriginalHash != "" && held.OriginalHash != held.Hash && !record.Intact(store, held.OriginalHash) {
		return errNotMendable
	}
	d.result.Status, d.result.FinalURL = d.task.Status, d.task.FinalURL
	if d.done = len(held.Resources) == 0; d.done {
		return nil
	}
	content, err := store.Get(held.Hash)
	if err != nil {
		return resources.HaltOn(err)
	}
	d.capture = new(*held)
	d.refs, err = resources.RefsOf(content, held.Type, held.URL)
	return err
}
