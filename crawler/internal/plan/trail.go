package plan

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A trail is a queued address and each that it has redirected to. It is recorded whole, once it ends.
type trail struct {
	first hop   // as it was handed out
	hops  []hop // the last has the outcome
	asked []string
	// gotCookie allows one return to an earlier address: a site may send a visitor round to hand out a cookie.
	gotCookie bool

	// joins is set when the trail led on to an address that another trail has, or had.
	joins  *row
	result task.Result
	leads  []lead
	twins  []twin
}

// A hop is a row as it will be once its trail is recorded.
type hop struct {
	record.Address
	row   *row
	held  task.Likeness // of its copy, if it has one and now redirects
	place string        // the fragment that its redirect named
	// forwarded is also set where the trail then came back to it, as from http to https.
	forwarded bool

	isWorse func(*record.Capture) bool // than its copy; set with held
}

func (t *trail) end() *hop { return &t.hops[len(t.hops)-1] }

func (t *trail) passes(r *row) bool {
	return slices.ContainsFunc(t.hops, func(h hop) bool { return h.row == r })
}

func (t *trail) fail(why *reason.Reason) {
	end := t.end()
	end.Outcome, end.Reason, end.SameAs = record.Failed, why, ""
	switch why.Code {
	case reason.RobotsDisallowed:
		end.Outcome, end.Rule, end.Status = record.Skipped, keepStart(end.Rule, ruleRobots), 0
	case reason.AddressRefused, reason.CredentialsRefused, reason.OverlongAddress, reason.NotFetchable:
		end.Outcome = record.Skipped
	default:
	}
}

// trails follows redirects, a task for each.
type trails struct {
	*admission
	running map[*row]*trail   // by first row
	handed  map[string]*trail // by the key of the task that is out
	ready   []*trail          // redirected, and waiting for a worker
}

func newTrails(a *admission) *trails {
	return &trails{admission: a, running: map[*row]*trail{}, handed: map[string]*trail{}}
}

func (ts *trails) begin(r *row) task.Task {
	r.taken = true
	first := hop{Address: r.Address, row: r}
	t := &trail{first: first, hops: []hop{first}, asked: []string{r.URL}}
	if r.Intent == record.IntentAsked && !r.Held && r != ts.table.start && !ts.admitted(r) {
		t.end().Rule = scope.Forced
	}
	ts.running[r] = t
	return ts.taskOf(t)
}

// admitted reports whether the crawl would have saved a row unasked.
func (ts *trails) admitted(r *row) bool {
	return r.Rule == scope.LinkedFile || (r.Rule == "" || !r.ObservedAt.IsZero()) && ts.judge(scope.Link{URL: r.URL}, r.Depth).Admit
}

func (ts *trails) nextHop() (_ task.Task, some bool) {
	if len(ts.ready) == 0 {
		return task.Task{}, false
	}
	t := ts.ready[0]
	ts.ready = ts.ready[1:]
	return ts.taskOf(t), true
}

func (ts *trails) taskOf(t *trail) task.Task {
	end := t.end()
	ts.handed[end.Key] = t
	next := task.Task{
		Address: end.Address, Target: t.asked[len(t.asked)-1], First: t.first.URL, Redirects: len(t.asked) - 1,
		IsStart: t.first.row == ts.table.start, LastTry: t.first.row.lastTry,
	}
	if next.Intent == record.IntentRetry {
		next.Intent = "" // to a visit it is like any other
	}
	switch {
	case end.Held:
		next.Intent, next.HeldKey = cmp.Or(next.Intent, record.IntentRecheck), end.Key
	case end.SameAs != "" && end.SameAs != end.Key && folderKey(end.SameAs) == folderKey(end.Key):
		next.Intent, next.HeldKey = cmp.Or(next.Intent, record.IntentRecheck), end.SameAs // a folder and its index are one file, with one date
	default:
		next.Intent = cmp.Or(next.Intent, record.IntentNew)
	}
	return next
}

// extend adds a result to its trail, and returns the trail if it has ended.
func (ts *trails) extend(result task.Result) *trail {
	t := ts.handed[result.Task.Key]
	delete(ts.handed, result.Task.Key)
	end := t.end()
	t.result, end.Status, end.FinalURL = result, result.Status, cmp.Or(result.FinalURL, end.FinalURL)
	switch {
	case result.Forward != nil:
		if end.forwarded, end.RedirectStatus = true, 0; result.Status/100 == 3 && result.Status != http.StatusNotModified {
			end.RedirectStatus = result.Status
		}
		end.held, end.place, end.isWorse = result.Likeness, result.Forward.Place, result.Forward.IsWorse
		if ts.redirect(t, *result.Forward) {
			ts.ready = append(ts.ready, t)
			return nil
		}
	case result.Refused != "":
		ts.refuse(t, result.Refused, end.URL)
	case result.Failure != nil:
		t.fail(result.Failure)
	default:
		end.Outcome, end.Reason = record.Saved, nil
		if !end.forwarded {
			end.RedirectStatus = 0
		}
		if end.Held || result.Capture != nil {
			end.SameAs = ""
		}
	}
	delete(ts.running, t.first.row)
	return t
}

func (ts *trails) refuse(t *trail, rule scope.Rule, address string) {
	end := t.end()
	end.Outcome, end.Rule, end.Reason, end.SameAs = record.Skipped, keepStart(end.Rule, rule), ts.config.explain(rule, address), ""
}

// redirect checks where a reply leads, and adds it to the trail. It reports false if the trail ends instead.
func (ts *trails) redirect(t *trail, forward task.Forward) (goesOn bool) {
	t.gotCookie = t.gotCookie || forward.SetCookie
	returns := len(slices.DeleteFunc(slices.Clone(t.asked), func(earlier string) bool { return earlier != forward.To }))
	if len(t.asked) > ts.config.Redirects || returns > 1 || returns == 1 && !t.gotCookie {
		t.fail(ts.config.tooManyRedirects())
		return false
	}
	t.asked = append(t.asked, forward.To)
	next := ts.identify(forward.To)
	if i := slices.IndexFunc(t.hops, func(h hop) bool { return h.Key == next.Key }); i >= 0 {
		again := t.hops[i]
		t.hops = append(slices.Delete(t.hops, i, i+1), again)
		ts.moveScope(t, next.URL)
		return true
	}
	if t.end().FinalURL = forward.To; forward.Refusal != nil {
		t.fail(forward.Refusal)
		return false
	}
	ts.moveScope(t, next.URL)
	verdict := ts.config.narrow(ts.config.Scope.Redirect(t.first.URL, next.URL), next.URL, t.first.Depth)
	if !verdict.Admit && (t.first.Intent == record.IntentAsked || t.first.Rule == scope.Forced && ts.table.rows[next.Key] != nil) {
		verdict = scope.Verdict{Admit: true, Rule: scope.Forced}
	}
	if !verdict.Admit {
		ts.refuse(t, verdict.Rule, forward.To)
		return false
	}
	next.Depth, next.FoundVia, next.FoundIn, next.Rule = t.first.Depth, record.ViaRedirect, t.end().URL, verdict.Rule
	return ts.claim(t, next)
}

func (ts *trails) moveScope(t *trail, to string) {
	if t.first.row == ts.table.start && (!ts.config.OwnHostOnly || ts.config.Scope.OnSite(to)) {
		ts.config.Scope.StartMoved(to)
	}
}

// claim adds an address to a trail. It reports false if the address is another trail's, which this one then joins.
func (ts *trails) claim(t *trail, next record.Address) bool {
	r, asked := ts.table.rows[next.Key], t.first.Intent == record.IntentAsked
	switch {
	case r == nil:
		r = ts.table.add(next)
		r.doubtful = t.first.row.doubtful
		ts.table.commit() // at once, since other pages will take it for known
	case r.taken, r.Outcome != record.Queued && !r.refusedOnSight() && (!asked || r.Outcome == record.Saved):
		t.joins = r
		return false
	}
	r.taken = true
	h := hop{Address: r.Address, row: r}
	h.URL, h.Depth = next.URL, min(r.Depth, next.Depth)
	if asked {
		h.Intent = record.IntentAsked
	}
	if r.Outcome == record.Skipped || next.Rule == scope.Start {
		h.Rule = next.Rule
	}
	t.hops = append(t.hops, h)
	return true
}

func (c *Config) tooManyRedirects() *reason.Reason {
	return reason.TooManyRedirects.With("limit", strconv.Itoa(c.Redirects))
}

func (t *trail) host() string { return weburl.Host(t.end().URL) }
