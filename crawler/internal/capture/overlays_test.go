package capture

import (
	"strings"
	"testing"
)

func TestAPageHeldBackForConsentIsShown(t *testing.T) {
	render(t, `<div style="display:none"><p>Sow in spring</p>`+strings.Repeat("<p>Water them well.", 20)+`</div>
		<div style="position:fixed;inset:0;background:white"><p>This site would like to set cookies.</p><button>Accept</button></div><script></script>`, nil).
		open().sees("Sow in spring").lacks("set cookies")
}

func TestANoticeGoesButASideColumnStays(t *testing.T) {
	render(t, `<div style="position:fixed;inset:0 auto 0 0;width:200px"><a href="/old">Archive</a><input type="email"><button>Subscribe</button></div>
		<div style="margin-left:220px"><p>Sow in spring</p><div style="position:absolute;top:0;z-index:999;background:white">Wir verwenden hier Cookies. <a href="#">Einverstanden</a></div></div>
		<script></script>`, nil).open().sees("Archive", "Sow in spring").lacks("Wir verwenden")
}

func TestWhatOnlyAScriptCouldScrollScrollsByItself(t *testing.T) {
	lines := strings.Repeat("<p>A line", 60)
	render(t, `<div id="page" style="position:fixed;inset:0;overflow:hidden"><div id="list" style="height:90px;overflow:hidden">`+lines+`</div>
		<div id="teaser" style="height:90px;overflow:hidden">`+lines+`</div>`+lines+`</div><script>list.addEventListener("wheel", () => {})</script>`, nil).open().
		holds(`document.documentElement.scrollHeight > 2000 && getComputedStyle(list).overflowY === "auto" && getComputedStyle(teaser).overflowY === "hidden"`)
}
