package visit

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strings"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
)

// An acceptor is the only way by which a capture replaces a held one, whatever the task.
// It judges the result and not the cause, because most bad days answer 200.
type acceptor struct {
	config   *Config
	standIns *standIns
}

func (a acceptor) accept(_ context.Context, d *draft) error {
	var next *profile.Page
	if d.page != nil {
		next, d.result.Unsure = d.page.profile, d.isUnsure()
		if !d.result.Unsure {
			d.capture.ContentDigest = next.Digest()
		}
		if len(a.config.Earlier.Keys) > 0 {
			d.result.Likeness = task.Likeness{Digest: d.capture.TextDigest, Sketch: next.Sketch()}
		}
	}
	d.result.Likeness.IsFile = next == nil
	if !d.task.Held || d.held == nil {
		return acceptFirst(d, next)
	}
	revision, loss := a.compare(d, next)
	if loss == nil && next != nil {
		loss = a.standIns.loss(d, revision)
	}
	if loss == nil && revision == record.RevisionUnlike && d.task.Intent != record.IntentRecheck {
		loss = reason.HeldBackUnlike.With() // only an update asks for what is new
	}
	if d.capture.Revision = revision; loss != nil {
		d.result.HeldBack = &record.HeldBack{Capture: d.capture, Reason: loss}
		return nil
	}
	if d.capture.OriginalHash == d.held.OriginalHash && d.task.Intent != record.IntentRecheck && revision == record.RevisionEdit {
		d.capture.Revision = record.RevisionFurniture // it only mends the held one
	}
	d.result.Capture = d.capture
	return nil
}

// acceptFirst has nothing to compare with, so it knows only the plainest faults.
func acceptFirst(d *draft, next *profile.Page) error {
	if next != nil && d.reply != nil && d.capture.Rendering != record.InBrowser {
		sent := d.reply.Body
		if next.IsFault() || d.reply.Size() == 0 && !d.task.IsStart {
			return reason.ErrorInItsPlace.With()
		}
		if !isClosed(sent) && bytes.Contains(sent, []byte("</head>")) && bytes.Contains(sent, []byte("<body")) && leavesBoxesOpen(sent) {
			d.capture.Warnings = append(d.capture.Warnings, reason.BreaksOff.With())
		}
	}
	d.result.Capture = d.capture
	return nil
}

// isUnsure reports whether a page may be an empty shell, as alike as all its site's shells are.
func (d *draft) isUnsure() bool {
	p := d.page
	const shellText = 200
	return p.rendering == record.BrowserFailed || d.result.WorthRendering || p.rendering == record.BrowserDeclined && p.textLength < shellText
}

func (a acceptor) compare(d *draft, next *profile.Page) (record.Revision, *reason.Reason) {
	held, capture := d.held, d.capture
	switch {
	case next == nil && capture.Hash == held.Hash:
		return record.RevisionFurniture, nil
	case next == nil || held.Type != record.PageType:
		if next == nil && a.becameMarkup(d) {
			return record.RevisionUnlike, reason.HeldBackFile.With()
		}
		return a.compareFiles(held, capture)
	}
	before := a.config.profileOf(held)
	switch {
	case before != nil:
	case capture.TextDigest == held.TextDigest:
		return record.RevisionFurniture, nil
	case capture.Title == held.Title: // all that is left to go by
		return record.RevisionEdit, nil
	default:
		return record.RevisionUnlike, nil
	}
	comparison := profile.Compare(before, next)
	return comparison.Revision(), comparison.Loss(profile.Signs{EndsEarly: a.endsEarly(d), ScriptsFailed: d.page.rendered.Failed() != nil})
}

// becameMarkup knows an error page that is sent under the file's own type.
func (a acceptor) becameMarkup(d *draft) bool {
	isMarkup := func(body []byte) bool { return strings.HasPrefix(http.DetectContentType(body), record.PageType) }
	if d.reply == nil || !isMarkup(d.reply.Body) {
		return false
	}
	if d.held.Size > 10*d.capture.Size {
		return true
	}
	before, err := a.config.Store.Get(d.held.Hash)
	return err == nil && !isMarkup(before)
}

// compareFiles goes by type and size. A document that is exported anew may well shrink, where a text seldom does.
func (a acceptor) compareFiles(held, next *record.Capture) (record.Revision, *reason.Reason) {
	isText := func(c *record.Capture) bool { return strings.HasPrefix(c.Type, "text/") }
	shrinks := next.Size < held.Size/10 || isText(held) && next.Size < held.Size/2
	switch {
	case (held.Type == record.PageType) != (next.Type == record.PageType), isText(held) != isText(next) && next.Size < held.Size:
		return record.RevisionUnlike, reason.HeldBackFile.With()
	case next.Size > 0 && record.IsCutShort(a.config.Store, held.OriginalHash, held.Size, next.OriginalHash, next.Size):
		return record.RevisionRewrite, reason.HeldBackCutShort.With()
	case shrinks || next.Size == 0:
		return record.RevisionRewrite, reason.HeldBackFile.With()
	case next.Size < held.Size/2:
		return record.RevisionRewrite, nil
	}
	return record.RevisionEdit, nil
}

// endsEarly knows a reply that was cut with nothing in its framing to show it, as by a program that died halfway.
func (a acceptor) endsEarly(d *draft) bool {
	now := d.reply.Body
	if isClosed(now) {
		return false
	}
	before, err := a.config.Store.Get(d.held.OriginalHash)
	if err != nil || len(now) == 0 {
		return false
	}
	endsInTag := func(page []byte) bool { return bytes.HasSuffix(bytes.TrimSpace(page), []byte(">")) }
	return len(now) < len(before) && (bytes.HasPrefix(before, now) || endsInTag(before) && !endsInTag(now)) ||
		isClosed(before) && leavesBoxesOpen(now)
}

func isClosed(page []byte) bool {
	end := bytes.ToLower(page[max(0, len(page)-4096):])
	return bytes.Contains(end, []byte("</html")) || bytes.Contains(end, []byte("</body"))
}

// leavesBoxesOpen tells a page that broke off from one whose new theme, or minifier, writes no closing tags for the page.
func leavesBoxesOpen(page []byte) bool {
	page = bytes.ToLower(page)
	return !bytes.HasSuffix(bytes.TrimSpace(page), []byte(">")) || slices.ContainsFunc([]string{"div", "main", "article", "table", "section"}, func(name string) bool {
		return bytes.Count(page, []byte("<"+name)) > bytes.Count(page, []byte("</"+name))
	})
}

// profileOf reads a held page or, if that is lost, the server's bytes. It is nil if both are.
func (c *Config) profileOf(held *record.Capture) *profile.Page {
	if content, err := c.Store.Get(held.Hash); err == nil {
		if document, err := markup.Parse(content, record.PageType); err == nil {
			return profile.Of(document.Root, held, c.Extractor)
		}
	}
	original, err := c.Store.Get(held.OriginalHash)
	if err != nil {
		return nil
	}
	sent, err := resources.Read(&gate.Response{URL: held.URL, Header: held.Header, Body: original})
	if err != nil {
		return nil
	}
	sent.Strip()
	return profile.Of(sent.Root, held, c.Extractor)
}

// likenessOfHeld lets the plan tell whether a redirect leads to the same page at a new address.
func (c *Config) likenessOfHeld(held *record.Capture) task.Likeness {
	if held.Type != record.PageType {
		return task.Likeness{IsFile: true}
	}
	likeness := task.Likeness{Digest: held.TextDigest}
	if page := c.profileOf(held); page != nil {
		likeness.Sketch = page.Sketch()
	}
	return likeness
}
