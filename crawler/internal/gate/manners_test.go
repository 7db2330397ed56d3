package gate

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"sitekeep/crawler/reason"
)

func TestPagesAreEvenlySpaced(t *testing.T) {
	delayed := say("User-agent: *\nCrawl-delay: 1.5")
	for name, c := range map[string]struct {
		config Config
		rules  http.HandlerFunc
		want   []int
	}{
		"normal":                {Config{}, nil, []int{0, 200, 400}},
		"fast":                  {Config{Pace: Fast}, nil, []int{0, 0, 0}},
		"gentle":                {Config{Pace: Gentle}, nil, []int{500, 1000, 1500}},
		"the site's delay":      {Config{Pace: Fast}, delayed, []int{0, 1500, 3000}},
		"the person's delay":    {Config{CrawlDelay: new(300 * time.Millisecond)}, delayed, []int{0, 300, 600}},
		"no robots":             {Config{NoRobots: true}, delayed, []int{0, 200, 400}},
		"no robots and a delay": {Config{NoRobots: true, CrawlDelay: new(time.Second)}, delayed, []int{0, 1000, 2000}},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, routes{"/robots.txt": c.rules}.serve, func(w *world) {
				w.fetchMany(w.gate(c.config), Page, "/p/", 3)
				w.expectTimes("/p/", c.want...)
			})
		})
	}
}

func TestJobsShareAHostsLimiter(t *testing.T) {
	inWorld(t, say("User-agent: *\nCrawl-delay: 2"), func(w *world) {
		hosts := NewHosts()
		var jobs sync.WaitGroup
		jobs.Go(func() { w.fetchMany(w.gate(Config{Hosts: hosts}), Page, "/p/", 2) })
		jobs.Go(func() { w.fetch(w.gate(Config{Hosts: hosts, Pace: Fast}), Request{URL: "http://www.site.test/p/x"}) })
		jobs.Go(func() { w.fetchMany(w.gate(Config{Hosts: hosts}), Resource, "/r/", 2) })
		jobs.Wait()
		w.expectTimes("/p/", 0, 2000, 4000)
		w.expectTimes("/r/", 0, 0)
	})
}

func TestOpenRequestsAreCapped(t *testing.T) {
	for _, c := range []struct {
		config           Config
		pages, resources int
		want             int
	}{
		{Config{}, 20, 0, 4},
		{Config{}, 20, 40, 12},
		{Config{Pace: Fast}, 40, 40, 16},
		{Config{Pace: Gentle}, 3, 3, 1},
		{Config{Workers: 2, AssetWorkers: 3}, 20, 40, 5},
	} {
		inWorld(t, after(1500*time.Millisecond), func(w *world) {
			c.config.NoRobots = true
			g := w.gate(c.config)
			var both sync.WaitGroup
			both.Go(func() { w.fetchMany(g, Page, "/p/", c.pages) })
			both.Go(func() { w.fetchMany(g, Resource, "/r/", c.resources) })
			both.Wait()
			if w.mostOpen != c.want || len(w.dialled) > c.want {
				t.Errorf("%+v: %d open at once on %d connections, want %d", c.config, w.mostOpen, len(w.dialled), c.want)
			}
		})
	}
}

func TestALongPollGivesWay(t *testing.T) {
	inWorld(t, routes{"/poll": hang}.serve, func(w *world) {
		g := w.gate(Config{Pace: Gentle, NoRobots: true})
		go func() {
			_, _ = g.Fetch(w.t.Context(), Request{URL: home + "/poll", Purpose: Resource, Header: http.Header{"Accept": {"*/*"}}})
		}()
		time.Sleep(time.Second)
		w.fetch(g, Request{URL: home + "/page"})
		w.expectTimes("/page", 5500)
	})
}

func TestTooManyRequestsPausesTheWholeHost(t *testing.T) {
	byDate := func(w http.ResponseWriter, r *http.Request) {
		skewed := time.Now().Add(-time.Hour).UTC()
		status(503, "Date", skewed.Format(http.TimeFormat), "Retry-After", skewed.Add(7*time.Second).Format(http.TimeFormat))(w, r)
	}
	for name, c := range map[string]struct {
		busy http.HandlerFunc
		want []int
	}{
		"seconds":  {inTurn(status(429, "Retry-After", "3"), say("")), []int{0, 3000}},
		"a date":   {inTurn(byDate, say("")), []int{0, 7000}},
		"unstated": {status(503), []int{0, 2000, 6000}},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, routes{"/busy": c.busy}.serve, func(w *world) {
				waits := make(chan *reason.Reason, 3)
				g := w.gate(Config{OnWait: func(why *reason.Reason, _ time.Time) { waits <- why }})
				var both sync.WaitGroup
				both.Go(func() { w.fetch(g, Request{URL: home + "/busy", Purpose: Resource}) })
				t.Log(<-waits)
				w.fetch(g, Request{URL: "http://cdn.test/elsewhere", Purpose: Resource})
				w.fetch(g, Request{URL: home + "/bystander", Purpose: Resource})
				both.Wait()
				w.expectTimes("/busy", c.want...)
				w.expectTimes("/bystander", c.want[1])
				w.expectTimes("/elsewhere", 0)
			})
		})
	}
}

func TestALastingBlockIsToldAndNotWaitedOut(t *testing.T) {
	inWorld(t, routes{"/p/": inTurn(status(429, "Retry-After", "3600"), say(""))}.serve, func(w *world) {
		g := w.gate(Config{})
		_ = w.expectRefusal(g, Request{URL: home + "/p/1"}, reason.HostResting)
		_ = w.expectRefusal(g, Request{URL: home + "/p/2"}, reason.HostResting)
		w.expectCount("/p/", 1)
		time.Sleep(time.Hour)
		w.fetch(g, Request{URL: home + "/p/1"})
	})
}

func TestAHostThatSlowsOrErrsGetsFewerRequestsUntilItRecovers(t *testing.T) {
	for name, c := range map[string]struct {
		start   string
		trouble http.HandlerFunc
		eased   bool
	}{
		"slow":          {"203.0.113.7", after(8 * time.Second), true},
		"failing":       {"203.0.113.7", status(500), true},
		"missing pages": {"203.0.113.7", status(404), false},
		"busy loopback": {"127.0.0.1", after(8 * time.Second), false},
	} {
		inWorld(t, routes{"/trouble/": c.trouble, "/ok/": after(100 * time.Millisecond)}.serve, func(w *world) {
			w.names["site.test"] = []string{c.start}
			g := w.gate(Config{Pace: Fast})
			mostOpen := func(prefix string) int {
				w.mostOpen = 0
				w.fetchMany(g, Resource, prefix, 16)
				return w.mostOpen
			}
			mostOpen("/ok/before")
			w.fetchMany(g, Page, "/trouble/", 8)
			if got := mostOpen("/ok/during"); (got < 16) != c.eased {
				t.Errorf("%s: %d open at once", name, got)
			}
			w.fetchMany(g, Resource, "/ok/calm", 40)
			if got := mostOpen("/ok/after"); got != 16 {
				t.Errorf("%s: %d open at once after it recovered", name, got)
			}
		})
	}
}

func TestRobotsGovernsPagesFilesAndEachHopButNotResources(t *testing.T) {
	rules := func(w http.ResponseWriter, r *http.Request) {
		if r.Host == "site.test" {
			say("User-agent: *\nDisallow: /shut/\nSitemap: /map.xml")(w, r)
		}
	}
	inWorld(t, routes{"/robots.txt": rules, "/side-door": redirect("/shut/a")}.serve, func(w *world) {
		g := w.gate(Config{})
		_ = w.expectRefusal(g, Request{URL: home + "/shut/a"}, reason.RobotsDisallowed)
		_ = w.expectRefusal(g, Request{URL: home + "/open/../shut/a.pdf", Purpose: File}, reason.RobotsDisallowed)
		_ = w.expectRefusal(g, Request{URL: home + "/side-door"}, reason.RobotsDisallowed)
		w.expectCount("/shut/", 0)
		w.fetch(g, Request{URL: home + "/shut/a.css", Purpose: Resource})
		w.fetch(g, Request{URL: "http://site.test:81/shut/a"})
		w.expectCount("site.test/robots.txt", 1)
		verdict, _ := w.gate(Config{NoRobots: true}).Robots(w.t.Context(), home+"/shut/a")
		if !verdict.Allowed || len(verdict.Sitemaps) != 1 || verdict.Sitemaps[0] != home+"/map.xml" {
			t.Errorf("under NoRobots: %+v", verdict)
		}
	})
}

func TestWhatBecomesOfRobotsTxtDecidesWhetherAnythingIsFetched(t *testing.T) {
	padding := strings.Repeat("# padding\n", 110_000)
	for name, c := range map[string]struct {
		rules http.HandlerFunc
		want  reason.Code
	}{
		"forbidden":       {status(403), ""},
		"a loop":          {redirect("/robots.txt"), ""},
		"fails once":      {inTurn(status(500), say("")), ""},
		"past the limit":  {say(padding + "User-agent: *\nDisallow: /"), ""},
		"long":            {say("User-agent: *\nDisallow: /\n" + padding), reason.RobotsDisallowed},
		"failing":         {status(500), reason.RobotsUnreadable},
		"busy":            {status(429, "Retry-After", "25"), reason.RobotsUnreadable},
		"busy for a day":  {status(503, "Retry-After", "86400"), reason.RobotsUnreadable},
		"silent":          {hang, reason.RobotsUnreadable},
		"sent to private": {redirect("http://10.0.0.1/robots.txt"), reason.RobotsUnreadable},
	} {
		inWorld(t, routes{"/robots.txt": c.rules}.serve, func(w *world) {
			_, err := w.gate(Config{}).Fetch(w.t.Context(), Request{URL: home + "/page"})
			if fetched := len(w.visitsTo("/page")) > 0; fetched != (c.want == "") || !fetched && !c.want.Is(err) {
				t.Errorf("%s: fetched %v, error %v", name, fetched, err)
			}
			if took := time.Since(w.began); took > 42*time.Second {
				t.Errorf("%s took %v", name, took)
			}
		})
	}
}
