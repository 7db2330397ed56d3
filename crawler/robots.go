package crawler

import (
	"cmp"
	"context"
	"strings"

	"sitekeep/crawler/internal/robots"
	"sitekeep/crawler/weburl"
)

// A RobotsVerdict is what a robots.txt says of one address.
type RobotsVerdict struct {
	Allowed           bool     `json:"allowed"`
	Rule              *string  `json:"rule"` // the deciding line, if any
	CrawlDelaySeconds *float64 `json:"crawlDelaySeconds"`
}

// RobotsLimit is how many bytes of a robots.txt count.
const RobotsLimit = robots.Limit

// JudgeByRobots applies a robots.txt to an absolute address, for the program called agent: Sitekeep by default.
func JudgeByRobots(file []byte, address, agent string) RobotsVerdict {
	rules := robots.Parse(file, cmp.Or(agent, robots.Token))
	target := weburl.Path(address)
	if page, _, _ := strings.Cut(address, "#"); strings.Contains(page, "?") {
		target += "?" + weburl.Query(address)
	}
	allowed, rule := rules.Allows(target)
	verdict := RobotsVerdict{Allowed: allowed, Rule: orNull(rule)}
	if rules.CrawlDelay != nil {
		verdict.CrawlDelaySeconds = new(rules.CrawlDelay.Seconds())
	}
	return verdict
}

// Robots is JudgeByRobots with the site's own file.
func (c *Crawler) Robots(ctx context.Context, address, agent string) (RobotsVerdict, error) {
	address, session := splitCredentials(address)
	g := c.newGate(Job{Start: address, Session: session}, nil)
	defer g.Close()
	file, err := g.RobotsFile(ctx, address)
	if err != nil {
		return RobotsVerdict{}, err
	}
	return JudgeByRobots(file, address, agent), nil
}
