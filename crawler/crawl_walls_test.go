package crawler_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func TestWallsAreReportedAndNotSaved(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/":        "<p>Hedges" + linksTo("/laying", "/minutes", "/tools"),
		"/laying":  `<p>We saw unusual traffic.<form><input name=sum></form><script>fetch("/solved")</script>`,
		"/minutes": `<h1>Members only</h1><form method=post><input name=who><input type=password></form>`,
		"/tools":   `<h1>Tools</h1><p>A billhook will do.<aside><form method=post><input name=who><input type=password></form></aside>`,
	})
	s.crawl("/", crawler.Options{})
	s.wantRow("/laying", crawler.Failed, reason.BotCheck)
	s.wantHits(0, "/solved")
	s.wantRow("/minutes", crawler.Failed, reason.BehindSignIn)
	s.wantText("/tools", "A billhook")
}

func TestFilesBehindViewersWaitsAndImageHostsAreSavedAndLinked(t *testing.T) {
	host := serveSite(t, map[string]string{"/map.zip": "PK", "/minutes.docx": "PK"})
	host.fallback = func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "image/gif")
		fmt.Fprint(w, "GIF89a", r.URL)
	}
	s := serveSite(t, map[string]string{
		"/": fmt.Sprintf(`<embed src="/reader/show.html#file=..%%2Frules.pdf"><iframe src="/office?src=%[1]s/minutes.docx"></iframe>
			<img src="%[1]s/media/Fq81xk2?size=small"><a href="%[1]s/media/Fq81xk2?size=full">Larger</a>
			<a href="%[1]s/about">Our host</a><a href="/get">Map</a>`, host.URL),
		"/get":       fmt.Sprintf(`<meta http-equiv=refresh content="15;%s/map.zip"><p>Thank you.`, host.URL),
		"/rules.pdf": "%PDF-1.4",
	})
	host.store = s.store
	s.crawl("/", crawler.Options{Render: crawler.RenderNever})
	s.wantText("/", `href="`+s.URL+`/rules.pdf"`)
	s.wantText("/get", `href="`+host.URL+`/map.zip"`)
	s.wantRow("/rules.pdf", crawler.Saved, "")
	for _, file := range []string{"/map.zip", "/minutes.docx", "/media/Fq81xk2?size=full"} {
		host.wantRow(file, crawler.Saved, "")
	}
	host.wantHits(0, "/about")
}

func TestAFormWithOneListLeadsToItsPages(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/": `<form action="/list?old=1"><input type=hidden name=in value="a b"><p><select name=year><option value="">Year<option>1998<option value="x&y">Both</select>
			<button>Show</button></form>
			<form action=/list><select name=sort><option>up<option>down</select></form>
			<form action=/list><select name=kind><option>oak</select><input name=words><button>Find</button></form>`,
		"/list?in=a+b&year=1998": "<p>A wet year", "/list?in=a+b&year=x%26y": "<p>Two years",
	})
	s.crawl("/", crawler.Options{})
	s.wantText("/list?in=a+b&year=1998", "A wet year")
	s.wantText("/list?in=a+b&year=x%26y", "Two years")
	s.wantText("/", ">Both</a>")
	s.wantHits(2, "/list*")
}

func TestALinkThatChoosesDoesNotChangeLaterPages(t *testing.T) {
	s := serveSite(t, map[string]string{})
	sessions := map[string]string{}
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		set := func(line string) { w.Header().Add("Set-Cookie", line+"; Path=/") }
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.RequestURI() {
		case "/":
			set("session=0123456789abcdef0123456789abcdef")
			set("lang=cy")
			fmt.Fprint(w, linksTo("/pay-in/eur", "/look", "/flag/2", "/locale/fr", "/1"))
		case "/pay-in/eur":
			set("c=EUR")
			fmt.Fprint(w, "<p>Prices are now in euros")
		case "/look":
			set("site_skin=plain")
			set("visited=true")
			fmt.Fprint(w, "<p>A plainer look")
		case "/flag/2":
			set("v=deutsch")
			http.Redirect(w, r, "/", http.StatusFound)
		case "/locale/fr":
			s.mu.Lock()
			sessions[r.Header.Get("Cookie")] = "fr"
			s.mu.Unlock()
			set("session=fedcba9876543210fedcba9876543210")
			http.Redirect(w, r, "/", http.StatusFound)
		case "/1":
			fmt.Fprint(w, "<p>On", linksTo("/2"))
		case "/2":
			fmt.Fprintf(w, "<p>[%s]", r.Header.Get("Cookie"))
		default:
			http.NotFound(w, r)
		}
	}
	job := s.job("/", crawler.Options{})
	job.Options.Pace = crawler.PaceGentle
	s.mustRun(job)
	s.wantText("/2", "[session=0123456789abcdef0123456789abcdef; lang=cy; visited=true]")
	for cookies := range sessions {
		if strings.Contains(cookies, "session") {
			t.Errorf("the language was chosen for the session: %s", cookies)
		}
	}
}

func TestRedirectsKeepTheirFragment(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/":       "<p>Latest" + linksTo("/post/7", "/post/8", "/post/9"),
		"/post/7": "-> /t/3#p7", "/post/8": "-> /find/8", "/find/8": "-> /t/3#p8", "/post/9": "-> /t/3",
		"/t/3": "-> /t/3-billhooks", "/t/3-billhooks": "<p id=p7>One<p id=p8>Two",
	})
	s.crawl("/", crawler.Options{})
	for route, place := range map[string]string{"/post/7": "#p7", "/post/8": "#p8", "/post/9": "", "/t/3": ""} {
		if got := s.row(route).FinalURL; got != s.URL+"/t/3-billhooks"+place {
			t.Errorf("%s ends at %s", route, got)
		}
	}
}

func TestAConsentPageIsAnsweredWithItsMostPrivateChoice(t *testing.T) {
	const question = `<title>Hedge News</title><h1>Before you continue</h1><p>We and our partners use cookies.`
	for name, c := range map[string]struct {
		form    string
		inPlace bool
		opens   bool
	}{
		"a form":         {form: `<form method=post action=/answer><button name=c value=all>Accept all</button><button name=c value=few>Only essential</button></form>`, opens: true},
		"a link":         {form: `<a href="/answer?c=all">I agree</a> <a href="/answer?c=few">Continue without accepting</a>`, inPlace: true, opens: true},
		"boxes":          {form: `<form action=/answer><input type=checkbox name=ads checked><input type=hidden name=c value=few><button>Save choices</button></form><button>Accept</button>`, opens: true},
		"only agreement": {form: `<a href="/answer?c=all">I agree</a>`},
	} {
		t.Run(name, func(t *testing.T) {
			s := serveSite(t, map[string]string{"/": "<p>News" + linksTo("/story/1", "/story/2", "/story/3")})
			s.fallback = func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Type", "text/html")
				_, unanswered := r.Cookie("choice")
				switch isStory := strings.HasPrefix(r.URL.Path, "/story"); {
				case r.URL.Path == "/answer":
					if r.FormValue("c") != "few" || r.FormValue("ads") != "" {
						t.Errorf("the answer was %v", r.Form)
					}
					w.Header().Set("Set-Cookie", "choice=few; Path=/")
					http.Redirect(w, r, "/", http.StatusSeeOther)
				case r.URL.Path == "/consent", isStory && unanswered != nil && c.inPlace:
					fmt.Fprint(w, question, c.form)
				case isStory && unanswered != nil:
					http.Redirect(w, r, "/consent", http.StatusFound)
				case isStory:
					fmt.Fprint(w, "<p>The tale of ", r.URL.Path)
				default:
					http.NotFound(w, r)
				}
			}
			s.crawl("/", crawler.Options{})
			for _, story := range []string{"/story/1", "/story/2", "/story/3"} {
				if c.opens {
					s.wantText(story, "The tale of "+story)
				} else {
					s.wantRow(story, crawler.Failed, reason.ConsentPage)
				}
			}
			if s.hits("/answer*") > 1 {
				t.Errorf("answered %d times", s.hits("/answer*"))
			}
		})
	}
}
