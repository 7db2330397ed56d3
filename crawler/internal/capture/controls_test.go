package capture

import (
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func TestTabsOpenByCSSAndStartAsTheyLooked(t *testing.T) {
	const radioTabs = `<input type="radio" name="t" id="t0" checked><label for="t0">Soil</label><input type="radio" name="t" id="t1"><label for="t1">Water</label>
		<input type="radio" name="t" id="t2"><label for="t2">Light</label>`
	for name, markup := range map[string]string{
		"by roles, mounted on mouse down": `<div role="tablist"><button role="tab" aria-selected="true"><span>Soil</span></button><button role="tab"><span>Water</span></button><button role="tab">Light</button></div><section></section><script>
			const tabs = [...document.querySelectorAll("[role=tab]")], texts = ["loam", "weekly", "shade"];
			const show = (i) => { document.querySelector("section").innerHTML = "<div role=tabpanel>Needs " + texts[i] + "</div>"; tabs.forEach((tab, j) => tab.ariaSelected = i === j) };
			tabs.forEach((tab, i) => tab.addEventListener("mousedown", () => setTimeout(show, 200, i))); show(0)</script>`,
		"by classes, on hover": `<ul class="hd"><li class="on">Soil<li>Water<li>Light</ul><div class="bd"><p>Needs loam<p style="display:none">Needs weekly<p style="display:none">Needs shade</div><script>
			document.querySelectorAll("li").forEach((li, i) => li.onmouseover = () => document.querySelectorAll("p").forEach((p, j) => p.style.display = i === j ? "" : "none"))</script>`,
		"by radio buttons": `<div class="tabs">` + radioTabs + `</div><div><p>Needs loam<p hidden>Needs weekly<p hidden>Needs shade</div><script>
			addEventListener("click", ({ target }) => target.type === "radio" && document.querySelectorAll("p").forEach((p, i) => p.hidden = target.id !== "t" + i))</script>`,
		"by radio buttons and CSS": `<style>p { display: none } #t0:checked ~ .a, #t1:checked ~ .b, #t2:checked ~ .c { display: block }</style>
			<div class="tabs">` + radioTabs + `<p class="a">Needs loam<p class="b">Needs weekly<p class="c">Needs shade</div><script>
			addEventListener("click", ({ target }) => target.parentNode.dataset.at = target.id)</script>`,
		"text changed in place": `<div><a href="#" class="tab current">Soil</a> <a href="#" class="tab">Water</a> <a href="#" class="tab">Light</a></div><p id="out">Needs loam</p><script>
			addEventListener("click", (event) => { event.preventDefault(); out.firstChild.data = "Needs " + { Soil: "loam", Water: "weekly", Light: "shade" }[event.target.textContent] })</script>`,
		"all drawn anew": `<div id="app"></div><script>
			const draw = (at) => app.innerHTML = "<div><nav>" + ["Soil", "Water", "Light"].map((name, i) => "<button role=tab aria-selected=" + (i === at) + " onclick=draw(" + i + ")>" + name + "</button>").join("") + "</nav><p>Needs " + ["loam", "weekly", "shade"][at] + "</p></div>";
			draw(0)</script>`,
		"faded, in a shadow root": `<div id="host"></div><script>
			const root = host.attachShadow({ mode: "closed" });
			root.innerHTML = "<style>p { position: absolute; opacity: 0; visibility: hidden; transition: .3s } p.in { position: static; opacity: 1; visibility: visible }</style><div><div role=tablist><b role=tab aria-selected=true>Soil</b> <b role=tab>Water</b> <b role=tab>Light</b></div><p class=in>Needs loam<p>Needs weekly<p>Needs shade</div>";
			root.querySelectorAll("b").forEach((tab, i) => tab.onclick = () => root.querySelectorAll("p").forEach((p, j) => p.classList.toggle("in", i === j)))</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			f := render(t, markup, nil)
			r := f.open().sees("Needs loam").lacks("Needs weekly", "Needs shade")
			r.click("Light").sees("Needs shade").lacks("Needs loam", "Needs weekly")
			r.click("Water").sees("Needs weekly").lacks("Needs loam", "Needs shade")
			r.click("Soil").sees("Needs loam").lacks("Needs weekly", "Needs shade")
			if worksAlone := name == "by radio buttons and CSS"; f.Reworked == worksAlone {
				t.Errorf("Reworked is %v", f.Reworked)
			}
		})
	}
}

func TestTheChosenTabLooksChosen(t *testing.T) {
	r := render(t, `<style>.lit { color: rgb(200, 0, 0); transition: color .2s }</style>
		<div role="tablist"><button id="a" role="tab" aria-selected="true" class="lit">First</button><button id="b" role="tab">Second</button></div><p id="one">Uno<p id="two" hidden>Dos
		<script>for (const tab of [a, b]) tab.onclick = () => { one.hidden = tab === b; two.hidden = tab === a; a.className = tab === a ? "lit" : ""; b.className = tab === b ? "lit" : "" }</script>`, nil).open()
	r.click("Second").sees("Dos").holds(`getComputedStyle(b).color === "rgb(200, 0, 0)" && getComputedStyle(a).color === "rgb(0, 0, 0)"`)
}

func TestFoldedTextOpensByCSS(t *testing.T) {
	const toggle = `<script>addEventListener("click", (event) => event.target.closest(".item")?.classList.toggle("open"))</script>`
	for name, markup := range map[string]string{
		"by a class further up": `<style>.body { max-height: 0; overflow: hidden; transition: .4s } .open .body { max-height: 90px }</style>
			<div class="item"><h3>Wie lange?</h3><div class="body"><p>Zwei Wochen</p></div></div>` + toggle,
		"by grid rows": `<style>.rows { display: grid; grid-template-rows: 0fr } .open .rows { grid-template-rows: 1fr } .rows > div { overflow: hidden }</style>
			<div class="item"><button aria-expanded="false">Wie lange?</button><div class="rows"><div>Zwei Wochen</div></div></div>` + toggle,
		"with indented markup": `<style>.item:not(.open) > ul { display: none }</style><div class="item"><button aria-expanded="false">Wie lange?</button><ul>
			<li>Zwei Wochen</li></ul></div>` + toggle,
		"by a row with a caret": `<div><div role="button" id="row"><b>Wie lange?</b><i role="button" class="caret" style="padding:9px"></i></div><p id="answer" hidden>Zwei Wochen</div><script>
			row.addEventListener("click", () => answer.hidden ^= 1)</script>`,
		"inside its control": `<ul><li onclick="this.lastChild.hidden ^= 1">Wie lange?<div hidden>Zwei Wochen</div></li></ul>`,
		"by an input":        `<div><input type="button" value="+" id="plus" onclick="answer.hidden ^= 1"></div><div id="answer" hidden>Zwei Wochen</div><p><a href="javascript:;" onclick="rest.hidden ^= 1">Wie lange?</a><span id="rest" hidden>Zwei Wochen</span>`,
		"mounted, with no sign but a listener": `<div><div id="q">Wie lange?</div></div><script>
			q.onclick = () => q.nextSibling ? q.nextSibling.remove() : q.insertAdjacentHTML("afterend", "<p>Zwei " + "Wochen</p>")</script>`,
		"fetched": `<div><button id="q" aria-expanded="false">Wie lange?</button><div id="a"></div></div><script>q.onclick = async () => a.innerHTML = await (await fetch("/answer")).text()</script>`,
		"clamped": `<style>.text { width: 200px; line-height: 20px; height: 40px; overflow: clip } .open .text { height: auto }</style>
			<div class="item"><div class="text">Eins<br>Zwo<br>Drei<br>Vier<br><i>Zwei Wochen</i></div><span style="cursor: pointer">Wie lange?</span></div>` + toggle,
		"cut by a script": `<div><p id="text">Es dauert…</p><a href="#" id="q">Wie lange? Mehr</a></div><script>q.onclick = () => { text.textContent = "Es dauert in der Regel etwa Zwei " + "Wochen"; return false }</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			r := render(t, markup+`<p>Danach</p>`, files{"/answer": "<p>Zwei Wochen</p>"}).open()
			r.lacks("Zwei Wochen").click("Wie lange?").sees("Zwei Wochen", "Danach").click("Wie lange?").lacks("Zwei Wochen")
		})
	}
}

func TestFoldsInsideMountedPanelsOpenToo(t *testing.T) {
	r := render(t, `<nav></nav><script>
		const fold = (parent, depth) => {
			const button = Object.assign(document.createElement("button"), { textContent: "Level " + depth, ariaExpanded: "false" });
			button.onclick = () => {
				const box = parent.appendChild(document.createElement("div"));
				depth < 3 ? fold(box, depth + 1) : box.innerHTML = '<a href="/deep">Bot' + 'tom</a>';
			};
			parent.append(button);
		};
		fold(document.querySelector("nav"), 1)</script>`, nil).open()
	r.lacks("Level 2").click("Level 1").lacks("Level 3").click("Level 2").lacks("Bottom").click("Level 3").sees("Bottom")
}

func TestMenusOpenOneAtATimeBelowTheirButtons(t *testing.T) {
	r := render(t, `<header><button aria-haspopup="menu">Fruit</button> <button aria-haspopup="menu">Roots</button></header><p style="margin-top: 200px">Market day</p><script>
		for (const button of document.querySelectorAll("button")) button.onclick = () => {
			document.body.style.overflow = "hidden";
			document.body.insertAdjacentHTML("beforeend", '<div class="portal" style="position:fixed;inset:0"><div style="position:fixed;inset:0"></div>' +
				'<div style="position:absolute;top:300px;left:600px;background:white"><a role="menuitem" href="/x">All about ' + button.textContent.toLowerCase() + '</a></div></div>');
		};
		addEventListener("keydown", () => document.querySelector(".portal")?.remove())</script>`, nil).open()
	r.sees("Market day").lacks("All about fruit").click("Fruit").sees("All about fruit", "Market day")
	r.holds(`document.querySelector("[role=menuitem]").getBoundingClientRect().top < 60 && !document.body.style.overflow`)
	r.click("Roots").sees("All about roots").lacks("All about fruit").click("Roots").lacks("All about roots")
}

func TestAMenuThatOpensOnHoverKeepsItsLink(t *testing.T) {
	r := render(t, `<ul><li id="top1" style="position:relative"><a id="link" href="/shop">Shop</a><ul id="sub" style="display:none;position:absolute"><li><a href="/seeds">Seeds</a></ul></ul><script>
		top1.addEventListener("mouseenter", () => sub.style.display = "block"); top1.addEventListener("mouseleave", () => sub.style.display = "none")</script>`, nil).open()
	r.lacks("Seeds").holds(`link.getAttribute("href") === "/shop"`)
	r.holds(`[...document.styleSheets].some((sheet) => [...sheet.cssRules].some((rule) => /:hover/.test(rule.selectorText)))`)
}

func TestCarouselsScrollAndTheirArrowsWork(t *testing.T) {
	const slides = `<div class="s">Dawn</div><div class="s">Noon</div><div class="s">Dusk</div>`
	for name, markup := range map[string]string{
		"on a track with clones": `<style>.s { float: left; width: 300px }</style><div><div style="width:300px;overflow:hidden"><div style="width:9000px;transform:translateX(-300px)">` +
			`<div class="s s-cloned">Dusk</div>` + slides + `</div></div><button>下一张</button></div>`,
		"faded": `<style>.s { position: absolute; inset: 0; opacity: 0 } .s:first-child { opacity: 1 }</style><div><div style="position:relative;width:300px;height:60px">` + slides + `</div><a href="#" class="next">下一张</a></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			r := render(t, markup+`<script></script>`, nil).open()
			const first = `[...document.querySelectorAll(".s")].find((slide) => slide.getBoundingClientRect().left === 8).textContent`
			r.holds(first + ` === "Dawn" && document.querySelectorAll(".s").length === 3`)
			r.click("下一张").holds(first + ` === "Noon"`)
			r.sees("Dawn", "Noon", "Dusk")
		})
	}
}

func TestSlidesKeepAWidthThatIsNoWholeNumber(t *testing.T) {
	r := render(t, `<style>.s { float: left; width: 100.6px }</style><div id="frame" style="width:503px;overflow:hidden"><div style="width:9000px">`+
		strings.Repeat(`<div class="s">Dawn</div>`, 8)+`</div></div><script></script>`, nil).open()
	r.holds(`frame.firstChild.style.overflowX === "auto"`)
	r.holds(`Math.abs(document.querySelectorAll(".s")[4].getBoundingClientRect().right - frame.getBoundingClientRect().right) < 0.5`)
}

func TestSlidesThatExistOneAtATimeAreAllShown(t *testing.T) {
	r := render(t, `<div><blockquote id="quote"><p>Rain at one</p></blockquote><button id="on">Suivant</button></div><script>
		let at = 0; on.onclick = () => quote.innerHTML = "<p>Rain at " + ["one", "two", "three"][++at % 3] + "</p>"</script>`, nil).open()
	r.sees("Rain at one", "Rain at two", "Rain at three").holds(`document.body.innerText.split("Rain at one").length === 2`)
}

func TestControlsThatChangeTheRouteBecomeLinks(t *testing.T) {
	f := render(t, `<nav><a onclick="history.pushState(null, '', '/maps'); view.textContent = 'Other'">Maps</a> <span role="link" onclick="location.href = '/trails'">Trails</span>
		<button onclick="location.hash = '#/huts'">Huts</button></nav><main id="view">Front</main>`, nil)
	f.has(`href="`+home+`/maps"`, `href="`+home+`/trails"`, `href="`+home+`/#/huts"`, ">Front<")
	if f.site.count("") > 0 {
		t.Error("a route was fetched")
	}
}

func TestARoutersSectionLinksBecomeFragments(t *testing.T) {
	const other = `<a href="#/hives?id=frames">Frames</a><script></script>`
	render(t, `<h2 id="why"><a href="#/?id=why">Why</a></h2>`+other, nil).has(`/#/#why"`, `/#/hives#frames"`)
	render(t, `<h2 id="7"><a href="#/item?id=7">Smoker</a></h2>`+other, nil).has(`"#/item?id=7"`, `"#/hives?id=frames"`)
}

func TestOurClicksSendNothingButGet(t *testing.T) {
	f := render(t, `<h1>Minutes of the allotment society</h1>
		<form action="/did/get"><button aria-expanded="false">Open</button></form>
		<form id="f" method="post" action="/did/post"></form><button aria-expanded="false" onclick="f.submit()">One</button>
		<button aria-expanded="false" onclick="fetch('/did/fetch', { method: 'PUT' })">Two</button>
		<a href="#" aria-expanded="false" onclick="navigator.sendBeacon('/did/beacon'); new Worker('/worker.js')">Three</a>
		<span aria-expanded="false" onclick="fetch('/account/logout'); new Image().src = '/a?do=delete&id=1'">Four</span>
		<b aria-expanded="false" onclick="fetch('/did/named')">退出登录</b><i aria-expanded="false" onclick="fetch('/did/named')">Delete</i>
		<div><div onclick="new Image().src = '/did/block'">Log out</div><p hidden>Goodbye</p></div><div><h3 onclick="new Image().src = '/did/heading'">删除</h3><p hidden>Gone</p></div>
		<button onclick="fetch('/did/guess'); new Image().src = '/did/it.gif?id=1'; document.body.appendChild(document.createElement('iframe')).src = '/did/frame'">Zatwierdź</button>`,
		files{"/worker.js": `fetch("/did/worker", { method: "POST" })`})
	if f.site.count("") != f.site.count("GET /worker.js") {
		t.Errorf("asked for %v", f.site.asked)
	}
	f.mustWarn(reason.CaptureHeldBack)
}

func TestAPanelWhoseControlIsDeadIsShown(t *testing.T) {
	r := render(t, `<button aria-expanded="false" aria-controls="p">Terms</button><div id="p" hidden>Small print</div><div hidden>An error</div><script></script>`, nil).open()
	r.sees("Small print").lacks("An error")
}

func TestAPanelThatACheckboxOpensStaysClosed(t *testing.T) {
	r := render(t, `<style>#c:not(:checked) ~ #p { display: none }</style><input type="checkbox" id="c">
		<label for="c" role="button" aria-expanded="false" aria-controls="p">Menu</label><div id="p">All pages</div><script></script>`, nil).open()
	r.lacks("All pages").click("Menu").sees("All pages")
}
