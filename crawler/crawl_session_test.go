package crawler_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

const signInForm = "<form><p>Who are you?<input name=user><input type=password></form>"

var walls = map[string]string{"redirect": "-> /users/sign_in", "in place": signInForm, "status": "! 401"}

func (s *testSite) signedInJob() crawler.Job {
	job := s.job("/", crawler.Options{Workers: 1})
	job.Session = &crawler.Session{Cookies: []crawler.Cookie{{Name: "id", Value: "1", Domain: "127.0.0.1", Path: "/"}}}
	return job
}

func TestOnePageThatIsClosedToAMemberOnlyFails(t *testing.T) {
	for name, wall := range walls {
		t.Run(name, func(t *testing.T) {
			s := serveSite(t, map[string]string{
				"/": linksTo("/staff", "/minutes", "/vote?csrf_token=1"), "/staff": wall, "/minutes": "<p>Carried", "/users/sign_in": signInForm,
			})
			s.mustRun(s.signedInJob())
			s.wantRow("/staff", crawler.Failed, reason.NotForMember)
			s.wantRow("/vote?csrf_token=1", crawler.Skipped, reason.TokenLink)
			if s.wantText("/minutes", "Carried"); len(s.store.captures) != 2 {
				t.Errorf("%d pages are saved", len(s.store.captures))
			}
		})
	}
}

func TestAnExpiredSessionPausesAndSavesNoForm(t *testing.T) {
	front := "<p>Welcome" + linksTo("/minutes")
	for name, wall := range walls {
		for sign, frontWhenOut := range map[string]string{"the front page is walled too": wall, "the way out has gone": front} {
			t.Run(name+", "+sign, func(t *testing.T) {
				s := serveSite(t, map[string]string{"/": front + `<a href="/logout">Sign out</a>`, "/users/sign_in": signInForm})
				var back atomic.Bool
				s.fallback = func(w http.ResponseWriter, r *http.Request) {
					switch {
					case r.URL.Path != "/minutes":
						http.NotFound(w, r)
					case back.Load():
						fmt.Fprint(w, "<p>Carried")
					default:
						s.set("/", frontWhenOut)
						s.set("/wall", wall)
						r.URL.Path = "/wall"
						s.ServeHTTP(w, r)
					}
				}
				wantPause(t, s.run(s.signedInJob()), reason.SessionExpired)
				s.wantRow("/minutes", crawler.Queued, "")
				back.Store(true)
				s.mustRun(s.signedInJob())
				s.wantText("/minutes", "Carried")
			})
		}
	}
}
