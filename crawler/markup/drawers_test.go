package markup

import "testing"

func TestANarrowWindowsMenuButtonFindsItsMenu(t *testing.T) {
	const links = `<a href="/a">A</a><a href="/b">B</a>`
	for page, want := range map[string]string{
		`<nav><a href="/">Home</a><button class="navbar-toggler" data-bs-target="#m"></button><div id="m">` + links + `</div></nav>`:         "m",
		`<div class="hamburger"><span class="hamburger-line"></span></div><aside id="side"><nav>` + links + `</nav></aside>`:                 "side",
		`<nav id="top">` + links + `</nav><header><a href="#" id="menuBtn">菜单</a><ul class="menu" id="near"><li>` + links + `</ul></header>`: "near",
		`<button class="menu-toggle"><label for="x"></label></button><nav id="wired">` + links + `</nav>`:                                    "",
		`<a class="nav-button" href="/next">Next</a><nav id="n">` + links + `</nav>`:                                                         "",
		`<button class="nav-search-button"></button><nav id="n">` + links + `</nav>`:                                                         "",
		`<button class="burger">Order</button><main id="m">` + links + `</main>`:                                                             "",
	} {
		document, err := Parse([]byte(page), "text/html")
		if err != nil {
			t.Fatal(err)
		}
		document.AddDrawers()
		got := ""
		for node := range elements(document.Root) {
			if has(node, "data-sitekeep-drawer") {
				got += attribute(node, "id")
			}
		}
		if got != want {
			t.Errorf("%s: the drawer is %q, not %q", page, got, want)
		}
	}
}
