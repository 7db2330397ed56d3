package visit

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// recently is how long a look at the site answers for other failures too.
const recently = time.Second

// A watch tells a failure of one address from one of the whole site, the network or the sign-in.
// It does so by asking again for a witness: a page that has worked.
type watch struct {
	config *Config
	pauses bool // false where nobody would carry the run on

	forget    sync.Once
	lastTries atomic.Bool

	mu      sync.Mutex
	witness witness

	asking   sync.Mutex
	answered time.Time // when the witness last did
	reached  time.Time // when the site's host last took a connection
}

type witness struct {
	address       string
	offersSignOut bool
	asksToSignIn  bool
}

func newWatch(config *Config) *watch {
	return &watch{config: config, pauses: true, witness: witness{address: config.Earlier.Witness}}
}

// beginLastTries lets what has failed be asked for once more.
func (w *watch) beginLastTries() {
	w.forget.Do(w.config.Gate.ForgetFailures)
	w.lastTries.Store(true)
}

// saw takes the latest page that worked as the witness, but keeps one that shows the person as signed in.
func (w *watch) saw(d *draft) {
	if d.reply == nil || d.result.Forward != nil || d.result.HeldBack != nil || d.task.NamesAFile() || !w.atHome(d.task.Target) ||
		d.page == nil && (d.held == nil || d.held.Type != record.PageType) {
		return
	}
	seen := witness{address: d.task.Target}
	if w.config.SignedIn && d.page != nil {
		seen.offersSignOut, seen.asksToSignIn = w.offersSignOut(d.result.Links), evidence.AsksToSignIn(d.page.Root)
		// What scripts add is not there to be seen when the witness is asked again.
		seen.offersSignOut = seen.offersSignOut && d.page.rendering != record.InBrowser
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.witness.offersSignOut {
		w.witness = seen
	}
}

func (w *watch) offersSignOut(links []scope.Link) bool {
	return slices.ContainsFunc(links, func(link scope.Link) bool { return w.config.Scope.Link(link).Rule == scope.SignOut })
}

func (w *watch) atHome(address string) bool {
	return weburl.Site(address) == weburl.Site(w.config.Scope.Home())
}

// explain returns the reason to record for a task that failed, or an error that ends the run and leaves the address queued.
func (w *watch) explain(ctx context.Context, t task.Task, why *reason.Reason) (*reason.Reason, error) {
	host := weburl.Host(t.First)
	switch {
	case w.config.SignedIn && w.config.Scope.OnSite(t.First) && (why.Code == reason.BehindSignIn || why.Code == reason.SignInNeeded):
		if t.IsStart || w.signedOut(ctx) {
			return nil, &task.Paused{Reason: reason.SessionExpired.With("host", host)}
		}
		return reason.NotForMember.With("host", host), nil
	case t.IsStart && why.Code != reason.NetworkDown && why.Code != reason.HostResting:
		if why.Code == reason.RobotsUnreadable && w.atHome(t.Target) {
			return nil, why
		}
		return why, nil
	}
	if paused := w.interruption(ctx, t.Target, why); paused != nil {
		return nil, paused
	}
	if why.Code == reason.RobotsUnreadable && weburl.Origin(t.Target) == weburl.Origin(w.config.Scope.Home()) {
		return nil, why
	}
	return why, ctx.Err()
}

// interruption returns a *task.Paused if a failure says nothing about its address: the network is gone,
// the site is away, or it has asked to be left alone for a long time.
func (w *watch) interruption(ctx context.Context, address string, why *reason.Reason) error {
	switch atHome := w.atHome(address); {
	case !w.pauses:
	case atHome && (why.Code == reason.NetworkDown || why.Code == reason.HostResting):
		return &task.Paused{Reason: why}
	case atHome && w.config.MayWait && isOutage(why) && w.away(ctx):
		return &task.Paused{Reason: reason.SiteAway.With("host", weburl.Host(address))}
	case !atHome && (why.Code == reason.NetworkDown || why.Code == reason.HostNotFound):
		// Another host may simply be out of reach, as from a network with no way out.
		if lost := w.lostNetwork(ctx); lost != nil {
			return &task.Paused{Reason: lost}
		}
	}
	return nil
}

func isOutage(why *reason.Reason) bool {
	return record.MayPass(why) && why.Code != reason.TooManyRequests || why.Code == reason.RobotsUnreadable || why.Code == reason.HostNotFound
}

func (w *watch) askWitness(ctx context.Context) (witness, *gate.Response, error) {
	w.mu.Lock()
	asked := w.witness
	w.mu.Unlock()
	if asked.address == "" {
		return asked, nil, nil
	}
	reply, err := w.config.Gate.Fetch(ctx, gate.Request{URL: asked.address, OneHop: true, Fresh: true, NoCache: true, Tries: 1})
	return asked, reply, err
}

func (w *watch) away(ctx context.Context) bool {
	w.asking.Lock()
	defer w.asking.Unlock()
	if time.Since(w.answered) < recently {
		return false
	}
	_, reply, err := w.askWitness(ctx)
	why := reason.Of(err)
	if reply != nil {
		why = gate.StatusReason(reply)
	}
	if why != nil && isOutage(why) {
		return true
	}
	w.answered = time.Now()
	return false
}

// signedOut reports whether the witness, too, no longer knows the person. With no witness, nothing says that it does.
func (w *watch) signedOut(ctx context.Context) bool {
	asked, reply, err := w.askWitness(ctx)
	if reply == nil {
		return err == nil
	}
	if reply.Status != http.StatusOK {
		return reply.Status/100 == 3 || reply.Status == http.StatusUnauthorized || reply.Status == http.StatusForbidden
	}
	page, err := resources.Read(reply)
	if err != nil {
		return false
	}
	return !asked.asksToSignIn && evidence.AsksToSignIn(page.Root) || asked.offersSignOut && !w.offersSignOut(page.Strip().Links(asked.address))
}

func (w *watch) lostNetwork(ctx context.Context) *reason.Reason {
	w.asking.Lock()
	defer w.asking.Unlock()
	home, err := url.Parse(w.config.Scope.Home())
	if err != nil || time.Since(w.reached) < recently {
		return nil
	}
	port := "80"
	if home.Scheme == "https" {
		port = "443"
	}
	connection, err := w.config.Gate.Dial(ctx, net.JoinHostPort(home.Hostname(), cmp.Or(home.Port(), port)))
	if reason.NetworkDown.Is(err) {
		return reason.Of(err)
	}
	if w.reached = time.Now(); err == nil {
		_ = connection.Close()
	}
	return nil
}
