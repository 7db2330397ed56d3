package capture

import "testing"

func TestFieldsThatShowThingsStillDo(t *testing.T) {
	f := render(t, `<div><label><input type="checkbox" onchange="rare.hidden = !this.checked; fetch('/saved')">Experts</label><p id="rare" hidden>Rare options</div>
		<div><select id="system" onchange="tar.hidden = this.selectedIndex; exe.hidden = !this.selectedIndex"><option>Linux<option>Windows</select><p id="tar">Unpack it<p id="exe" hidden>Run it</div>
		<details ontoggle="log.textContent = this.open ? 'Mended ' + 'the door' : ''"><summary>Changes</summary><p id="log"></details>
		<select onchange="location = this.value"><option value="one.html">Part one<option value="two.html">Part two</select>`, nil)
	f.has(`href="two.html"`)
	if f.site.count("") > 0 {
		t.Errorf("asked for %v", f.site.asked)
	}
	r := f.open().sees("Unpack it").lacks("Rare options", "Run it", "Mended the door")
	r.click("Experts").sees("Rare options").click("Changes").sees("Mended the door")
	r.holds(`(system.selectedIndex = 1) === 1`)
	r.sees("Run it").lacks("Unpack it")
}

func TestAPagersPagesAreAllShownAndThumbnailsWorkAsTabs(t *testing.T) {
	r := render(t, `<div><p id="rows"></p><div id="pager"></div></div>
		<div><p id="caption">Front view</p><ul><li><img alt="a" width="30" height="30" onclick="caption.textContent = 'Front view'"><li><img alt="b" width="30" height="30" onclick="caption.textContent = 'Rear ' + 'view'"></ul></div><script>
		const go = (at) => {
			rows.textContent = "Sheet no. " + at;
			pager.innerHTML = [1, 2, 3].map((n) => n === at ? "<span class=current>" + n + "</span>" : "<a href=javascript:; onclick=go(" + n + ")>" + n + "</a>").join(" ");
		};
		go(1)</script>`, nil).open()
	r.sees("Sheet no. 1", "Sheet no. 2", "Sheet no. 3").lacks("Rear view")
	r.holds(`(document.querySelector("[alt=b]").closest("li").querySelector("label").click(), true)`)
	r.sees("Rear view")
}

func TestFoldsAsOlderSitesWriteThem(t *testing.T) {
	f := render(t, `<style>.item { cursor: pointer } .item:not(.active) .a { display: none }</style>
		<dl><dt>Where to buy<dd hidden>At the market<dt>Print settings<dd hidden>Use A4</dl>
		<div><div class="item active"><h3>First</h3><div class="a">Uno</div></div><div class="item"><h3>Second</h3><div class="a">Dos</div></div></div>
		<table><tr onclick="lines.hidden ^= 1"><td>+<td>Order nine<tr id="lines" hidden><td colspan="2">Two spades</table>
		<div><div><a href="#" onclick="leaves.hidden ^= 1">+</a> <a href="#" onclick="leaves.hidden ^= 1">Folder</a></div><div id="leaves" hidden>A leaf</div></div>
		<ul><li><a href="/tools" onclick="this.nextSibling.hidden ^= 1; return false">Tools</a><ul hidden><li><a href="/rakes">Rakes</a></ul></ul>
		<p><b id="my" onmouseover="my_menu.hidden = false">Shortcuts</b></p><p>Between<p>the two<p>of them</p>
		<div id="my_menu" hidden style="position:absolute;top:0;left:300px"><a href="/mine">My posts</a></div><script>
		for (const term of document.querySelectorAll("dt")) term.onclick = () => { term.nextSibling.hidden ^= 1; if (/buy/.test(term.textContent)) fetch("/did") };
		addEventListener("click", ({ target }) => target.closest(".item")?.classList.toggle("active"))</script>`, nil)
	if f.site.count("") > 0 {
		t.Errorf("asked for %v", f.site.asked)
	}
	r := f.open()
	for _, fold := range [][2]string{
		{"Where to buy", "At the market"},
		{"Print settings", "Use A4"},
		{"Second", "Dos"},
		{"Order nine", "Two spades"},
		{"Folder", "A leaf"},
		{"Tools", "Rakes"},
		{"Shortcuts", "My posts"},
	} {
		r.lacks(fold[1]).click(fold[0]).sees(fold[1])
	}
}

func TestTabsThatFollowTheFragment(t *testing.T) {
	render(t, `<ul><li class="on"><a href="#one">Soil</a><li><a href="#two">Water</a></ul><p id="one">Loam<p id="two" style="display:none">Weekly<script>
		addEventListener("hashchange", () => document.querySelectorAll("p").forEach((p) => p.style.display = "#" + p.id === location.hash ? "" : "none"))</script>`, nil).
		open().lacks("Weekly").click("Water").sees("Weekly").lacks("Loam")
}

func TestAnAddressInAHandlerBecomesALink(t *testing.T) {
	f := render(t, `<a href="#" onclick="parent.main.location = 'bees.html'">Bees</a><b onclick="if (confirm('Sure?')) location = 'reset.html'">Start again</b>`, nil)
	f.has(`href="`+home+`/bees.html"`, `target="main"`)
	f.hasNo(home + "/reset.html")
}

func TestATabInsideAMenuHasItsPanelShown(t *testing.T) {
	render(t, `<style>ul:not(.open), .pane { display: none }</style><div><button aria-expanded="false" onclick="this.nextSibling.classList.toggle('open')">Extra</button><ul>
		<li><a data-toggle="tab" href="#care">Care</a></ul></div><p>One<p>Two<p>Three</p><div class="pane" id="care">Wash cold</div>`, nil).open().sees("Wash cold")
}
