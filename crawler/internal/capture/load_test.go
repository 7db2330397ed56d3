package capture

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"

	"sitekeep/crawler/reason"
)

func TestAPageIsQuietOnceAllThatItStartedHasEnded(t *testing.T) {
	f := render(t, `<main></main><script>
		const say = (text) => document.querySelector("main").append(text.toUpperCase() + ";");
		setTimeout(() => setTimeout(() => say("two timers"), 1900), 1900);
		setTimeout(() => say("far too late"), 9000);
		setTimeout(() => import("/outer.js").then((module) => say(module.text)), 700);
		setTimeout(() => document.head.append(Object.assign(document.createElement("script"), { src: "/added.js" })), 900);
		fetch("/first.json").then((r) => r.json()).then((next) => {
			const request = new XMLHttpRequest();
			request.open("POST", next);
			request.onload = () => say(request.responseText);
			request.send("a=1");
		});
		let ticks = 0;
		const counter = setInterval(() => ++ticks === 12 && (clearInterval(counter), say("counted")), 100);
		const began = Date.now();
		requestAnimationFrame(function frame() { Date.now() - began < 800 ? requestAnimationFrame(frame) : say("animated") });
		requestIdleCallback(() => say("idle"));
		new ResizeObserver(([entry], self) => (self.disconnect(), say("width " + entry.contentRect.width))).observe(document.documentElement);
		const worker = new Worker("/worker.js");
		worker.onmessage = (event) => say(event.data);
		worker.postMessage(0);
		Object.assign(new Image(), { src: "/dot.svg" }).decode().then(() => say("decoded"));
	</script>`, files{
		"/outer.js": `export { text } from "./inner.js"`, "/inner.js": `export const text = "imported"`, "/added.js": `say("added")`,
		"/first.json": `"/second.txt"`, "/second.txt": "posted", "/dot.svg": dot,
		"/worker.js": `onmessage = async () => postMessage(await (await fetch("/work.txt")).text())`, "/work.txt": "worked",
	})
	f.has("TWO TIMERS;", "IMPORTED;", "ADDED;", "POSTED;", "COUNTED;", "ANIMATED;", "IDLE;", "WIDTH 1280;", "WORKED;", "DECODED;")
	f.hasNo("FAR TOO LATE")
	if !f.FetchedData || len(f.Warnings) > 0 {
		t.Errorf("FetchedData is %v, with warnings %v", f.FetchedData, f.Warnings)
	}
}

func TestAManualsSearchWorkerIsNeverStarted(t *testing.T) {
	f := render(t, `<main></main><script>
		const worker = new Worker("/assets/javascripts/workers/search.1a2b.min.js?v=1");
		worker.postMessage("index the site");
		document.querySelector("main").append("IS A WORKER: " + (worker instanceof Worker));
	</script>`, files{"/assets/javascripts/workers/search.1a2b.min.js": `onmessage = () => fetch("/indexed")`})
	f.has("IS A WORKER: true")
	if asked := f.site.count(""); asked > 0 || len(f.Warnings) > 0 {
		t.Errorf("%d requests, and the warnings %v", asked, f.Warnings)
	}
}

func TestASidebarsFoldingButtonIsPressedOnOnePageOfATemplate(t *testing.T) {
	renderer, s := ownRenderer(t), &site{files: files{"/1.png": dot, "/2.png": dot}}
	for _, name := range []string{"1", "2"} {
		renderPage(t, renderer, s, s.page("/"+name, `<div role="navigation"><div id="links"><a href="/a">Apples</a></div><p>Menu</p>
			<div id="fold" title="Collapse sidebar" onclick="document.getElementById('links').hidden ^= true; this.textContent = '»'; new Image().src = '/`+name+`.png'">«</div></div><h1>Pears</h1>`)).has("Apples")
	}
	if s.count("GET /1.png") == 0 || s.count("GET /2.png") > 0 {
		t.Errorf("it was pressed %d and %d times", s.count("GET /1.png"), s.count("GET /2.png"))
	}
}

const dot = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="red"/></svg>`

func TestAPageThatNeedsNothingGivesNoEvidence(t *testing.T) {
	f := render(t, `<h1>Plain notes about a quiet afternoon</h1><a href="#end">Down</a><iframe src="/plain"></iframe>
		<form><input name="q"><select><option>One<option>Two</select><button>Go</button></form><button id="copy">Copy</button><p id="end">End</p>
		<script>addEventListener("scroll", () => {}); copy.onclick = () => {}</script>`, files{"/plain": "<p>Served as it is"})
	f.has(`<iframe src="/plain">`)
	if f.FetchedData || f.AddedFrame || f.Reworked || len(f.Made)+len(f.Warnings) > 0 {
		t.Errorf("got %+v", *f.Result)
	}
}

func TestOldGlobalsDoNotUpsetTheAgent(t *testing.T) {
	render(t, `<p id="out"></p><script>
		function Map() {} function Node() {} var Promise = null, URL = "/api";
		Array.from = null; Array.prototype.toJSON = () => "wrong";
		setTimeout("out.textContent = 6 * 7", 300);
	</script>`, nil).has(`<p id="out">42</p>`)
}

func TestPollingAndHangingRequestsDoNotHoldAPage(t *testing.T) {
	renderer := ownRenderer(t)
	renderer.limits.picture, renderer.limits.data = 600*time.Millisecond, 600*time.Millisecond
	s := &site{files: files{"/wait": never, "/counter.gif": never, "/ping": "1"}}
	f := renderPage(t, renderer, s, s.page("/", `<h1>The results of the spring regatta</h1><img src="/counter.gif" onerror="this.remove()"><script>
		fetch("/wait");
		(function ping() { fetch("/ping?t=" + Date.now()).then(ping) })();
		onload = () => document.body.append("LOAD" + "ED");
	</script>`))
	f.has("LOADED", `src="/counter.gif"`)
	f.mustWarn(reason.CaptureDataMissing)
	if f.warns(reason.CaptureStillLoading) {
		t.Error("it waited until its time ran out")
	}
}

func TestRedirectsAreReportedAndNotFetched(t *testing.T) {
	for markup, want := range map[string]string{
		`<script>location.replace("/next")</script>`:                                                               home + "/next",
		`<p>Wait<script>setTimeout(() => location.href = "/next?a=1", 1200)</script>`:                              home + "/next?a=1",
		`<p>` + strings.Repeat("An article. ", 80) + `<script>setTimeout(() => location = "/next", 1200)</script>`: "",
		`<p>Again<script>location.reload()</script>`:                                                               "",
		`<p>App<script>location.href = "someapp://open"</script>`:                                                  "",
		`<form action="/next"></form><script>document.forms[0].submit()</script>`:                                  "",
		`<form action="/next" method="post"></form><script>document.forms[0].requestSubmit()</script>`:             "",
		`<p>Pop<script>open("/next")</script>`:                                                                     "",
	} {
		f := render(t, markup, nil)
		if f.RedirectTo != want || f.site.count("") > 0 || (want == "") != (len(f.HTML) > 0) {
			t.Errorf("%.70s: went to %q and asked for %v", markup, f.RedirectTo, f.site.asked)
		}
	}
}

func TestDialogsAreDismissed(t *testing.T) {
	render(t, `<body><script>
		alert("Hello");
		document.write("said " + confirm("Sure?") + " and " + prompt("Name?"));
		while (!confirm("Really?"));
	</script><script>for (;;) alert("Stay")</script><p>The end`, nil).has("said false and null", "The end")
}

func TestEachHashRouteIsLoadedAfresh(t *testing.T) {
	s := &site{}
	for _, route := range []string{"#/one", "#/two", "#/two"} {
		renderPage(t, sharedRenderer(t), s, s.page("/app"+route, `<body><script>document.write("at " + location.hash)</script>`)).has("at " + route)
	}
}

func TestLinksFollowTheAddressThatAPageGaveItself(t *testing.T) {
	render(t, `<body><script>history.replaceState(null, "", "/guide/start"); document.write('<a href="second">On</a>')</script>`, nil).
		has(`href="` + home + `/guide/second"`)
}

func TestCookiesGoBothWays(t *testing.T) {
	s := &site{}
	page := s.page("/jar", `<body><script>document.write(document.cookie); document.cookie = "made=3; path=/maps"</script>`)
	page.Header = http.Header{"Set-Cookie": {"sent=1", "secret=x; HttpOnly"}}
	page.Cookies = []*http.Cookie{{Name: "kept", Value: "2"}}
	f := renderPage(t, sharedRenderer(t), s, page)
	f.has("sent=1", "kept=2")
	f.hasNo("secret")
	if len(f.Cookies) != 1 || f.Cookies[0].String() != "made=3; Path=/maps" {
		t.Errorf("got %v", f.Cookies)
	}
}

func TestLegacyEncodingsAndXHTMLComeOutAsUTF8HTML(t *testing.T) {
	encode := func(text string) string {
		encoded, _ := simplifiedchinese.GBK.NewEncoder().String(text)
		return encoded
	}
	s := &site{}
	page := s.page("/old", encode(`<meta charset="utf-8"><p>春天<script>document.write("来了")</script>`))
	page.Encoding = "gbk"
	f := renderPage(t, sharedRenderer(t), s, page)
	f.has("春天来了")
	f.hasNo("DOCTYPE")

	page = s.page("/strict", `<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body><div/><p><![CDATA[1 < 2]]></p></body></html>`)
	page.Header = http.Header{"Content-Type": {"application/xhtml+xml"}}
	renderPage(t, sharedRenderer(t), s, page).has("<!DOCTYPE html>", "<title></title>", "<div></div><p>1 &lt; 2</p>")
}

func TestAMenusOpenBranchLeavesTheOthersWorking(t *testing.T) {
	branch := func(name, state string) string {
		return `<li class="item ` + state + `"><a href="#" class="expander">+</a> <a href="/` + name + `">` + name + `</a><ul><li><a href="/` + name + `/1">` +
			name + ` one</a><li><a href="/` + name + `/2">` + name + ` two</a></ul></li>`
	}
	f := render(t, `<style>.item > ul { display: none } .open > ul { display: block }</style><nav><ul>`+branch("Apples", "open")+branch("Pears", "")+
		`</ul></nav><h1>Fruit</h1><script>for (const b of document.querySelectorAll(".expander"))
			b.onclick = (event) => { event.preventDefault(); b.parentNode.classList.toggle("open") }</script>`, nil)
	r := f.open().sees("Apples two").lacks("Pears two")
	r.holds(`(document.querySelectorAll(".item")[1].querySelector("label").click(), true)`)
	r.sees("Pears two")
}
