package capture

import (
	"fmt"
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func TestWhatAPressDoesToThePageIsNotInTheCopy(t *testing.T) {
	r := render(t, `<link rel="stylesheet" href="/day.css" id="day"><h1>Almanac</h1><ul id="list"><li>Sow<li>Reap</ul>
		<details open id="fold"><summary>Notes</summary>Frost in May</details><input type="checkbox" id="box" checked>
		<button id="b" aria-expanded="false">Tidy</button><script>
		b.onclick = async () => {
			const taken = list;
			taken.remove(); day.disabled = true; box.checked = fold.open = false;
			await new Promise((resume) => setTimeout(resume, 50));
			taken.firstChild.textContent = "Spoilt"; taken.lastChild.remove();
			document.head.insertAdjacentHTML("beforeend", "<style>h1 { display: none }</style>");
		}</script>`, files{"/day.css": "body { background: rgb(250, 240, 210) }"}).open()
	r.sees("Almanac", "Sow", "Reap", "Frost in May").lacks("Spoilt")
	r.holds(`box.checked && getComputedStyle(document.body).backgroundColor === "rgb(250, 240, 210)"`)
}

func TestASwitchThatWouldSpoilThePageIsLeftOut(t *testing.T) {
	f := render(t, `<style>.odd:has(input) ~ p { display: none }</style>
		<div><button aria-expanded="false" onclick="this.nextSibling.hidden ^= 1">Good</button><div hidden>Works</div></div>
		<div style="margin-top: 300px"><button class="odd" aria-expanded="false" onclick="this.nextSibling.hidden ^= 1">Odd</button><div hidden>Still there</div><p>Must stay</p></div>`, nil)
	f.mustWarn(reason.CaptureControlLeft)
	f.open().sees("Must stay", "Still there").lacks("Works").click("Good").sees("Works")
}

func tableRows(count int) string {
	var rows strings.Builder
	for i := range count {
		fmt.Fprintf(&rows, "<tr><td>Lot %d.<td>Jug", i+1)
	}
	return rows.String()
}

func TestATablePagedByScriptIsShownWhole(t *testing.T) {
	const pager = `<p id="count"></p><div id="pager"></div><script>
		const rows = [...body.rows], pages = rows.length / 2;
		const go = (at) => {
			show(rows.slice(at * 2 - 2, at * 2));
			count.textContent = "Page " + at + " of " + pages;
			pager.innerHTML = [at - 1, at, at + 1].filter((n) => n && n <= pages).map((n) => n === at ? "<b>" + n + "</b>" : "<button onclick=go(" + n + ")>" + n + "</button>").join("");
		};
		go(1)</script>`
	for name, c := range map[string]struct {
		rows int
		show string
	}{
		"taken out":        {8, `body.replaceChildren(...part)`},
		"hidden":           {8, `rows.forEach((row) => row.style.display = part.includes(row) ? "" : "none")`},
		"drawn anew":       {8, `wrap.innerHTML = "<table><tbody>" + part.map((row) => row.outerHTML).join("")`},
		"too many to turn": {120, `body.replaceChildren(...part)`},
	} {
		t.Run(name, func(t *testing.T) {
			f := render(t, `<div id="wrap"><table><tbody id="body">`+tableRows(c.rows)+`</table></div><script>const show = (part) => `+c.show+`</script>`+pager, nil)
			r := f.open().sees("Lot 1.", fmt.Sprintf("Lot %d.", c.rows)).lacks("Page 1")
			r.holds(fmt.Sprintf(`(rows => rows.length === %d && rows.every((row, i) => row.textContent.startsWith("Lot " + (i + 1) + ".")))([...document.querySelectorAll("tr")])`, c.rows))
			if len(f.Warnings) > 0 {
				t.Error(f.Warnings)
			}
		})
	}
}

func TestRowsThatAScriptDroppedStayReachable(t *testing.T) {
	r := render(t, `<table><tbody id="body">`+tableRows(9)+`</table><script>while (body.rows[3]) body.rows[3].remove()</script>`, nil).open()
	r.sees("Lot 3.").lacks("Lot 9.").click("6 more").sees("Lot 4.", "Lot 9.")
}

func TestAFramesOwnScriptWritesItsText(t *testing.T) {
	const frame = `srcdoc="<p id=out></p><script>out.textContent = 'Mean ' + %d</script>"></iframe>`
	f := render(t, fmt.Sprintf(`<iframe `+frame+`<iframe sandbox="allow-scripts" `+frame+`<iframe loading="lazy" style="margin-top:9000px" `+frame, 1, 2, 3), nil)
	var all string
	for _, file := range f.made("text/html") {
		all += string(file.Body)
	}
	for _, text := range []string{"Mean 1", "Mean 2", "Mean 3"} {
		if !strings.Contains(all, text) {
			t.Errorf("no frame says %q", text)
		}
	}
}

func TestACarouselMayChangeItsOwnHeight(t *testing.T) {
	render(t, `<style>.s:not(:first-child) { display: none }</style><div class="carousel"><div class="s">Dawn</div><div class="s">Dusk</div>
		<button style="height:90px">Next</button></div><p>Below</p><script></script>`, nil).open().sees("Dawn", "Dusk", "Below")
}
