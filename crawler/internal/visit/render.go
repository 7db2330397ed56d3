package visit

import (
	"context"
	"slices"
	"strings"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/wall"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A renderer decides whether a page needs the browser, and if so replaces its document with the rendered one.
type renderer struct {
	config    *Config
	browser   *browser
	judge     *evidence.Judge
	earlier   earlierSkips
	resources *resources.Collector
}

func newRenderer(config *Config, loader loader) *renderer {
	return &renderer{config: config, browser: newBrowser(config, loader), judge: evidence.NewJudge()}
}

func (r *renderer) close() { r.browser.close() }

func (r *renderer) render(ctx context.Context, d *draft) (err error) {
	p := d.page
	if p == nil {
		return nil
	}
	p.needsDrawers = len(p.Facts.Scripts) > 0
	scripts := scriptsOf(p.Document, r.config.Scope)
	again := d.task.Intent == record.IntentRenderAgain || d.task.Intent == record.IntentRepair && d.held != nil && d.held.Rendering == record.InBrowser
	switch {
	case len(scripts) > 0 && wallOf(d) == wall.BotCheck:
		return botCheck(d) // no script or press of ours has a go at it
	case r.config.Browser.Always:
		err = r.inBrowser(ctx, d)
	case p.platform.WithoutScripts():
		p.rendering = record.NoScripts
		p.WithoutBrowser()
	case len(scripts) == 0 || r.config.Browser.Never:
		return r.config.withoutBrowser(ctx, d)
	case again || strings.Contains(d.reply.URL, "#") || r.judge.AlwaysRuns(evidence.Name(p.Root, scripts)):
		err = r.inBrowser(ctx, d)
	default:
		err = r.onEvidence(ctx, d, scripts)
	}
	switch {
	case err != nil:
		return err
	case p.rendering != record.InBrowser:
		return r.config.dropRoute(d)
	case p.rendered.RedirectTo != "":
		return r.config.forward(d, p.rendered.RedirectTo, len(p.rendered.Cookies) > 0)
	}
	return nil
}

// inBrowser keeps what the server sent, with a warning, if the browser is missing or can't finish.
func (r *renderer) inBrowser(ctx context.Context, d *draft) error {
	p := d.page
	result, err := r.browser.open(ctx, p.Document, d.reply, opening{alone: d.task.LastTry, isStart: d.task.IsStart})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case resources.IsHalt(err):
		return err
	case err != nil:
	case result.RedirectTo != "" && (hasContent(p.Document) || p.PlainLinks().AwaitsDownload()):
		// A script that sends readers away from a full page, to a frameset or a mobile site, doesn't make it a signpost.
		p.rendering, p.leavesFor = record.BrowserDeclined, result.RedirectTo
		p.AlsoLinksTo(result.RedirectTo)
		p.PlainLinks().Onward(result.RedirectTo)
		p.WithoutBrowser()
		return nil
	case result.RedirectTo != "":
		p.rendering, p.rendered = record.InBrowser, result
		return nil
	default:
		var frozen *resources.Document
		if frozen, err = result.Freeze(p.Document); err == nil {
			p.Document, p.rendering, p.rendered, p.warnings = frozen, record.InBrowser, result, result.Warnings
			p.warnings = append(p.warnings, r.failedScript(result)...)
			d.result.WorthRendering = result.OutOfTime || lackedScripts(p.warnings)
			return nil
		}
	}
	p.rendering, p.warnings = record.BrowserFailed, []*reason.Reason{reason.Of(err)}
	d.result.WorthRendering = r.browser.found()
	p.WithoutBrowser()
	return nil
}

// failedScript warns of the site's own script or data if it failed for a passing reason. Other hosts' widgets die all the time.
func (r *renderer) failedScript(result *resources.Rendered) []*reason.Reason {
	for _, failed := range result.Failed() {
		if record.MayPass(failed.Missing) && (r.config.Scope.OnSite(failed.URL) || reason.ServerError.Is(failed.Missing)) {
			return []*reason.Reason{reason.ScriptFailed.With("address", weburl.Blank(failed.URL))}
		}
	}
	return nil
}

func lackedScripts(warnings []*reason.Reason) bool {
	return slices.ContainsFunc(warnings, func(warning *reason.Reason) bool { return warning.Code == reason.ScriptFailed })
}

// renderFrame runs the scripts of a frame whose page had none. It returns nil if there is nothing to run.
func (r *renderer) renderFrame(ctx context.Context, frame *resources.Document, reply *gate.Response) (*resources.Rendered, error) {
	if len(scriptsOf(frame, r.config.Scope)) == 0 || r.config.Browser.Never {
		return nil, nil
	}
	return r.browser.open(ctx, frame, reply, opening{})
}

// withoutBrowser is the stage for a page whose scripts are not to be run.
func (c *Config) withoutBrowser(_ context.Context, d *draft) error {
	p := d.page
	if p == nil {
		return nil
	}
	if p.rendering = record.NoScripts; len(scriptsOf(p.Document, c.Scope)) > 0 {
		p.rendering = record.BrowserDeclined
		p.WithoutBrowser()
	}
	return c.dropRoute(d)
}

// dropRoute forwards a hash route to its page, since without scripts it is only a place there.
func (c *Config) dropRoute(d *draft) error {
	if shell, _, routed := strings.Cut(d.reply.URL, "#"); routed {
		return c.forward(d, shell, false)
	}
	return nil
}

// scriptsOf leaves out those that are never fetched, and so never run.
func scriptsOf(document *resources.Document, within *scope.Scope) []string {
	return slices.DeleteFunc(slices.Clone(document.Facts.Scripts), func(script string) bool {
		return strings.HasPrefix(script, "http") && gate.IsTracker(script) && !within.OnSite(script)
	})
}
