package crawler

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/sitemap"
	"sitekeep/crawler/internal/visit"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Preview is what can be told of a site before saving it.
type Preview struct {
	URL      string `json:"url"` // where the address leads
	Title    string `json:"title"`
	Icon     []byte `json:"icon,omitempty"` // a picture; an SVG is stripped
	IconType string `json:"iconType,omitempty"`

	Allowed           bool    `json:"allowed"` // by robots.txt, for this address
	Rule              string  `json:"rule,omitempty"`
	CrawlDelaySeconds float64 `json:"crawlDelaySeconds"`
	Disallowed        int     `json:"disallowed"` // listed pages that robots.txt closes; they are in no count

	Platform *PreviewPlatform `json:"platform,omitempty"`

	Folder string  `json:"folder"` // the path that ScopePath saves
	Site   Section `json:"site"`   // the pages known so far, by folder
	// Listed is false while the counts rest on the start page's links alone, and so may be far too low.
	Listed      bool `json:"listed"`
	FolderPages int  `json:"folderPages"`
	// Heads is the folder that an address with no closing slash stands for, such as "/guide/" for "/guide", if pages lie under it.
	// As a ScopePrefix, it saves that section and not the one around it.
	Heads      string `json:"heads,omitempty"`
	HeadsPages int    `json:"headsPages,omitempty"`

	// Both are rough: the size comes from one page, and the time from the normal pace.
	BytesPerPage   int64   `json:"bytesPerPage"`
	SecondsPerPage float64 `json:"secondsPerPage"`

	Done     bool `json:"done"`
	Complete bool `json:"complete"` // every sitemap was read to its end
}

const (
	previewTime     = 20 * time.Second
	previewInterval = 300 * time.Millisecond
	iconBytes       = 256 << 10
	// An allowance for the pictures that are a page's own; styles and fonts are mostly shared.
	bytesPerPicture, picturesCounted = 20 << 10, 5
)

type previewer struct {
	Preview
	gate    *gate.Gate
	scope   *scope.Scope // of the default save
	front   *platform.Page
	mayHead string // a folder, or ""
	outline outline
	tell    func(Preview)
	toldAt  time.Time
}

// Preview looks at an address, its icon and its site's sitemaps. It calls tell as it learns more, last with Done set.
// A page that robots.txt closes is not fetched, and is no error.
func (c *Crawler) Preview(ctx context.Context, address string, tell func(Preview)) error {
	return c.PreviewJob(ctx, Job{Start: address}, tell)
}

// PreviewJob is Preview with a job's session and its way of reaching the site. The job's scope and store play no part.
func (c *Crawler) PreviewJob(ctx context.Context, job Job, tell func(Preview)) error {
	address, typed := splitCredentials(job.Start)
	job.Start, job.Session = address, cmp.Or(typed, job.Session)
	g := c.newGate(job, nil)
	defer g.Close()
	p := &previewer{gate: g, scope: newScope(address, Options{}, job.Session != nil), tell: tell}
	icon, err := p.readStart(ctx, address)
	if err != nil {
		return err
	}
	p.publish()
	if p.Allowed {
		p.readIcon(ctx, icon)
		p.publish()
		p.readPlatform(ctx)
	}
	if err := p.readSitemaps(ctx); err != nil {
		return err
	}
	p.Done = true
	p.publish()
	return nil
}

func (p *previewer) publish() {
	p.Site, p.toldAt = p.outline.sections(), time.Now()
	p.tell(p.Preview)
}

func (p *previewer) count(address string) {
	if scope.KindOfAddress(address) != scope.NotAFile || !p.outline.add(address) {
		return
	}
	if p.scope.Page(address).Admit {
		p.FolderPages++
	}
	if path := weburl.Path(address); p.mayHead != "" && strings.HasPrefix(path+"/", p.mayHead) {
		if p.HeadsPages++; len(path) > len(p.mayHead) {
			p.Heads = p.mayHead
		}
	}
}

// folderNamed is the folder that the address would be with a closing slash. On a wiki, what lies under a page is no section.
func (p *previewer) folderNamed(typed string, front *platform.Page) string {
	folder := weburl.Path(typed) + "/"
	if !strings.HasPrefix(weburl.Path(p.URL), folder) {
		folder = weburl.Path(p.URL) + "/"
	}
	if strings.HasSuffix(folder, "//") || folder == p.Folder || front != nil && front.Sort() == "wiki" {
		return ""
	}
	return folder
}

func (p *previewer) readStart(ctx context.Context, address string) (icon string, _ error) {
	limits := visit.Limits{PageBytes: defaultPageBytes, Timeout: previewTime, Tries: 1}
	glance, err := visit.Look(ctx, visit.Config{Gate: p.gate, Scope: p.scope, Limits: limits, Platforms: platform.NewReader(false)}, address)
	if err != nil && !reason.RobotsDisallowed.Is(err) {
		return "", err
	}
	p.URL = p.scope.Home()
	verdict, err := p.gate.Robots(ctx, p.URL)
	if err != nil {
		return "", err
	}
	p.Title, p.Allowed, p.Rule = weburl.Host(p.URL), verdict.Allowed, verdict.Rule
	if verdict.CrawlDelay != nil {
		p.CrawlDelaySeconds = verdict.CrawlDelay.Seconds()
	}
	p.SecondsPerPage, p.Folder = max(p.CrawlDelaySeconds, 0.25), p.widestFolder(address)
	if glance.Document == nil {
		return "", nil
	}
	p.mayHead = p.folderNamed(address, glance.Platform)
	p.readPage(ctx, glance)
	return glance.Facts.Icon, nil
}

// widestFolder is the scope's own answer, asked folder by folder from the top.
func (p *previewer) widestFolder(typed string) string {
	path := weburl.Path(p.URL)
	for end := range len(path) {
		if path[end] == '/' && p.scope.Page(weburl.Origin(p.URL)+path[:end+1]+"-").Admit {
			return path[:end+1]
		}
	}
	return weburl.Path(typed)
}

func (p *previewer) readPage(ctx context.Context, glance visit.Glance) {
	p.Title, p.front = cmp.Or(glance.Facts.Title, p.Title), glance.Platform
	p.BytesPerPage = glance.Size + int64(min(glance.Pictures, picturesCounted))*bytesPerPicture
	p.count(p.URL)
	for _, link := range glance.Links {
		if page, _ := weburl.Split(link.URL); weburl.Origin(page) == weburl.Origin(p.URL) && link.Refused == "" {
			if verdict, err := p.gate.Robots(ctx, page); err == nil && verdict.Allowed {
				page, _ = weburl.Clean(page)
				p.count(page)
			}
		}
	}
}

// readIcon keeps only what really is a picture, whatever the server calls it.
func (p *previewer) readIcon(ctx context.Context, named string) {
	for _, address := range slices.Compact([]string{named, weburl.Origin(p.URL) + "/favicon.ico"}) {
		reply, err := p.gate.Fetch(ctx, gate.Request{
			URL: address, Purpose: gate.Resource, Referer: p.URL, Limit: iconBytes, Timeout: 3 * time.Second, Tries: 1, NoCache: true,
		})
		if err != nil || reply.Status != http.StatusOK {
			continue
		}
		if sniffed := http.DetectContentType(reply.Body); strings.HasPrefix(sniffed, "image/") {
			p.Icon, p.IconType = reply.Body, sniffed
			return
		}
		if reply.MediaType() != "image/svg+xml" {
			continue
		}
		if svg, err := markup.RewriteSVG(reply.Body, weburl.NewBase(reply.URL, ""), func(markup.Ref) string { return "" }); err == nil {
			p.Icon, p.IconType = svg, reply.MediaType()
			return
		}
	}
}

func (p *previewer) readSitemaps(ctx context.Context) error {
	budgets := DefaultSitemapBudgets()
	budgets.Time = previewTime
	config := sitemapConfig(p.gate, newScope(p.URL, Options{Scope: ScopeSite}, false), Options{}, budgets)
	config.Emit = func(entries []sitemap.Entry) error {
		for _, e := range entries {
			if e.Outcome == sitemap.RobotsDisallowed {
				p.Disallowed++
			} else if e.Outcome == sitemap.Accepted && !e.IsSitemap {
				p.Listed = true
				p.count(e.URL)
			}
		}
		if time.Since(p.toldAt) >= previewInterval {
			p.publish()
		}
		return nil
	}
	report, err := sitemap.Discover(ctx, config)
	// A platform's list that ran out of time leaves the counts short, unless a sitemap has made them up.
	p.Complete = report.Complete && (p.Platform == nil || p.Platform.Whole || p.Platform.Count == 0 || report.Counts[sitemap.Accepted] > 0)
	return err
}
