package visit

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/internal/wall"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// mostVainAnswers is how often an answer may fail to open a page before the rest are left as they are.
const mostVainAnswers = 3

var errBackAtPage = errors.New("the consent page leads back to the page")

// consent answers a site's consent page with its most private choice, once for all the pages that it stands before.
type consent struct {
	config  *Config
	browser *browser

	answering     sync.Mutex
	answers, vain atomic.Int32
}

// A question is a consent page, as the server sent it.
type question struct {
	reply    *gate.Response
	document *resources.Document
}

// around runs a draft and, if it met a consent page, answers that and runs it afresh.
func (c *consent) around(ctx context.Context, d *draft, stages []stage) (*draft, error) {
	if c == nil {
		return d, d.run(ctx, stages)
	}
	before := c.answers.Load()
	err := d.run(ctx, stages)
	asked := c.met(ctx, d, err)
	if asked == nil {
		return d, err
	}
	if c.answer(ctx, d.task, asked, before) {
		again := &draft{task: d.task, held: d.held, fresh: true}
		if err != nil && d.task.Redirects > 0 {
			again.result.Forward = &task.Forward{To: d.task.First, SetCookie: true}
			return again, nil
		}
		d, err = again, again.run(ctx, stages)
		if c.met(ctx, d, err) == nil {
			return d, err
		}
		c.vain.Add(1)
	}
	if d.result.Forward != nil {
		err = reason.ConsentPage.With("host", weburl.Host(d.task.First))
	}
	return d, err // a page that the server sent whole is kept, though its script would have left it
}

// met returns the consent page that a draft turned out to be, or was sent to. That may be on any host.
func (c *consent) met(ctx context.Context, d *draft, err error) *question {
	if reason.ConsentPage.Is(err) {
		return &question{d.reply, d.page.Document}
	}
	to := ""
	if forward := d.result.Forward; forward != nil && forward.Refusal == nil {
		to = forward.To
	} else if d.page != nil {
		to = d.page.leavesFor
	}
	// A full page's script is never followed, so this is the only look at where it leads.
	unfollowed := d.result.Forward == nil && c.config.Scope.OnSite(to)
	if err != nil || to == "" || !unfollowed && !wall.MayLeadToConsent(d.task.First, to) {
		return nil
	}
	found := c.ask(ctx, gate.Request{URL: to, Referer: d.task.Target})
	if found == nil {
		return nil
	}
	shown := found.document
	if wall.Of(shown.Root, d.task.First, to) != wall.Consent && len(shown.Facts.Scripts) > 0 && !c.config.Browser.Never {
		if built, err := c.browser.open(ctx, shown, found.reply, opening{}); err == nil {
			if frozen, err := shown.Frozen(built.HTML); err == nil {
				shown = frozen
			}
		}
	}
	if wall.Of(shown.Root, d.task.First, to) != wall.Consent {
		return nil
	}
	return found
}

// ask returns nil unless the reply is a page.
func (c *consent) ask(ctx context.Context, request gate.Request) *question {
	request.Limit, request.Timeout = c.config.Limits.PageBytes, c.config.Limits.Timeout
	reply, err := c.config.Gate.Fetch(ctx, request)
	if err != nil || gate.StatusReason(reply) != nil || resources.TypeOf(reply) != resources.HTML {
		return nil
	}
	document, err := resources.Read(reply)
	if err != nil {
		return nil
	}
	return &question{reply, document}
}

// answer reports whether the question has been answered since a visit began.
func (c *consent) answer(ctx context.Context, t task.Task, asked *question, before int32) bool {
	c.answering.Lock()
	defer c.answering.Unlock()
	if answered := c.answers.Load() > before; answered || c.vain.Load() >= mostVainAnswers || c.config.Browser.Never {
		return answered
	}
	pressed, err := c.browser.open(ctx, asked.document, asked.reply, opening{refusesConsent: true})
	if err != nil || pressed.Answer == nil {
		c.vain.Add(1)
		return false
	}
	defer c.answers.Add(1)
	sent := pressed.Answer
	if sent.URL == "" || sent.Form == "" && weburl.Key(sent.URL) == weburl.Key(t.First) {
		return true
	}
	request := gate.Request{URL: sent.URL, Referer: asked.reply.URL, Fresh: true, NoCache: true, Hop: func(next string) error {
		if weburl.Key(next) == weburl.Key(t.First) {
			return errBackAtPage
		}
		return nil
	}}
	if sent.Form != "" {
		request.Method, request.Body = http.MethodPost, []byte(sent.Form)
		request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Origin": {weburl.Origin(asked.reply.URL)}}
	}
	// The page that takes the answer may leave it to a script to remember.
	if landing := c.ask(ctx, request); landing != nil && len(landing.document.Facts.Scripts) > 0 {
		_, _ = c.browser.open(ctx, landing.document, landing.reply, opening{isStart: true}) // the visit that follows shows whether it worked
	}
	return true
}
