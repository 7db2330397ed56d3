package gate

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"sitekeep/crawler/internal/robots"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const (
	rulesTryTimeout = 10 * time.Second
	rulesTimeout    = 40 * time.Second // with every try and wait
)

// A Verdict is what an origin's robots.txt says of one address.
type Verdict struct {
	Allowed    bool
	Rule       string         // the deciding line, if any
	CrawlDelay *time.Duration // the site's own, if it states one
	Sitemaps   []string       // absolute
}

// Robots asks the address's robots.txt, which is fetched once. Under NoRobots it gives only the sitemaps, and never fails for the file's sake.
func (g *Gate) Robots(ctx context.Context, address string) (Verdict, error) {
	t, err := parseTarget(address)
	if err != nil {
		return Verdict{}, err
	}
	rules, err := g.rules.rulesFor(ctx, t)
	switch {
	case g.rules.config.NoRobots && err != nil:
		return Verdict{Allowed: true}, ctx.Err()
	case g.rules.config.NoRobots:
		return Verdict{Allowed: true, Sitemaps: rules.Sitemaps}, nil
	case err != nil:
		return Verdict{}, err
	}
	allowed, rule := rules.Allows(t.resource)
	return Verdict{Allowed: allowed, Rule: rule, CrawlDelay: rules.CrawlDelay, Sitemaps: rules.Sitemaps}, nil
}

// A rulebook holds each origin's robots.txt.
type rulebook struct {
	config *Config
	fetch  func(context.Context, Request) (*Response, error)
	known  *memo[*robots.Rules]
}

// permit refuses a page or file that robots.txt closes, and gives the delay to keep.
func (b *rulebook) permit(ctx context.Context, t *target) (time.Duration, error) {
	delay := b.config.CrawlDelay
	if !b.config.NoRobots {
		rules, err := b.rulesFor(ctx, t)
		if err != nil {
			return 0, err
		}
		if allowed, rule := rules.Allows(t.resource); !allowed {
			return 0, reason.RobotsDisallowed.With("host", t.url.Host, "rule", rule)
		}
		if delay == nil {
			delay = rules.CrawlDelay
			b.explainDelay(t, delay)
		}
	}
	if delay == nil {
		return 0, nil
	}
	return *delay, nil
}

// explainDelay tells of a site's delay that a person would notice. It holds past the next page, so that it doesn't flicker.
func (b *rulebook) explainDelay(t *target, delay *time.Duration) {
	if b.config.OnWait != nil && delay != nil && *delay > time.Second {
		seconds := strconv.FormatFloat(delay.Seconds(), 'f', -1, 64)
		b.config.OnWait(reason.DelayAsked.With("host", t.url.Host, "seconds", seconds), time.Now().Add(*delay).Add(*delay))
	}
}

func (b *rulebook) rulesFor(ctx context.Context, t *target) (*robots.Rules, error) {
	return b.known.get(ctx, t.origin, func(ctx context.Context) (*robots.Rules, time.Duration, error) {
		file, err := b.download(ctx, t)
		if reason.NetworkDown.Is(err) {
			return nil, 0, err
		} else if err != nil {
			return nil, time.Minute, err
		}
		rules := robots.Parse(file, robots.Token)
		for i, written := range rules.Sitemaps {
			if absolute, err := weburl.Resolve(t.origin+"/", written); err == nil {
				rules.Sitemaps[i] = absolute
			}
		}
		return rules, 24 * time.Hour, nil
	})
}

// RobotsFile fetches the robots.txt that governs an address. It is empty if the site has none.
func (g *Gate) RobotsFile(ctx context.Context, address string) ([]byte, error) {
	t, err := parseTarget(address)
	if err != nil {
		return nil, err
	}
	return g.rules.download(ctx, t)
}

func (b *rulebook) download(ctx context.Context, t *target) ([]byte, error) {
	ctx, cancel := withAwakeTimeout(ctx, rulesTimeout)
	defer cancel()
	reply, err := b.fetch(ctx, Request{
		URL: t.origin + "/robots.txt", Purpose: rulesFile, Limit: robots.Limit + 1, Timeout: rulesTryTimeout, NoCache: true,
	})
	unreadable := func(detail string) error {
		return reason.RobotsUnreadable.With("host", t.url.Host, "detail", detail)
	}
	switch {
	case reason.BadCertificate.Is(err):
		return nil, err
	case reason.TooManyRedirects.Is(err):
		return nil, nil
	case err != nil && timedOut(ctx), errors.Is(err, context.DeadlineExceeded), reason.NoAnswer.Is(err), IsEndless(err):
		return nil, unreadable("no answer in time")
	case reason.ConnectionCut.Is(err), reason.BadReply.Is(err):
		return nil, unreadable("broken reply")
	case reason.HostResting.Is(err):
		return nil, unreadable("HTTP " + reason.Of(err).Args["status"])
	case err != nil && reason.Of(err).Args["host"] != t.url.Host && ctx.Err() == nil && !reason.NetworkDown.Is(err) && !reason.ProxyFailed.Is(err):
		return nil, unreadable(err.Error()) // it redirects to where it cannot be had
	case err != nil:
		return nil, err // the host itself cannot be reached, which is the plainer thing to say
	case (reply.Status == http.StatusTooManyRequests || reply.Status >= 500) && isBotCheck(reply):
		return nil, StatusReason(reply)
	case reply.Status == http.StatusTooManyRequests || reply.Status >= 500:
		return nil, unreadable("HTTP " + strconv.Itoa(reply.Status))
	case reply.Status >= 300:
		return nil, nil
	}
	return reply.Body, nil
}
