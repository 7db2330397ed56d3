// Package gate is the one way to the network. It holds the address policy, robots.txt, each host's pace,
// limits on size and time, cookies, retries, and a cache by which each address is fetched once.
package gate

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"sitekeep/crawler/internal/robots"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Gate serves one job. It is safe for concurrent use.
type Gate struct {
	Transfers *Transfers

	policy   *policy
	identity *identity
	rules    *rulebook
	cache    *cache
	sender   *sender
	network  *network
	budget   budget
	stop     context.CancelFunc
}

// New makes a gate, which must be closed.
func New(config Config) *Gate {
	config.fillDefaults()
	life, stop := context.WithCancel(context.Background())
	g := &Gate{policy: newPolicy(&config), identity: newIdentity(&config), cache: newCache(life, config.Scratch), budget: newBudget(), stop: stop}
	g.network = newNetwork(life, &config, g.policy)
	g.Transfers = &Transfers{open: map[string]*transfer{}}
	g.sender = &sender{transfers: g.Transfers, config: &config, manners: config.manners(), policy: g.policy, network: g.network, jar: g.identity.jar}
	g.rules = &rulebook{config: &config, fetch: g.Fetch, known: newMemo[*robots.Rules](life)}
	return g
}

// Close ends the work that nobody is waiting for, and frees the cache.
func (g *Gate) Close() {
	g.stop()
	g.cache.close()
	g.network.close()
}

// UserAgent is what every request says.
func (g *Gate) UserAgent() string { return g.identity.config.UserAgent }

// Languages are the person's, best first.
func (g *Gate) Languages() []string { return g.identity.config.Languages }

// Check refuses an address that can be refused without the network. Fetch checks again, on what the name resolves to.
func (g *Gate) Check(address string) error {
	t, err := parseTarget(address)
	if err != nil {
		return err
	}
	return g.policy.check(t)
}

// Fetch returns the final reply, whatever its status. No reply, a refusal or a limit is a *reason.Reason;
// errors from ctx, Hop and Accept come back as they are.
func (g *Gate) Fetch(ctx context.Context, request Request) (*Response, error) {
	stream, err := g.follow(ctx, request, func(h *hop) (*Stream, error) {
		reply, err := g.cache.fetch(ctx, h, g.sender.resumable)
		if err != nil {
			return nil, err
		}
		return &Stream{Response: *reply}, nil
	})
	if err != nil {
		return nil, err
	}
	if err := g.budget.load(ctx, &request, &stream.Response); err != nil {
		return nil, err
	}
	return &stream.Response, nil
}

// ForgetFailures makes the gate ask afresh for whatever has failed so far, robots.txt included.
func (g *Gate) ForgetFailures() {
	g.cache.spool.forget((*outcome).failed)
	g.rules.known.forgetFailures()
	g.network.proxies.checked.forgetFailures()
}

// Open is Fetch for a body that is read as it arrives. It is not cached, nor tried again once reading has begun.
func (g *Gate) Open(ctx context.Context, request Request) (*Stream, error) {
	return g.follow(ctx, request, func(h *hop) (*Stream, error) {
		return g.sender.persist(ctx, h, func(*Stream) error { return nil })
	})
}

// follow makes a request hop by hop, with every check at each.
func (g *Gate) follow(ctx context.Context, request Request, exchange func(*hop) (*Stream, error)) (*Stream, error) {
	request.fillDefaults()
	var hops []string
	for address := request.URL; ; {
		h, err := g.prepare(ctx, request, address)
		if err != nil {
			return nil, err
		}
		reply, err := exchange(h)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if request.OneHop || !reply.redirects() {
			reply.URL, reply.Hops = address, hops
			return reply, nil
		}
		if hops = append(hops, address); len(hops) > request.Redirects {
			return nil, reason.TooManyRedirects.With("limit", strconv.Itoa(request.Redirects))
		}
		if address, err = weburl.Resolve(address, reply.Header.Get("Location")); err != nil {
			return nil, reason.NotFetchable.With()
		}
		request.ReferrerPolicy = cmp.Or(ReferrerPolicy(reply.Header.Values("Referrer-Policy")...), request.ReferrerPolicy)
		if err := g.Check(address); err != nil {
			return nil, err
		}
		if request.Hop != nil {
			if err := request.Hop(address); err != nil {
				return nil, err
			}
		}
		if reply.Status <= http.StatusSeeOther && request.Method != http.MethodHead {
			request.Method, request.Body = http.MethodGet, nil
		}
	}
}

// A hop is a request to one address, ready to send.
type hop struct {
	Request
	target *target
	header http.Header
	delay  time.Duration // the Crawl-delay to keep
	// spent, if set, counts the tries that went to this address in vain, under earlier requests too.
	spent *tally
}

func (g *Gate) prepare(ctx context.Context, request Request, address string) (*hop, error) {
	t, err := parseTarget(address)
	if err != nil {
		return nil, err
	}
	if err := g.policy.check(t); err != nil {
		return nil, err
	}
	h := &hop{Request: request, target: t}
	if request.spaced() {
		if request.Fresh {
			g.rules.known.forgetFailures()
		}
		if h.delay, err = g.rules.permit(ctx, t); err != nil {
			return nil, err
		}
	}
	h.header = g.identity.headerFor(&request, t, address)
	return h, nil
}

func (r *Response) redirects() bool {
	switch r.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return r.Header.Get("Location") != ""
	}
	return false
}

// Workers is how many pages, and how many other requests, one host may have open.
func (g *Gate) Workers() (pages, others int) { return g.sender.manners.pages, g.sender.manners.others }
