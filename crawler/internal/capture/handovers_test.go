package capture

import (
	"fmt"
	"strings"
	"testing"
)

func (r reader) linksTo(addresses ...string) reader {
	r.t.Helper()
	for _, address := range addresses {
		r.holds(fmt.Sprintf(`[...document.links].some(a => a.href === new URL(%q, location).href)`, address))
	}
	return r
}

func TestRowsThatAScriptSendsOnBecomeLinks(t *testing.T) {
	var rows strings.Builder
	for n := range 300 {
		fmt.Fprintf(&rows, `<tr data-ref="r%d"><td>Apple %d<td>Keeps well`, n, n)
	}
	f := render(t, `<style>tr,.box{cursor:pointer}</style><table>`+rows.String()+`</table>
		<div class=box data-ref=plain>Nothing to press</div><div class=box data-ref=out>Sign out</div>
		<p class=paging><a href="#p7">7</a> <a href="#p8">8</a>
		<script>addEventListener("click", (e) => {
			const { ref } = e.target.closest("tr,.box")?.dataset ?? {};
			if (ref === "out") location = "/bye";
			if (e.target.hash) location.assign("/page/" + e.target.text);
			if (ref?.[0] === "r") fetch("/count?" + ref), window.open("/apples/" + ref + ".html");
		})</script>`, nil)
	f.open().linksTo("/apples/r0.html", "/apples/r299.html", "/page/7", "/page/8").holds(`document.querySelectorAll(".box a").length === 0`)
	if asked := f.site.count("GET /count"); asked > 0 {
		t.Errorf("%d requests were sent", asked)
	}
}

func TestListsThatLeadToPagesBecomeLinks(t *testing.T) {
	f := render(t, `<div><select onchange="location = '/year/' + this.value + '/'"><option>Year<option>1911<option>1912<option>1913<option>1914</select></div>
		<div><select id=parish><option value=0>Parish<option value=4>Elmley</select><button onclick="location = 'parish.php?n=' + parish.value">Go</button></div>
		<form><select name=kind onchange="this.form.submit()"><option value="">Kind<option value=births>Births</select></form>
		<div><select name=currency onchange="location = '/pay/' + this.value"><option>GBP<option>EUR</select></div>`, nil)
	f.open().linksTo("/year/1911/", "/year/1914/", "/parish.php?n=4", "/?kind=births")
	f.hasNo(`/pay/EUR`)
}

func TestButtonsThatHandOverAFileBecomeLinks(t *testing.T) {
	f := render(t, `<p><span role=button id=report>Get the file</span><p><a href="#" id=table>Export</a><p><input type=button value="PDF" onclick="window.open('/print/7')">
		<script>
		const hand = (blob, download) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download }).dispatchEvent(new MouseEvent("click"));
		report.onclick = () => { const x = new XMLHttpRequest; x.open("GET", "/files?id=3"); x.responseType = "blob"; x.onload = () => hand(x.response, "report.pdf"); x.send() };
		table.onclick = () => hand(new Blob(["oak,", "12"], { type: "text/csv" }), "trees.csv");
		</script>`, files{"/files": "%PDF-1.4"})
	made := f.made("text/csv")
	if len(made) != 1 || string(made[0].Body) != "oak,12" {
		t.Fatalf("made %v", made)
	}
	f.open().linksTo("/files?id=3", "/print/7", made[0].URL).holds(`!!document.querySelector("[download='trees.csv'][data-sitekeep-made]")`)
}

func TestSoundsAndPostersGetPlayers(t *testing.T) {
	f := render(t, `<style>.clip{width:400px;height:220px;background:#ccc;cursor:pointer}i{cursor:pointer}</style><audio id=one></audio>
		<ul><li>wren <i class=icon-speaker data-word=wren>♪</i><li>rook <i class=icon-speaker data-word=rook>♪</i>
		<li>jay <i class=icon-speaker data-word=jay>♪</i><li>owl <i class=icon-speaker data-word=owl>♪</i></ul>
		<div class="clip youtube" data-id=q71><img alt=Dawn></div><div class="clip video-cover" id=own>Dusk</div>
		<script>
		document.querySelector("ul").addEventListener("click", (e) => { one.src = "/calls/" + e.target.dataset.word + ".mp3"; one.play() });
		document.addEventListener("click", (e) => e.target.closest(".youtube")?.replaceWith(Object.assign(document.createElement("iframe"), { src: "http://tube.test/e/q71" })));
		own.onclick = () => own.innerHTML = "<video src=/dusk.mp4 autoplay></video>";
		</script>`, nil)
	r := f.open().linksTo("http://tube.test/e/q71")
	r.holds(`[...document.querySelectorAll("li audio[controls]")].map(a => a.src.split("/").pop()).join() === "wren.mp3,rook.mp3,jay.mp3,owl.mp3"`)
	r.holds(`document.querySelector("video[controls][src$='dusk.mp4']").checkVisibility() && !document.querySelector("iframe")`)
}

func TestACountdownToADownloadIsWaitedOut(t *testing.T) {
	f := render(t, `<p>Your download starts in <b id=left>20</b> seconds. Thank you for visiting the county record office.</p>
		<script>const timer = setInterval(() => { if (--left.textContent) return; clearInterval(timer); location = "/store/tithe-map.zip" }, 1000)</script>`, nil)
	f.has(`url=` + home + `/store/tithe-map.zip`)
}

func TestATabThatIsCalledDownloadsStaysATab(t *testing.T) {
	f := render(t, `<ul class=tabs><li class=active onclick="show(0)">About<li onclick="show(1)">Downloads<li onclick="show(2)">Video</ul>
		<div><p class=pane>A field guide<p class=pane hidden>Three editions<p class=pane hidden>A short film</div>
		<script>const show = (n) => document.querySelectorAll(".pane").forEach((p, i) => (p.hidden = i !== n, document.querySelectorAll("li")[i].className = i === n ? "active" : ""))</script>`, nil)
	f.open().sees("A field guide").click("Downloads").sees("Three editions").click("Video").sees("A short film").click("About").sees("A field guide")
}

func TestAGalleryThatListensForItsThumbnailsDoesNotCoverThem(t *testing.T) {
	f := render(t, `<style>img{width:90px;height:60px;cursor:zoom-in}</style><section id=shelf><img alt=Jug src=/s.svg data-big=/jug.svg><img alt=Bowl src=/s.svg data-big=/bowl.svg></section>
		<script>shelf.onclick = (e) => document.body.insertAdjacentHTML("beforeend",
			"<div onclick='this.remove()' style='position:fixed;inset:0;background:#000d'><img src=" + e.target.dataset.big + "></div>")</script>`, nil)
	f.open().holds(`(box => (document.elementFromPoint(box.x + 9, box.y + 9).click(), document.querySelector("img[src$='bowl.svg']").checkVisibility()))(document.images[1].getBoundingClientRect())`)
}
