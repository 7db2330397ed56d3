package capture

import (
	"strings"
	"testing"
)

func TestPartsThatFadeWithTheScrollAreAllKept(t *testing.T) {
	f := render(t, `<style>.step{height:150px}.step p{opacity:.2;filter:blur(2px)}.step.now p{opacity:1;filter:none}
		.stage{position:sticky;top:0;height:300px}.caption{position:absolute;opacity:0}.caption.on{opacity:1}</style>
		<div style="height:900px"></div>`+strings.Repeat(`<div class=step><p>Turn the compost</div>`, 12)+`
		<div id=tale style="height:3000px"><div class=stage><p class=caption>First the leaves are gathered<p class=caption>Then the heap is left to warm</div></div>
		<script>
		const watcher = new IntersectionObserver((all) => all.forEach((e) => e.target.classList.toggle("now", e.isIntersecting)), { rootMargin: "-48% 0px" });
		document.querySelectorAll(".step").forEach((step) => watcher.observe(step));
		addEventListener("scroll", () => document.querySelectorAll(".caption").forEach((c, i) => c.classList.toggle("on", i === Math.floor(-tale.getBoundingClientRect().top / 1200))));
		</script>`, nil)
	f.open().sees("First the leaves", "Then the heap").holds(`[...document.querySelectorAll(".step p")].every(p => getComputedStyle(p).opacity === "1")`)
}

func TestAFrameThatSizesItselfIsAsTallAsItsText(t *testing.T) {
	f := render(t, `<iframe src="http://talk.test/thread" scrolling=no style="width:600px;height:1px"></iframe>
		<script>onmessage = (e) => e.data.tall && (document.querySelector("iframe").style.height = e.data.tall + "px")</script>`,
		files{"http://talk.test/thread": `<body style="overflow:hidden"><button onclick="this.remove(); say('Second')">Show older comments</button>
		<script>const say = (text) => document.body.insertAdjacentHTML("beforeend", "<p style='height:400px'>" + text + " remark"); say("First"); parent.postMessage({ tall: 450 }, "*")</script>`})
	f.open().holds(`(f => f.offsetHeight > 800 && f.scrolling !== "no")(document.querySelector("iframe"))`)
	if frames := f.made("text/html"); len(frames) != 1 || !strings.Contains(string(frames[0].Body), "Second remark") {
		t.Errorf("frames: %v", frames)
	}
}

func TestAnAgeQuestionIsLeftForTheReader(t *testing.T) {
	const markup = `<!doctype html><title>Cider</title><style>main{filter:blur(9px)}.veil{position:fixed;inset:0;background:#0008}
		.card{position:fixed;top:30%;left:35%;width:30%;height:200px;background:#fff}</style><body style="overflow:hidden"><main><p>Pressed from bittersweets.</main>
		<div class=veil></div><div class=card><p>You must be of legal drinking age.</p><a href="#" onclick="fetch('/adult')">Enter</a> <a href="/away">Leave</a></div>`
	renderer, s := ownRenderer(t), &site{}
	first := s.page("/", markup)
	first.IsStart = true
	r := renderPage(t, renderer, s, first).open()
	r.sees("legal drinking age").lacks("bittersweets").click("Enter").sees("bittersweets").lacks("legal drinking age")
	r.holds(`getComputedStyle(document.querySelector("main")).filter === "none"`)
	renderPage(t, renderer, s, s.page("/", markup)).open().sees("bittersweets")
	if s.count("GET /adult") > 0 {
		t.Error("the question was answered")
	}
}

func TestAnAgeQuestionInThePagesPlaceOpensIt(t *testing.T) {
	s := &site{}
	start := s.page("/", `<section><p>Bist du über 18 Jahre alt?<form onsubmit="return false"><button>Ja, gern</button></form></section><main hidden><p>Der Hang liegt nach Süden.</main>`)
	start.IsStart = true
	renderPage(t, sharedRenderer(t), s, start).open().lacks("Der Hang").click("gern").sees("Der Hang")
}

func TestAPagesPreferencesStayItsOwn(t *testing.T) {
	const markup = `<body><script>
		const asked = new URLSearchParams(location.search).get("x");
		if (asked) localStorage.setItem("ui", asked), document.cookie = "money=" + asked;
		document.body.append("[" + localStorage.getItem("ui") + " " + document.cookie + "]")</script>`
	renderer, s := ownRenderer(t), &site{}
	first := s.page("/?x=kroner", markup)
	first.IsStart = true
	renderPage(t, renderer, s, first)
	renderPage(t, renderer, s, s.page("/?x=yen", markup)).has("[yen money=yen]")
	renderPage(t, renderer, s, s.page("/", markup)).has("[kroner money=kroner]")
}
