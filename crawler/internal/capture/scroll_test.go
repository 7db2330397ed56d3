package capture

import (
	"fmt"
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func TestWhatWaitsToBeSeenIsLoaded(t *testing.T) {
	f := render(t, `<style>section { margin-top: 3000px } .fade { opacity: 0 } .fade.in { opacity: 1 }</style><h1>A long page about the harbour wall</h1>
		<section><img id="far"></section><section class="fade">Fades both ways</section><section id="last"></section><div hidden><img id="folded"></div>
		<img src="data:," data-src="/unreached.svg"><script>
		const watcher = new IntersectionObserver((entries) => entries.forEach(({ target, isIntersecting }) => {
			if (target.localName === "section") target.classList.toggle("in", isIntersecting);
			else if (isIntersecting) target.src = "/" + target.id + ".svg";
		}));
		for (const target of document.querySelectorAll("img[id],.fade")) watcher.observe(target);
		let timer;
		addEventListener("scroll", () => { clearTimeout(timer); timer = setTimeout(() => last.getBoundingClientRect().top < innerHeight && (last.textContent = "Debo" + "unced"), 250) });
		</script>`, nil)
	f.has(`src="/far.svg"`, `src="/folded.svg"`, ` src="/unreached.svg"`)
	f.open().sees("Fades both ways", "Debounced")
}

func TestAnEndlessFeedEndsWithAWarningAndItsOwnTitle(t *testing.T) {
	f := render(t, `<main style="height: 400px; overflow: auto"><p style="height: 900px">The first story of the day</p></main><script>
		const main = document.querySelector("main"); let n = 0;
		main.onscroll = () => { if (main.scrollTop + 500 < main.scrollHeight) return;
			main.insertAdjacentHTML("beforeend", '<p style="height: 900px">Story ' + ++n + "</p>"); document.title = n; history.replaceState(null, "", "/s/" + n + "/") }</script>`, nil)
	f.has("Story 20<", "<title>Test</title>")
	f.mustWarn(reason.CaptureEndless)
}

func TestListsThatDropRowsAreSavedWhole(t *testing.T) {
	for name, draw := range map[string]string{
		"remounted twice": `for (const again of [0, 1]) list.innerHTML = rows.map((i) => '<div style="position:absolute;top:' + i * 30 + 'px;height:30px">Row ' + i + ".</div>").join("")`,
		"recycled": `rows.forEach((i, j) => { const row = list.children[j] ?? list.appendChild(document.createElement("div"));
			row.style.cssText = "position:absolute;height:30px;transform:translateY(" + i * 30 + "px)"; row.textContent = "Row " + i + "." })`,
	} {
		t.Run(name, func(t *testing.T) {
			f := render(t, `<div id="box" style="height:300px;overflow:auto"><div id="list" style="position:relative;height:3600px"></div></div><script>
				(box.onscroll = () => { const first = Math.min(108, Math.floor(box.scrollTop / 30)), rows = Array.from({ length: 12 }, (_, i) => first + i); `+draw+` })()</script>`, nil)
			rest := string(f.HTML)
			for i := range 120 {
				row := fmt.Sprintf("Row %d.", i)
				_, after, found := strings.Cut(rest, row)
				if rest = after; !found || strings.Contains(rest, row) {
					t.Fatalf("%s is missing, doubled or out of order", row)
				}
			}
			f.open().sees("Row 0.", "Row 61.", "Row 119.")
		})
	}
}

func TestLoadMoreIsPressedUntilItIsDoneOrBounded(t *testing.T) {
	const page = `<ul id="list"><li>Batch 0</ul><div id="more">%s</div><script>
		let n = 0; more.onclick = async () => { await fetch("/batch?n=" + ++n); list.insertAdjacentHTML("beforeend", "<li>Batch " + n + "."); more.hidden = n === %d }</script>`
	f := render(t, fmt.Sprintf(page, "点击加载更多", 3), files{"/batch": ""})
	f.open().sees("Batch 1.", "Batch 3.").lacks("Batch 4.")
	if len(f.Warnings) > 0 {
		t.Errorf("warned of %v", f.Warnings)
	}
	f = render(t, fmt.Sprintf(page, "Weitere Beiträge laden", -1), files{"/batch": ""})
	f.mustWarn(reason.CaptureEndless)
	if presses := f.site.count("GET /batch"); presses < 10 || presses > 40 {
		t.Errorf("pressed %d times", presses)
	}
}

const article = `<main><h1>How bread rises</h1><p>Yeast eats sugar.</p><p style="margin-top:2000px">Then it is baked.</p></main>`

func TestOverlaysAndTheirLocksGo(t *testing.T) {
	for name, overlay := range map[string]string{
		"a bar": `<div style="position:fixed;bottom:0;background:white">Notice: 本网站使用 Cookie 来改善您的浏览体验。<a href="/privacy">隐私政策</a><button>我知道了</button></div>`,
		"a backdrop and a card in an unknown language": `<style>body { overflow: hidden; height: 100vh } main { filter: blur(3px) }</style>
			<div style="position:fixed;inset:0;z-index:5;background:#0008"></div><div style="position:fixed;inset:30%;z-index:6;background:white">Notice: Kia ora koutou</div>`,
		"a modal dialog":  `<dialog id="d">Notice: join us</dialog><script>setTimeout(() => d.showModal(), 1500)</script>`,
		"a shadow root":   `<div id="h"></div><script>h.attachShadow({ mode: "open" }).innerHTML = '<div style="position:fixed;bottom:0">Notice: Wir verwenden Cookies.<button>Alle akzeptieren</button></div>'</script>`,
		"a corner signup": `<div style="position:fixed;right:0;bottom:0">Notice: a letter each week <input type="email"></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			f := render(t, `<header style="position:fixed;top:0;right:0"><a href="/privacy">Privacy and cookies</a><button>Menu</button></header>`+article+overlay, nil)
			f.hasNo("Notice:")
			f.open().sees("Yeast eats sugar.", "Then it is baked.", "Privacy and cookies").
				holds(`getComputedStyle(document.body).overflowY === "visible" && getComputedStyle(document.querySelector("main")).filter === "none"`)
		})
	}
}

func TestFixedLayoutsAreNotOverlays(t *testing.T) {
	for name, markup := range map[string]string{
		"an app that fills the window": `<style>body { overflow: hidden }</style><div style="position:fixed;inset:0;z-index:200;overflow:auto">Our cookie recipes are private.<button>OK</button>` + article + `</div>`,
		"a tinted background":          `<div style="position:fixed;inset:0;background:#0002"></div><div style="position:relative">` + article + `</div>`,
	} {
		if f := render(t, markup, nil); f.Reworked {
			t.Errorf("%s was changed", name)
		}
	}
}
