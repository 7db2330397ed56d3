package visit

import (
	"context"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
)

// onEvidence renders a page unless pages like it have shown what the browser would make of it.
func (r *renderer) onEvidence(ctx context.Context, d *draft, scripts []string) (err error) {
	p, sent := d.page, d.page.Document
	subject := r.judge.Describe(p.Root, d.reply.URL, scripts, func(address string) []byte { return r.resources.Script(ctx, address, d.reply.URL) })
	p.strip()
	if subject.Alike, subject.Needless = p.platform.Touched(p.Root); r.judge.Skips(ctx, subject) {
		p.rendering, p.rendered, d.result.Skipped = record.BrowserSkipped, &resources.Rendered{Scripts: scripts}, subject.Scripts
		if subject.Edited {
			p.StripAgain()
		}
		return nil
	}
	// Other pages wait for this finding, so it is given even after a panic.
	finding := evidence.Finding{Failed: true}
	defer func() {
		if r.judge.Learn(subject, finding) {
			d.result.Doubts.Disproved = subject.Scripts
		}
	}()
	// The browser may fail, and then the page is needed as it came.
	if p.Document, err = resources.Read(d.reply); err != nil {
		return err
	}
	p.kind = ""
	if err := r.inBrowser(ctx, d); err != nil {
		return err
	}
	// Pages that skip the browser may name the sheets and fonts that it made for this one.
	if err := r.resources.Adopt(p.rendered); err != nil {
		return err
	}
	// The evidence on which earlier runs skipped pages is gone, so any change to content by these scripts counts against it.
	if finding = r.findingOf(subject, sent, p); finding.InContent || finding.Reaches {
		d.result.Doubts.Suspects, err = r.earlier.take(ctx, r.config, subject.Scripts)
	}
	return resources.HaltOn(err)
}

func (r *renderer) findingOf(subject *evidence.Page, sent *resources.Document, p *page) evidence.Finding {
	result := p.rendered
	switch {
	case p.rendering == record.BrowserFailed:
		return evidence.Finding{Failed: true}
	case p.rendering != record.InBrowser || result.RedirectTo != "":
		return evidence.Finding{Edits: evidence.Edits{InContent: true}}
	}
	finding := evidence.Finding{Reaches: result.FetchedOwnData() || result.AddedFrame, LoadedCode: result.LoadedCode()}
	if finding.InContent = len(p.warnings) > 0; !finding.Reaches && !finding.InContent {
		p.strip()
		content := sent.Root.Descendants()
		if r.config.Extractor != nil {
			content = r.config.Extractor.MainContent(sent.Root)
		}
		finding.Edits = subject.Edits(p.Root, content)
	}
	return finding
}
