package crawler

import (
	"cmp"
	"os"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
)

// newGate opens the network to a job. onWait may be nil.
func (c *Crawler) newGate(job Job, onWait func(*reason.Reason, time.Time)) *gate.Gate {
	config := gate.Config{
		Hosts:        c.hosts,
		Start:        job.Start,
		Scratch:      c.config.Scratch,
		PublicOnly:   job.Confinement.PublicOnly,
		AllowHosts:   job.Confinement.AllowHosts,
		Pace:         gate.Pace(job.Options.Pace),
		Workers:      job.Options.Workers,
		AssetWorkers: job.Options.AssetWorkers,
		NoRobots:     job.Options.NoRobots,
		UserAgent:    cmp.Or(job.Options.UserAgent, gate.UserAgent(c.config.Version)),
		Resolver:     c.config.Resolver,
		Dialer:       c.config.Dialer,
		OnWait:       onWait,
	}
	if seconds := job.Options.CrawlDelaySeconds; seconds != nil {
		config.CrawlDelay = new(time.Duration(*seconds * float64(time.Second)))
	}
	if config.Scratch != "" {
		_ = os.MkdirAll(config.Scratch, 0o700) // if it fails, the first download that needs it says why
	}
	job.Session.signIn(&config)
	return gate.New(config)
}

// Check refuses an address that a job so confined could not start from, as far as can be told without the network.
func (c Confinement) Check(address string) error {
	g := gate.New(gate.Config{Start: address, PublicOnly: c.PublicOnly, AllowHosts: c.AllowHosts})
	defer g.Close()
	return g.Check(address)
}
