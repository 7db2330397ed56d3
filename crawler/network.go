package crawler

import (
	"context"
	"net/url"
	"os"
	"strings"
	"time"

	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/sysproxy"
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
		UserAgent:    job.Options.UserAgent,
		Languages:    languagesOf(job.Options.Language),
		Certificate:  job.Options.Certificate,
		Partials:     c.partials,
		Resolver:     c.config.Resolver,
		Dialer:       c.config.Dialer,
		OnWait:       onWait,
	}
	if config.UserAgent == "" {
		config.UserAgent, config.AgentFor = gate.BrowserAgent(c.config.Version, c.browserVersion(job)), c.agentFor
	}
	if job.Proxy != "" {
		proxy, err := sysproxy.Parse(job.Proxy)
		config.Proxy = func(*url.URL) (*url.URL, error) { return proxy, err }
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

// browserVersion is that of the browser which the job would run, or "".
func (c *Crawler) browserVersion(job Job) string {
	path, err := chrome.Find(job.Browser)
	if err != nil || job.Confinement.PagesOnly || c.browserVersions == nil {
		return ""
	}
	known, asked := c.browserVersions.Load(path)
	if !asked {
		known = chrome.Version(path)
		c.browserVersions.Store(path, known)
	}
	version, _ := known.(string)
	return version
}

func (c *Crawler) agentFor(host string) string {
	if recipe.WantsPlainAgent(host) {
		return gate.PlainAgent(c.config.Version)
	}
	return ""
}

// UntrustedCertificate returns the certificate that stands between a job and its site, as Options.Certificate takes it.
// It is "" if there is none that a person may accept.
func (c *Crawler) UntrustedCertificate(ctx context.Context, job Job) string {
	job.Start, _ = splitCredentials(job.Start)
	job.Session, job.Options.Certificate = nil, ""
	g := c.newGate(job, nil)
	defer g.Close()
	_, err := g.RobotsFile(ctx, job.Start)
	if rest, plain := strings.CutPrefix(job.Start, "http:"); plain && !reason.BadCertificate.Is(err) {
		_, err = g.RobotsFile(ctx, "https:"+rest) // its pages may redirect there
	}
	if !reason.BadCertificate.Is(err) {
		return ""
	}
	return reason.Of(err).Args[reason.Fingerprint]
}

// eitherSignInOrCertificate drops a job's session, unless its site has a trusted certificate again.
func (c *Crawler) eitherSignInOrCertificate(ctx context.Context, job Job) Job {
	switch {
	case job.Session == nil || job.Options.Certificate == "":
	case c.UntrustedCertificate(ctx, job) == "":
		job.Options.Certificate = ""
	default:
		job.Session, job.Renewed = nil, nil
	}
	return job
}

// CheckProxy refuses text that is neither empty nor fit for Job.Proxy.
func CheckProxy(text string) (err error) {
	if text != "" {
		_, err = sysproxy.Parse(text)
	}
	return err
}

// ProxyScript is the address of the proxy script (PAC) that the system is set to use, or "". Jobs do not follow it.
func ProxyScript() string { return sysproxy.New().Script() }

// Check refuses an address that a job so confined could not start from, as far as can be told without the network.
func (c Confinement) Check(address string) error {
	g := gate.New(gate.Config{Start: address, PublicOnly: c.PublicOnly, AllowHosts: c.AllowHosts})
	defer g.Close()
	return g.Check(address)
}
