package textapi

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	mostPagesWithoutKey, mostPagesWithKey = 20, 50
	tasksWithoutKey, tasksWithKey         = 1, 2

	// Past this many clients in a day, further addresses share one quota.
	mostCounted = 10_000
	latecomers  = "others"
	keyPrefix   = "key "
)

// A client is a key or else a network address, with what it is allowed.
type client struct {
	id                  string
	calls, pages, tasks int
	pageCap             int
}

// usage is one day's calls by client. Days are those of UTC.
type usage struct {
	Day   string         `json:"day"`
	Calls map[string]int `json:"calls"`
}

func (a *Access) identify(r *http.Request) (client, error) {
	rules, err := a.rules.read()
	if err != nil {
		return client{}, err
	}
	limits, secret := rules.Limits, secretOf(r)
	if secret == "" {
		return client{networkOf(r.RemoteAddr), limits.CallsWithoutKey, mostPagesWithoutKey, tasksWithoutKey, max(limits.PageCap, 1)}, nil
	}
	hash := digest(secret)
	i := slices.IndexFunc(rules.Keys, func(k storedKey) bool { return k.SHA256 == hash })
	if i < 0 {
		return client{}, refuse(http.StatusUnauthorized, "unknown key: it was never made here, or has been revoked")
	}
	return client{keyPrefix + rules.Keys[i].ID, limits.CallsWithKey, mostPagesWithKey, tasksWithKey, max(limits.PageCap, 1)}, nil
}

func secretOf(r *http.Request) string {
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		bearer = ""
	}
	return strings.TrimSpace(cmp.Or(r.Header.Get("X-Api-Key"), bearer, r.URL.Query().Get("key")))
}

// networkOf trusts no forwarding header. An IPv6 client is its /64, all of which one machine can use.
func networkOf(remote string) string {
	peer, err := netip.ParseAddrPort(remote)
	if err != nil {
		return latecomers
	}
	if ip := peer.Addr().Unmap(); ip.Is4() {
		return ip.String()
	}
	return netip.PrefixFrom(peer.Addr().WithZone(""), 64).Masked().String()
}

// on is the usage of the day that holds now.
func (u usage) on(now time.Time) usage {
	if day := now.UTC().Format(time.DateOnly); u.Day != day || u.Calls == nil {
		return usage{Day: day, Calls: map[string]int{}}
	}
	return u
}

func (u usage) counterOf(c client) string {
	if _, known := u.Calls[c.id]; known || len(u.Calls) < mostCounted || strings.HasPrefix(c.id, keyPrefix) {
		return c.id
	}
	return latecomers
}

func (a *Access) remaining(c client, now time.Time) (int, error) {
	u, err := a.usage.read()
	u = u.on(now)
	return max(c.calls-u.Calls[u.counterOf(c)], 0), err
}

func (a *Access) charge(c client, now time.Time) error {
	return a.usage.update(func(u *usage) error {
		*u = u.on(now)
		counter := u.counterOf(c)
		if u.Calls[counter] >= c.calls {
			return overQuota(c, now)
		}
		u.Calls[counter]++
		return nil
	})
}

func overQuota(c client, now time.Time) error {
	refused := refuse(http.StatusTooManyRequests, "the quota of %d calls a day is used up until %s", c.calls, stamp(nextDay(now)))
	if c.calls == 0 && !strings.HasPrefix(c.id, keyPrefix) {
		refused.message = "the quota for calls without a key is 0: send a key"
	}
	refused.retryAfter = nextDay(now).Sub(now)
	return refused
}

func nextDay(now time.Time) time.Time { return now.Truncate(24 * time.Hour).Add(24 * time.Hour) }

func (a *Access) describeQuota(header http.Header, c client, now time.Time) {
	if remaining, err := a.remaining(c, now); err == nil {
		header.Set("X-RateLimit-Limit", strconv.Itoa(c.calls))
		header.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
		header.Set("X-RateLimit-Reset", strconv.FormatInt(nextDay(now).Unix(), 10))
	}
}
