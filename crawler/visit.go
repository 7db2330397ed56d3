package crawler

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const mostRedirects = 10

// A forward is a reply's way of saying that the content is elsewhere: by HTTP, a refresh tag or a script.
type forward struct {
	to        string
	setCookie bool
}

// visit follows an address to its content. What goes wrong with the address is the step's outcome;
// an error ends the run.
func (r *run) visit(ctx context.Context, first task) (*step, error) {
	s := &step{taken: first, trail: []task{first}}
	asked := []string{first.URL}
	for address, bounced := first.URL, false; ; {
		onward, err := r.obtain(ctx, s, address)
		if onward == nil {
			return s, r.conclude(ctx, s, err)
		}
		// A site may send a visitor round once, to hand out a cookie.
		bounced = bounced || onward.setCookie
		times := len(slices.DeleteFunc(slices.Clone(asked), func(earlier string) bool { return earlier != onward.to }))
		if most := cmp.Or(r.Confinement.Redirects, mostRedirects); len(asked) > most || times > 1 || times == 1 && !bounced {
			return s, r.conclude(ctx, s, tooManyRedirects(most))
		}
		if goOn, err := r.hop(s, onward.to); !goOn {
			return s, r.conclude(ctx, s, err)
		}
		address, asked = onward.to, append(asked, onward.to)
	}
}

// hop checks where a redirect leads, and adds it to the trail. It reports false if the visit ends there.
func (r *run) hop(s *step, to string) (goOn bool, err error) {
	first, next := s.taken, r.ledger.identify(to)
	if i := slices.IndexFunc(s.trail, func(hop task) bool { return hop.Key == next.Key }); i >= 0 {
		again := s.trail[i]
		s.trail = append(slices.Delete(s.trail, i, i+1), again)
		r.moveScope(s, to)
		return true, nil
	}
	s.end().FinalURL = to
	if err := r.gate.Check(to); err != nil {
		return false, err
	}
	if scope.IsSignIn(to) && !scope.IsSignIn(first.URL) {
		return false, errSignInWall
	}
	r.moveScope(s, to)
	verdict := r.ledger.judge(r.scope.Redirect(first.URL, next.URL), next.URL, first.Depth)
	if first.Forced && !verdict.Admit {
		verdict = scope.Verdict{Admit: true, Rule: scope.Forced}
	}
	if !verdict.Admit {
		return false, &refused{verdict.Rule, to}
	}
	next.Depth, next.FoundVia, next.FoundIn, next.Rule, next.Forced = first.Depth, viaRedirect, s.end().URL, verdict.Rule, first.Forced
	return r.ledger.claim(s, next), nil
}

func (r *run) moveScope(s *step, to string) {
	if s.taken.row == r.ledger.start && (!r.Confinement.PagesOnly || r.scope.OnSite(to)) {
		r.scope.StartMoved(r.ledger.identify(to).URL)
	}
}

// obtain asks for one address, and either fills in the step or says where to go next.
func (r *run) obtain(ctx context.Context, s *step, address string) (*forward, error) {
	end := s.end()
	again := end.Reason != nil && end.Reason.Code == reason.RenderAgain
	held, err := r.heldCopy(ctx, end, again)
	if err != nil {
		return nil, err
	}
	if again && held != nil {
		return r.remake(ctx, s, held, true)
	}

	end.Status = 0 // what an earlier run was told says nothing about this try
	reply, err := r.gate.Fetch(ctx, r.request(end, address, held))
	if err != nil {
		return nil, err
	}
	end.Status, end.FinalURL = reply.Status, address
	if location := reply.Header.Get("Location"); reply.Status/100 == 3 && reply.Status != http.StatusNotModified && location != "" {
		return redirect(address, location, reply)
	}
	if held != nil && (reply.Status == http.StatusNotModified || end.Held && isSameReply(reply, held)) {
		return r.recheck(ctx, s, held)
	}
	if why := gate.StatusReason(reply); why != nil {
		return nil, why
	}
	end.SameAs, reply.URL = "", address

	if mediaType := resources.TypeOf(reply); scope.KindOfType(mediaType) != scope.NotAFile {
		return nil, r.keepFile(ctx, s, reply, mediaType, held)
	}
	if err := r.wants(end, "text/html"); err != nil {
		return nil, err
	}
	return r.keepPage(ctx, s, reply, held, false)
}

func redirect(from, location string, reply *gate.Response) (*forward, error) {
	to, err := weburl.Resolve(from, location)
	if err != nil {
		return nil, reason.NotFetchable.With()
	}
	if _, route, routed := strings.Cut(from, "#"); routed && !strings.Contains(to, "#") {
		to += "#" + route
	}
	to, _ = weburl.Split(to)
	return &forward{to: to, setCookie: reply.Header.Get("Set-Cookie") != ""}, nil
}

func (r *run) request(end *task, address string, held *Capture) gate.Request {
	address, _, _ = strings.Cut(address, "#")
	limits := r.Confinement
	request := gate.Request{
		URL: address, Referer: end.FoundIn, OneHop: true, NoCache: limits.PagesOnly,
		Limit: r.fileLimit(), PageLimit: cmp.Or(limits.PageBytes, 32<<20), Timeout: limits.PageTimeout, Tries: limits.Tries,
		Accept: func(contentType string) error { return r.wants(end, contentType) },
	}
	if limits.PagesOnly {
		request.Limit = request.PageLimit
	}
	if end.FoundVia == viaSitemap {
		request.Referer = ""
	}
	if !mayBePage(address) {
		request.Purpose = gate.File
	}
	if held != nil {
		request.ETag, request.LastModified = held.Header.Get("Etag"), held.Header.Get("Last-Modified")
	}
	return request
}

func (r *run) fileLimit() int64 { return int64(cmp.Or(r.Options.MaxAssetMB, 50)) << 20 }

// wants refuses a reply of a type for which its address was not admitted.
func (r *run) wants(end *task, contentType string) error {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	mediaType = strings.TrimSpace(mediaType)
	kind := scope.KindOfType(mediaType)
	switch {
	case mediaType == "", end.Forced:
	case kind != scope.NotAFile && r.Confinement.PagesOnly:
		return &refused{rule: ruleNotAPage}
	case r.leavesOut(kind) && mediaType != "application/octet-stream":
		return &refused{rule: ruleLeftOut}
	case kind == scope.NotAFile && !end.Held:
		if verdict := r.scope.Page(end.URL); !verdict.Admit {
			return &refused{verdict.Rule, end.URL}
		}
	}
	return nil
}

// refused is the error of an address that a rule turns away after it was asked for.
type refused struct {
	rule    scope.Rule
	address string
}

func (r *refused) Error() string { return "refused by the rule " + r.rule }

var errSignInWall = errors.New("a sign-in form stands in the page's place")

func tooManyRedirects(most int) *reason.Reason {
	return reason.TooManyRedirects.With("limit", strconv.Itoa(most))
}
