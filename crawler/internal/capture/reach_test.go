package capture

import (
	"testing"

	"sitekeep/crawler/internal/chrome"
)

func TestADialogLiesOverThePageAndCloses(t *testing.T) {
	const openers = `<p>Front page</p><button onclick="show()">Terms</button> <button class="again" onclick="show()">House rules</button>`
	for name, markup := range map[string]string{
		"with a backdrop": `<div id="box" hidden style="position:fixed;inset:30%;z-index:2;background:#fff"><p>No refunds</p><button onclick="box.hidden = true; dim.remove()">Close</button></div><script>
			const show = () => { box.hidden = false; document.body.insertAdjacentHTML("beforeend", "<div id=dim style='position:fixed;inset:0;background:#0008'></div>") }</script>`,
		"the browser's own": `<dialog id="box"><p>No refunds</p><button onclick="box.close()">Close</button></dialog><script>const show = () => box.showModal()</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			r := render(t, openers+markup, nil).open().lacks("No refunds")
			r.click("Terms").sees("No refunds").click("Close").lacks("No refunds").sees("Front page")
			r.click("House rules").sees("No refunds").holds(`document.body.textContent.split("No refunds").length === 2`)
		})
	}
}

func TestEachThumbnailOpensItsOwnPictureAndCaption(t *testing.T) {
	r := render(t, `<a href="/a.svg" data-says="Ash glaze"><img src="/s.svg" alt="a"></a> <a href="/b.svg" data-says="Salt glaze"><img src="/s.svg" alt="b"></a><script>
		for (const link of document.links) link.onclick = () => {
			const box = document.body.appendChild(document.createElement("div"));
			box.style = "position:fixed;inset:0;background:#000c";
			box.innerHTML = "<img src=" + link.href + "><p>" + link.dataset.says;
			box.onclick = () => box.remove();
			return false;
		}</script>`, files{"/a.svg": blankPicture, "/b.svg": blankPicture, "/s.svg": blankPicture}).open()
	r.lacks("Salt glaze").holds(`(document.querySelector("[alt=b] + label").click(), [...document.images].findLast((one) => one.checkVisibility()).src.endsWith("/b.svg"))`)
	r.sees("Salt glaze").lacks("Ash glaze").click("‹").sees("Ash glaze").click("×").lacks("Ash glaze", "Salt glaze")
}

func TestTipsShowOnFocus(t *testing.T) {
	f := render(t, `<p>A <span data-says="Quarter acre">rood</span> and a <span data-says="Five yards">perch</span></p><script>
		for (const term of document.querySelectorAll("span")) {
			const tip = Object.assign(document.createElement("div"), { textContent: term.dataset.says, style: "position:absolute;top:90px" });
			term.onmouseenter = () => document.body.append(tip);
			term.onmouseleave = () => tip.remove();
		}</script>`, nil)
	f.has(">Quarter acre<", ">Five yards<")
	r := f.open().lacks("Five yards")
	r.focusWindow().holds(`(document.querySelector("[data-says^=Five]").focus(), true)`)
	r.sees("Five yards").lacks("Quarter acre")
}

func TestWhatStartsOpenCloses(t *testing.T) {
	for _, state := range []string{`aria-expanded="true"`, ""} {
		fold := `<div><button ` + state + ` onclick="this.nextSibling.hidden ^= 1">`
		r := render(t, fold+`Hours</button><p>Nine to five</div>`+fold+`Fees</button><p>Two pounds</div>`, nil).open()
		r.click("Fees").lacks("Two pounds").sees("Nine to five").click("Hours").lacks("Nine to five").click("Fees").sees("Two pounds")
	}
}

func TestDetailsThatAScriptSlidesOpenShowTheirContent(t *testing.T) {
	render(t, `<details><summary onclick="return false">Why</summary><div style="display:none;height:0;overflow:hidden">The board is up</div></details>`, nil).
		open().lacks("The board is up").click("Why").sees("The board is up")
}

func TestALineCutByAnEllipsisOpens(t *testing.T) {
	r := render(t, `<style>.cut { white-space: nowrap; overflow: hidden; text-overflow: ellipsis }</style>
		<div style="width:200px"><p class="cut" id="p">A long line that runs far past the edge of its box <i>to its end</i></p><button onclick="p.className = ''">Show more</button></div>`, nil).open()
	r.holds(`p.scrollWidth > 200`)
	r.click("Show more").sees("to its end").holds(`p.scrollWidth === 200`)
}

func TestADarkModeWorksByItsOwnSwitch(t *testing.T) {
	const dark = `getComputedStyle(document.body).backgroundColor === "rgb(9, 9, 9)" && getComputedStyle(p).color === "rgb(0, 200, 0)"`
	const rules = `body { background: rgb(9, 9, 9) } p { color: rgb(0, 200, 0) }`
	for name, markup := range map[string]string{
		"by an attribute": `<style>[data-mode=dim] { ` + rules + ` }</style><button onclick="document.documentElement.dataset.mode = 'dim'">Night</button>`,
		"by a class":      `<style>body.k { background: rgb(9, 9, 9) } :is(.k *) { color: rgb(0, 200, 0) }</style><button onclick="document.body.classList.toggle('k')">Night</button>`,
		"by a sheet":      `<link id="n" rel="stylesheet" href="/night.css" disabled><button onclick="n.disabled = !n.disabled">Night</button>`,
	} {
		t.Run(name, func(t *testing.T) {
			r := render(t, markup+`<p id="p">Chapter one</p>`, files{"/night.css": rules}).open()
			const light = `getComputedStyle(p).color === "rgb(0, 0, 0)"`
			r.holds(light)
			r.click("Night").holds(dark)
			r.click("Night").holds(light)
		})
	}
}

func TestAPhoneGetsItsOwnMenuAndNothingScrollsSideways(t *testing.T) {
	r := render(t, `<meta name="viewport" content="width=device-width"><style>@media (min-width: 700px) { #burger { display: none } }</style>
		<header><button id="burger">☰</button></header><div id="chart">Rainfall</div><script>
		chart.style.width = "1100px";
		let narrow = false;
		matchMedia("(max-width: 699px)").addEventListener("change", (event) => narrow = event.matches);
		burger.onclick = () => narrow && burger.insertAdjacentHTML("afterend", "<nav style='position:fixed;inset:0;background:#fff'><p><a href=/all>All " + "chapters</a></nav>")</script>`, nil).open()
	r.lacks("All chapters").holds(`chart.offsetWidth === 1100`)
	r.resize(phoneWidth).holds(`document.documentElement.scrollWidth <= innerWidth`)
	r.lacks("All chapters").click("☰").sees("All chapters").click("×").lacks("All chapters").sees("Rainfall")
	r.resize(chrome.Width).lacks("☰")
}
