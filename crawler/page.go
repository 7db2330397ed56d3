package crawler

import (
	"cmp"
	"context"
	"strings"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const (
	pageType = "text/html"
	// A page with less text than this, in bytes, is taken for a signpost or a form, and not for content.
	littleText = 600
)

// A page is a document on its way from the server's bytes to a copy.
type page struct {
	*resources.Document
	reply *gate.Response

	rendering Rendering
	rendered  *resources.Rendered
	warnings  []*reason.Reason
	skipped   evidence.Scripts
}

// keepPage renders a page if that can matter, strips it, and stores it with all that it shows.
func (r *run) keepPage(ctx context.Context, s *step, reply *gate.Response, held *Capture, mustRender bool) (*forward, error) {
	sent, err := resources.Read(reply)
	if err != nil {
		return nil, reason.Of(err)
	}
	if to := r.refreshTarget(sent, s.taken.row == r.ledger.start); to != "" {
		return &forward{to: to}, nil
	}
	p := &page{Document: sent, reply: reply}
	if err := r.runScripts(ctx, p, mustRender); err != nil {
		return nil, err
	}
	if p.rendered != nil && p.rendered.RedirectTo != "" {
		to, _ := weburl.Split(p.rendered.RedirectTo)
		return &forward{to: to, setCookie: len(p.rendered.Cookies) > 0}, nil
	}
	if shell, _, routed := strings.Cut(reply.URL, "#"); routed && p.rendering != InBrowser {
		return &forward{to: shell}, nil // without scripts a route is only a place in its page
	}

	refs := p.Strip()
	if len(sent.Facts.Scripts) > 0 && !r.Confinement.PagesOnly {
		p.AddDrawers()
	}
	texts := evidence.Texts(p.Root)
	if r.isSignInWall(s, p, texts, held) {
		return nil, errSignInWall
	}
	capture := p.describe(texts)
	framed, err := r.collect(ctx, capture, refs, p.rendered, held)
	if err != nil {
		return nil, err
	}
	if err := r.put(capture, p.Render(), reply.Body); err != nil {
		return nil, err
	}

	s.capture, s.skipped = capture, p.skipped
	s.content = new(endless.Read(reply.URL, texts, picturesOf(capture)))
	s.leads = r.ledger.leads(append(refs.Links(reply.URL), framed...))
	s.twins = r.ledger.twinsOf(s.end().Key, capture)
	return nil, resources.HaltOn(r.ledger.recall(ctx, s))
}

// refreshTarget is where a refresh tag sends the reader before they could have read the page.
// A notice that pauses before it leaves for another site is kept, since it is all that the copy will have.
func (r *run) refreshTarget(sent *resources.Document, isStart bool) string {
	refresh := sent.Facts.Refresh
	to, _ := weburl.Split(refresh.URL)
	if to == "" || to == sent.Base.Address() || refresh.Seconds > 10 {
		return ""
	}
	if refresh.Seconds > 1 && (hasContent(sent.Document) || !isStart && !r.scope.OnSite(to)) {
		return ""
	}
	return to
}

func hasContent(document *markup.Document) bool {
	return length(evidence.Texts(document.Root)) >= littleText
}

func length(texts []string) (total int) {
	for _, text := range texts {
		total += len(text)
	}
	return total
}

func (p *page) describe(texts []string) *Capture {
	capture := &Capture{
		URL: p.reply.URL, Type: pageType, Header: keptHeader(p.reply.Header),
		Title: p.Facts.Title, Canonical: p.Facts.Canonical, RobotsMeta: cmp.Or(p.Facts.Robots, p.reply.Header.Get("X-Robots-Tag")),
		TextDigest: evidence.TextDigest(texts), Rendering: p.rendering, Warnings: p.warnings,
	}
	if p.Flattened {
		capture.Warnings = append(capture.Warnings, reason.MarkupFlattened.With())
	}
	return capture
}

// isSignInWall reports whether a page is a sign-in form that stands where content was, or should be.
func (r *run) isSignInWall(s *step, p *page, texts []string, held *Capture) bool {
	if !p.Facts.HasPassword || scope.IsSignIn(s.taken.URL) || !evidence.AsksToSignIn(p.Root) {
		return false
	}
	size := length(texts)
	if held != nil && s.end().Held {
		if before := r.heldText(held); before != nil {
			// Unless that copy had the form too, a page that has lost most of its text is no longer that page.
			return !evidence.AsksToSignIn(before.Root) && (size < littleText || size < length(evidence.Texts(before.Root))/2)
		}
	}
	return r.Session != nil && (size < littleText || len(s.trail) > 1 && size < 4*littleText)
}

func (r *run) heldText(held *Capture) *markup.Document {
	content, err := r.Store.Get(held.Hash)
	if err != nil {
		return nil
	}
	document, _ := markup.Parse(content, pageType)
	return document
}

// picturesOf leaves out those that are drawn anew for every visit.
func picturesOf(capture *Capture) []string {
	var hashes []string
	for _, resource := range capture.Resources {
		if scope.KindOfType(resource.Type) != scope.Document && resource.Hash != "" && !strings.Contains(strings.ToLower(resource.URL), "captcha") {
			hashes = append(hashes, resource.Hash)
		}
	}
	return hashes
}
