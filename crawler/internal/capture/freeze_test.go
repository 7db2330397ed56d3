package capture

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func TestShadowRootsAndTheirSheetsAreWrittenOut(t *testing.T) {
	f := render(t, `<x-tag></x-tag><x-tag></x-tag><div id="old"><template shadowrootmode="closed"><p>Declared closed</p></template></div>
		<code>&lt;template shadowrootmode="closed"&gt;</code><div id="manual"><b>Assigned</b><i>Left out</i></div><script>
		const sheet = new CSSStyleSheet();
		sheet.replaceSync("p { color: rgb(1, 2, 3) } /*" + "long ".repeat(200) + "*/");
		customElements.define("x-tag", class extends HTMLElement { connectedCallback() {
			const root = this.attachShadow({ mode: "closed" });
			root.adoptedStyleSheets = [sheet];
			root.innerHTML = "<p>Out" + "er</p><span></span>";
			root.lastChild.attachShadow({ mode: "open" }).innerHTML = "<u>In" + "ner</u>";
		} });
		manual.attachShadow({ mode: "open", slotAssignment: "manual" }).appendChild(document.createElement("slot")).assign(manual.firstChild);
		</script>`, nil)
	f.has(`&lt;template shadowrootmode="closed"&gt;`)
	f.open().sees("Outer", "Inner", "Declared closed", "Assigned").lacks("Left out").
		holds(`getComputedStyle(document.querySelector("x-tag").shadowRoot.firstChild).color === "rgb(1, 2, 3)"`)
	if len(f.made("text/css")) != 1 {
		t.Errorf("the shared sheet made %d files", len(f.Made))
	}
}

func TestRulesAndFontsSetByScriptAreWrittenOut(t *testing.T) {
	f := render(t, `<style id="empty"></style><style id="edited">i { color: red }</style><style id="off">u { display: none }</style>
		<link id="linked" rel="stylesheet" href="/css/site.css"><b>B</b><i>I</i><u>U</u><script>
		empty.sheet.insertRule("b { background: var(--x, rgb(0, 0, 9)); background-size: 2px }");
		edited.sheet.cssRules[0].style.color = "rgb(0, 9, 0)";
		off.sheet.disabled = true;
		linked.sheet.insertRule("s { color: blue }");
		document.fonts.add(new FontFace("Far Away", "url(/far.woff2)", { weight: "700" }));
		</script>`, files{"/css/site.css": `q { background: url(../a.png) }`})
	f.has(`font-family:"Far Away";src:url(/far.woff2)`, "font-weight:700")
	f.open().sees("U").holds(`getComputedStyle(document.querySelector("b")).backgroundColor === "rgb(0, 0, 9)" && getComputedStyle(document.querySelector("i")).color === "rgb(0, 9, 0)"`)
	if sheets := f.made("text/css"); len(sheets) != 1 || sheets[0].Base != home+"/css/site.css" || !bytes.Contains(sheets[0].Body, []byte("s { color: blue }")) {
		t.Errorf("got %+v", sheets)
	}
}

func TestCanvasesAndBlobsBecomeFiles(t *testing.T) {
	f := render(t, `<canvas id="flat"></canvas><canvas id="deep"></canvas><canvas id="blank"></canvas><canvas id="tainted"></canvas><img id="made"><script>
		const pen = flat.getContext("2d"); pen.fillStyle = "#f00"; pen.fillRect(0, 0, 300, 150);
		const gl = deep.getContext("webgl"); gl.clearColor(0, 0, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT);
		const far = Object.assign(new Image(), { src: "http://other.test/dot.svg", onload: () => tainted.getContext("2d").drawImage(far, 0, 0) });
		made.src = URL.createObjectURL(new Blob(['`+dot+`'], { type: "image/svg+xml" }));
		made.onload = () => URL.revokeObjectURL(made.src);
		</script>`, files{"http://other.test/dot.svg": dot})
	pictures := f.made("image/png")
	if len(pictures) != 2 || len(f.made("image/svg+xml")) != 1 {
		t.Fatalf("made %d files", len(f.Made))
	}
	for i, wantRed := range []bool{true, false} {
		picture, err := png.Decode(bytes.NewReader(pictures[i].Body))
		if err != nil {
			t.Fatal(err)
		}
		if red, _, blue, _ := picture.At(9, 9).RGBA(); (red > 0) != wantRed || (blue > 0) == wantRed {
			t.Errorf("picture %d is %v", i, picture.At(9, 9))
		}
	}
	f.hasNo("blob:")
	f.mustWarn(reason.CaptureCanvas)
}

func TestFieldsKeepTheirValuesButForSecrets(t *testing.T) {
	f := render(t, `<input id="a"><input id="b" type="checkbox"><select id="c"><option>x<option>y</select><textarea id="d"></textarea>
		<input id="e" type="password" value="in markup"><input id="g" autocomplete="current-password"><script>
		a.value = "typed"; b.checked = true; c.value = "y"; d.value = "\nsecond line"; e.value = g.value = "hunter" + 2</script>`, nil)
	f.hasNo("hunter2", "in markup")
	f.open().holds(`a.value === "typed" && b.checked && c.value === "y" && d.value === "\nsecond line"`)
}

func TestATreeThatTheParserWouldSplitStaysWhole(t *testing.T) {
	render(t, `<style>p { color: rgb(0, 0, 7) }</style><p id="outer"></p><noscript>Turn scripts on</noscript><script>
		outer.append(Object.assign(document.createElement("div"), { id: "inner", textContent: "In" }), "After");
		outer.animate({ opacity: [0, .5] }, { duration: 60000, fill: "forwards" })</script>`, nil).open().lacks("Turn scripts on").
		holds(`outer.contains(inner) && getComputedStyle(inner).color === "rgb(0, 0, 7)" && getComputedStyle(outer).opacity === "0.5"`)
}

func TestFramesAreFrozenWhereScriptsBuiltThem(t *testing.T) {
	const scripted = `<body><script>setTimeout(() => document.body.append("Built at " + location.host + location.pathname), 900)</script>`
	f := render(t, `<iframe src="/near"></iframe><iframe src="http://other.test/far"></iframe><iframe sandbox="allow-scripts" src="/boxed"></iframe>
		<iframe id="written"></iframe><iframe src="/missing"></iframe><script>
		written.contentDocument.write("<p>Writ" + "ten</p>"); written.contentDocument.close();
		document.body.append(Object.assign(document.createElement("iframe"), { srcdoc: "<p>Inl" + "ine</p>" }))</script>`,
		files{"/near": scripted, "/boxed": scripted, "http://other.test/far": scripted + `<iframe src="http://third.test/deep"></iframe>`, "http://third.test/deep": scripted})
	bases := map[string]string{
		"Built at site.test/near": home + "/near", "Built at site.test/boxed": home + "/boxed", "Written": home + "/", "Inline": home + "/",
		"Built at other.test/far": "http://other.test/far", "Built at third.test/deep": "http://third.test/deep",
	}
	for _, frame := range f.made("text/html") {
		for text, base := range bases {
			if strings.Contains(string(frame.Body), text) && frame.Base == base {
				delete(bases, text)
			}
		}
	}
	f.has(`src="/missing"`)
	if len(bases) > 0 || !f.AddedFrame {
		t.Errorf("not frozen: %v; AddedFrame is %v", bases, f.AddedFrame)
	}
}

func TestPlayers(t *testing.T) {
	f := render(t, `<div style="position:relative;width:300px"><video id="plain" src="/film.mp4" onerror="this.remove()"></video><button style="position:absolute;inset:0">Big play</button></div>
		<video id="scenery" src="/waves.mp4" autoplay muted loop></video><iframe src="http://other.test/watch"></iframe>`,
		files{"http://other.test/watch": `<video id="v"></video><script>v.src = URL.createObjectURL(new MediaSource())</script>`})
	f.mustWarn(reason.CaptureStream)
	f.has(`href="http://other.test/watch"`)
	f.open().sees("needs internet").lacks("Big play").holds(`plain.controls && !scenery.controls`)
	if f.site.count("GET /film") > 0 {
		t.Error("the film went through the browser")
	}
}
