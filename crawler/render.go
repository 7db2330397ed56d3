package crawler

import (
	"context"
	"slices"
	"strings"

	"sitekeep/crawler/internal/capture"
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/reason"
)

// runScripts decides whether a page needs the browser, and if so replaces its document with the rendered one.
func (r *run) runScripts(ctx context.Context, p *page, mustRender bool) error {
	scripts := r.scriptsOf(p.Document)
	switch {
	case r.Options.Render == RenderAlways && !r.Confinement.PagesOnly:
		return r.renderPage(ctx, p)
	case len(scripts) == 0:
		p.rendering = NoScripts
	case r.Options.Render == RenderNever || r.Confinement.PagesOnly:
		p.rendering = BrowserDeclined
		p.WithoutBrowser()
	case mustRender || strings.Contains(p.reply.URL, "#") || r.browser.judge.AlwaysRuns(evidence.Name(scripts)):
		return r.renderPage(ctx, p)
	default:
		return r.renderOnEvidence(ctx, p, scripts)
	}
	return nil
}

// scriptsOf leaves out those that are never fetched, and so never run.
func (r *run) scriptsOf(document *resources.Document) []string {
	return slices.DeleteFunc(slices.Clone(document.Facts.Scripts), func(script string) bool {
		return strings.HasPrefix(script, "http") && gate.IsTracker(script) && !r.scope.OnSite(script)
	})
}

func (r *run) renderOnEvidence(ctx context.Context, p *page, scripts []string) error {
	judge := r.browser.judge
	subject := judge.Describe(p.Root, p.reply.URL, scripts, func(address string) []byte {
		return r.resources.Script(ctx, address, p.reply.URL)
	})
	if judge.Skips(ctx, subject) {
		p.rendering, p.skipped, p.rendered = BrowserSkipped, subject.Scripts, &resources.Rendered{Scripts: scripts}
		subject.Touch(p.Root)
		return nil
	}
	sent := p.Document
	if err := r.renderPage(ctx, p); err != nil {
		judge.Learn(subject, evidence.Finding{Failed: true})
		return err
	}
	return r.learn(ctx, subject, findingOf(sent, p))
}

func findingOf(sent *resources.Document, p *page) evidence.Finding {
	if p.rendering == BrowserFailed {
		return evidence.Finding{Failed: true}
	}
	finding := evidence.Finding{Changed: true}
	if result := p.rendered; p.rendering == InBrowser && result.RedirectTo == "" {
		finding.Reaches, finding.LoadedCode = result.FetchedData || result.AddedFrame, result.LoadedCode()
		if !finding.Reaches && !result.Reworked && len(result.Made) == 0 && len(result.Warnings) == 0 {
			sent.Strip()
			p.Strip()
			if finding.Changed = evidence.Differ(sent.Root, p.Root); !finding.Changed {
				finding.Touches = evidence.TouchesOf(sent.Root, p.Root)
			}
		}
	}
	return finding
}

// learn tells the judge what a page's scripts did, and goes back over skipped pages if that was a surprise.
func (r *run) learn(ctx context.Context, subject *evidence.Page, finding evidence.Finding) error {
	if r.browser.judge.Learn(subject, finding) {
		r.ledger.distrustScripts(subject.Scripts)
	}
	if !finding.Changed {
		return nil
	}
	// The evidence on which earlier runs skipped pages is gone, so any change by these scripts counts against it.
	earlier, err := r.earlier.take(ctx, r, subject.Scripts)
	r.ledger.distrustEarlier(earlier)
	return resources.HaltOn(err)
}

// renderPage keeps what the server sent, with a warning, if the browser is missing or can't finish.
func (r *run) renderPage(ctx context.Context, p *page) error {
	result, err := r.render(ctx, p.Document, p.reply)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
	case result.RedirectTo != "" && hasContent(p.Document.Document):
		// A script that sends readers away from a full page, to a frameset or a mobile site, doesn't make it a signpost.
		p.rendering = BrowserDeclined
		p.AlsoLinksTo(result.RedirectTo)
		p.WithoutBrowser()
		return nil
	case result.RedirectTo != "":
		p.rendering, p.rendered = InBrowser, result
		return nil
	default:
		var frozen *resources.Document
		if frozen, err = p.Frozen(result.HTML); err == nil {
			p.Document, p.rendering, p.rendered, p.warnings = frozen, InBrowser, result, result.Warnings
			return nil
		}
	}
	p.rendering, p.warnings = BrowserFailed, []*reason.Reason{reason.Of(err)}
	p.WithoutBrowser()
	return nil
}

// renderFrame runs the scripts of a frame whose page had none. It returns nil if there is nothing to run.
func (r *run) renderFrame(ctx context.Context, frame *resources.Document, reply *gate.Response) (*resources.Rendered, error) {
	if len(r.scriptsOf(frame)) == 0 || r.Options.Render == RenderNever {
		return nil, nil
	}
	return r.render(ctx, frame, reply)
}

func (r *run) render(ctx context.Context, document *resources.Document, reply *gate.Response) (*resources.Rendered, error) {
	renderer, err := r.browser.renderer()
	if err != nil {
		return nil, err
	}
	rendered := &resources.Rendered{Scripts: r.scriptsOf(document)}
	result, err := renderer.Render(ctx, capture.Page{
		URL: reply.URL, Header: reply.Header, Body: reply.Body, Encoding: document.Base.Encoding(),
		Cookies: r.gate.Cookies(reply.URL),
		Fetch: func(ctx context.Context, request gate.Request) (*gate.Response, error) {
			answer, err := r.fetchResource(ctx, request)
			rendered.Note(request, answer)
			return answer, err
		},
	})
	if err != nil {
		return nil, err
	}
	r.gate.SetCookies(reply.URL, result.Cookies)
	rendered.Result = *result
	return rendered, nil
}
