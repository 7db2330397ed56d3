package crawler

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// mostBadInARow is how many of the site's pages may fail in a row before the run pauses.
const mostBadInARow = 20

// conclude gives a step its outcome, or returns the error if it is one that ends the run.
func (r *run) conclude(ctx context.Context, s *step, err error) error {
	end := s.end()
	rule, isRefusal := errors.AsType[*refused](err)
	halt, isHalt := errors.AsType[resources.Halt](err)
	switch {
	case err == nil:
		end.Outcome, end.Reason = Saved, nil
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case isHalt:
		return halt.Err
	case r.Session != nil && r.scope.OnSite(s.taken.URL) && (errors.Is(err, errSignInWall) || reason.SignInNeeded.Is(err)):
		if paused := r.signedOut(s); paused != nil {
			return paused
		}
	case r.scope.OnSite(end.URL) && reason.RobotsUnreadable.Is(err) && weburl.Site(end.URL) == weburl.Site(r.scope.Home()):
		return err
	}
	if paused := r.interruption(ctx, end.URL, err); paused != nil {
		return paused
	}

	end.Outcome, end.Reason, end.SameAs = Failed, reason.Of(err), ""
	switch {
	case isRefusal:
		end.Outcome, end.Rule, end.Reason = Skipped, keepStart(end.Rule, rule.rule), refusal(rule.rule, rule.address, r.Options)
	case errors.Is(err, errSignInWall):
		end.Reason = reason.BehindSignIn.With("host", weburl.Host(s.taken.URL))
	case reason.RobotsDisallowed.Is(err):
		end.Outcome, end.Rule, end.Status = Skipped, keepStart(end.Rule, ruleRobots), 0
	case reason.AddressRefused.Is(err), reason.CredentialsRefused.Is(err), reason.OverlongAddress.Is(err), reason.NotFetchable.Is(err):
		end.Outcome = Skipped
	}
	return nil
}

func keepStart(rule, other scope.Rule) scope.Rule {
	if rule == scope.Start {
		return rule
	}
	return other
}

// interruption returns a *Paused if an error says nothing about its address: the network is gone,
// or the site has asked to be left alone for a long time.
func (r *run) interruption(ctx context.Context, address string, err error) error {
	atHome := weburl.Site(address) == weburl.Site(r.scope.Home())
	switch {
	case r.Confinement.PagesOnly:
	case atHome && (reason.NetworkDown.Is(err) || reason.HostResting.Is(err)):
		return &Paused{reason.Of(err)}
	case !atHome && (reason.NetworkDown.Is(err) || reason.HostNotFound.Is(err)):
		// Another host may simply be out of reach, as from a network with no way out.
		if lost := r.home.check(ctx, r.gate, r.scope.Home()); lost != nil {
			return &Paused{lost}
		}
	}
	return nil
}

// A homeWatch tells whether the site's own host can still be reached.
type homeWatch struct {
	mu      sync.Mutex
	reached time.Time
}

func (h *homeWatch) check(ctx context.Context, g *gate.Gate, home string) (lost *reason.Reason) {
	h.mu.Lock()
	defer h.mu.Unlock()
	address, err := url.Parse(home)
	if err != nil || time.Since(h.reached) < time.Second {
		return nil
	}
	port := "80"
	if address.Scheme == "https" {
		port = "443"
	}
	connection, err := g.Dial(ctx, net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), port)))
	if reason.NetworkDown.Is(err) {
		return reason.Of(err)
	}
	if h.reached = time.Now(); err == nil {
		_ = connection.Close()
	}
	return nil
}

// signedOut pauses a signed-in run that meets a sign-in form. A page that has already done that
// to another session is closed to this person altogether, and only fails.
func (r *run) signedOut(s *step) error {
	session := r.Session.fingerprint()
	if before := s.taken.Reason; before != nil && before.Code == reason.SessionExpired &&
		(before.Args["session"] != session || len(r.Session.Cookies) == 0) && s.taken.row != r.ledger.start {
		return nil
	}
	host := weburl.Host(s.taken.URL)
	r.ledger.putBack(s.taken.row, reason.SessionExpired.With("host", host, "session", session))
	return &Paused{reason.SessionExpired.With("host", host)}
}

// fingerprint tells one session from the next. It is too short to confirm a guess at a cookie, and leaves out the password.
func (s *Session) fingerprint() string {
	sum := sha256.New()
	for _, cookie := range s.Cookies {
		sum.Write([]byte(cookie.Name + "=" + cookie.Value + ";"))
	}
	return hex.EncodeToString(sum.Sum(nil)[:2])
}

// putBack notes why a row is still queued.
func (l *ledger) putBack(r *row, why *reason.Reason) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r.Reason = why
	l.commit(Change{Visited: []Address{r.Address}})
}

// watchForBlock returns a *Paused once the site has failed too many pages in a row.
func (l *ledger) watchForBlock(s *step) error {
	end := s.end()
	switch {
	case s.joins != nil || !l.scope.OnSite(end.URL) || !mayBePage(end.URL) || l.job.Confinement.PagesOnly:
	case end.Outcome == Saved:
		l.badInARow = nil
	case end.Outcome == Failed && isBlock(end.Address):
		l.badInARow = append(l.badInARow, end.row)
	}
	if len(l.badInARow) < mostBadInARow {
		return nil
	}
	// Silence says nothing about a page, so those are asked for again when the run carries on.
	var change Change
	for _, r := range l.badInARow {
		if r.Outcome == Failed && gate.NoReply(r.Reason) {
			l.reopen(r, &change)
		}
	}
	l.closed = true
	l.commit(change)
	return &Paused{reason.SiteBlocks.With("host", weburl.Host(end.URL), "count", strconv.Itoa(mostBadInARow), "last", end.Reason.Error())}
}

func isBlock(failed Address) bool {
	return failed.Status == http.StatusForbidden || failed.Status == http.StatusTooManyRequests || failed.Status >= 500 ||
		reason.BotCheck.Is(failed.Reason) || gate.NoReply(failed.Reason)
}
