package crawler_test

import (
	"strings"
	"testing"

	"sitekeep/crawler"
)

func TestAThreadsLinksToItsOwnPostsStayInThePage(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/":                    linksTo("/viewtopic.php?t=1", "/index.php?topic=2.0", "/shop.php?kind=pots"),
		"/viewtopic.php?t=1":   `<div id="p7"><a href="./viewtopic.php?p=7#p7">Re: Glaze</a> As <a href="viewtopic.php?p=3#p3">said elsewhere</a></div>`,
		"/viewtopic.php?p=3":   `<div id="p3">Another thread</div>`,
		"/index.php?topic=2.0": `<a name="msg9"></a><a href="index.php?topic=2.msg9#msg9">Re: Kilns</a>`,
		"/shop.php?kind=pots":  `<p id="p5"><a href="shop.php?p=5#p5">A jug</a>`,
		"/shop.php?p=5":        "<p>All about the jug",
	})
	s.crawl("/", crawler.Options{})
	s.wantHits(0, "/viewtopic.php?p=7", "/index.php?topic=2.msg9")
	s.wantHits(1, "/viewtopic.php?p=3", "/shop.php?p=5")
	if content := s.content("/viewtopic.php?t=1"); !strings.Contains(content, `href="#p7"`) {
		t.Errorf("the link to the post is lost: %s", content)
	}
}
