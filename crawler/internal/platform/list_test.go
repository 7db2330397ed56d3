package platform

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

// list reads a site whose replies are chosen by the first key that the address holds. A body may begin "next ADDRESS ".
func list(t *testing.T, source string, documents int, replies ...[2]string) (*record.Platform, []string) {
	t.Helper()
	page, _ := open(t, NewReader(false), "/", source)
	var pages []string
	found, err := page.List(t.Context(), ListConfig{
		Documents: documents,
		Emit: func(_ string, listed []string) error {
			for _, address := range listed {
				pages = append(pages, strings.TrimPrefix(address, site))
			}
			return nil
		},
		Fetch: func(_ context.Context, request gate.Request) (*gate.Response, error) {
			if !strings.HasPrefix(request.URL, site+"/") || request.Purpose != gate.Page {
				t.Errorf("asked for %+v", request)
			}
			reply := &gate.Response{URL: request.URL, Status: http.StatusNotFound, Header: http.Header{}}
			if i := slices.IndexFunc(replies, func(r [2]string) bool { return strings.Contains(request.URL, r[0]) }); i >= 0 {
				body := replies[i][1]
				if body == "forbidden" {
					return nil, reason.RobotsDisallowed.With()
				}
				if words := strings.SplitN(body, " ", 3); words[0] == "next" {
					body = words[2]
					reply.Header.Set("Link", `<`+site+`/first>; rel="prev", <`+words[1]+`>; rel="next"`)
				}
				reply.Status, reply.Body = http.StatusOK, []byte(body)
			}
			return reply, nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return found, pages
}

func TestListsAreReadToTheirEnd(t *testing.T) {
	for _, c := range []struct {
		name, source, want string
		replies            [][2]string
	}{
		{"continued", mediaWiki, "/wiki/A /wiki/B%26C", [][2]string{
			{"siteinfo", `{"query":{"namespaces":{"0":{"id":0},"10":{"id":10}}}}`},
			{"gapcontinue=B%26C", `{"query":{"pages":{"2":{"fullurl":"https://a.test/wiki/B%26C"}}}}`},
			{"gapnamespace=0", `{"continue":{"gapcontinue":"B&C"},"query":{"pages":{"1":{"fullurl":"//a.test/wiki/A"},"3":{"fullurl":"https://b.test/"}}}}`},
		}},
		{"by a Link header, with plain permalinks", `<link rel="https://api.w.org/" href="/index.php?rest_route=/">`, "/?p=1 /?p=2", [][2]string{
			{"=/wp/v2/types", `{"post":{"slug":"post","rest_base":"posts"},"attachment":{"slug":"attachment","rest_base":"media"}}`},
			{"page=2", `next https://b.test/3 [{"link":"https://a.test/?p=2"}]`},
			{"=/wp/v2/posts&per_page", `next https://a.test/x?page=2 [{"link":"https://a.test/?p=1"}]`},
		}},
		{"by number", generator("Discourse"), "/t/a/1 /t/b/12345678", [][2]string{
			{"page=1", `{"topic_list":{"topics":[{"slug":"b","id":12345678},{"slug":"a","id":1}]}}`},
			{"latest.json", `{"topic_list":{"more_topics_url":"/latest?page=1","topics":[{"slug":"a","id":1}]}}`},
		}},
		{"from an index", dokuWiki, "/d/start /d/zh/tea", [][2]string{
			{"/d/doku.php?idx=zh", dokuWiki + `<ul class=idx><a class=idx_dir href="/d/start?idx=zh"></a><a class=wikilink1 href="/d/zh/tea"></a>`},
			{"/d/doku.php?do=index", dokuWiki + `<ul class=idx><a class=idx_dir href="/d/start?idx=zh"></a><a class=wikilink1 href="/d/start"></a>`},
		}},
		{"the second way", mediaWiki, "/wiki/A", [][2]string{
			{"/w/", "forbidden"},
			{"/wiki/Special:AllPages", mediaWiki + `<ul class=mw-allpages-chunk><li><a href="/wiki/A"></a><li class=allpagesredirect><a href="/wiki/B"></a>`},
		}},
	} {
		if found, pages := list(t, c.source, 9, c.replies...); found.List == "" || found.Unlisted != nil || strings.Join(pages, " ") != c.want {
			t.Errorf("%s: got %v and %+v", c.name, pages, found)
		}
	}
}

func TestAListThatIsNotWholeSaysWhy(t *testing.T) {
	namespaces := [2]string{"siteinfo", `{"query":{"namespaces":{"0":{"id":0},"1":{"id":1}}}}`}
	articles := [2]string{"gapnamespace=0", `{"query":{"pages":{"1":{"fullurl":"/wiki/A"}}}}`}
	for _, c := range []struct {
		want             reason.Code
		documents, pages int
		replies          [][2]string
	}{
		{reason.ListForbidden, 9, 0, [][2]string{{"/", "forbidden"}}},
		{reason.ListUnreadable, 9, 0, [][2]string{{"/", "<p>Welcome"}}},
		{reason.ListUnreadable, 9, 1, [][2]string{namespaces, articles, {"api.php", `{"error":{"code":"ratelimited"}}`}}},
		{reason.ListTooLong, 2, 1, [][2]string{namespaces, articles}},
	} {
		if found, pages := list(t, mediaWiki, c.documents, c.replies...); found.List != "" || !c.want.Is(found.Unlisted) || len(pages) != c.pages {
			t.Errorf("want %s: got %v and %+v", c.want, pages, found)
		}
	}
}
