package scope

import (
	"strings"
	"testing"
)

func TestPage(t *testing.T) {
	for _, c := range []struct {
		name   string
		config Config
		moves  []string
		want   map[string]Rule
	}{
		{"folder", Config{Start: "https://a.test/zoo/map.html"}, nil, map[string]Rule{
			"http://www.a.test/zoo/owls": InScope, "https://a.test/zoo": InScope, "https://a.test/z%6Fo/x": InScope,
			"https://a.test/zoo-shop/": OutOfScope, "https://a.test:8443/zoo/x": OtherHost, "https://b.a.test/zoo/x": OtherHost,
		}},
		{"one page", Config{Start: "https://a.test/x", OnePage: true}, nil, map[string]Rule{"https://a.test/x": Start, "https://a.test/y": OutOfScope}},
		{"whole site", Config{Start: "https://a.test/x/", WholeSite: true}, nil, map[string]Rule{"https://a.test/y": InScope}},
		{"prefix", Config{Start: "https://a.test/", Prefix: "guide"}, nil, map[string]Rule{
			"https://a.test/": Start, "https://a.test/guide/1": InScope, "https://a.test/guidelines": OutOfScope,
		}},
		{"subdomains", Config{Start: "https://www.a.test/", Subdomains: true}, nil, map[string]Rule{
			"https://b.a.test/x": Subdomain, "https://nota.test/": OtherHost,
		}},
		{"patterns", Config{Start: "https://a.test/", Include: []string{"/shop/*/item"}, Exclude: []string{"*.zip", "sort=", "https://a.test/shop/old/"}}, nil, map[string]Rule{
			"https://a.test/shop/tea/item/4": "include:/shop/*/item", "https://a.test/shop/tea/items": NotIncluded,
			"https://a.test/shop/a/item/b.zip": "exclude:*.zip", "https://a.test/shop/a/item?x=1&sort=up": "exclude:sort=",
			"https://a.test/shop/a/item?resort=1": "include:/shop/*/item", "https://a.test/shop/old/item": "exclude:https://a.test/shop/old/",
		}},
		{"a redirect never narrows", Config{Start: "https://a.test/"}, []string{"https://a.test/en", "https://a.test/en/"}, map[string]Rule{"https://a.test/fr/": InScope}},
		{"a redirect may widen", Config{Start: "https://a.test/old/"}, []string{"https://a.test/new/"}, map[string]Rule{
			"https://a.test/old/x": InScope, "https://a.test/new/x": InScope, "https://a.test/x": OutOfScope,
		}},
		{"a closing slash names the folder", Config{Start: "http://a.test/docs"}, []string{"https://a.test/docs", "https://a.test/docs/"}, map[string]Rule{
			"https://a.test/docs/x": InScope, "https://a.test/blog": OutOfScope,
		}},
		{"another host", Config{Start: "https://a.test/"}, []string{"https://b.test/club/"}, map[string]Rule{
			"https://b.test/club/x": InScope, "https://b.test/x": OutOfScope, "https://a.test/x": OtherHost,
		}},
	} {
		s := New(c.config)
		for _, to := range c.moves {
			s.StartMoved(to)
		}
		for address, want := range c.want {
			if got := s.Page(address).Rule; got != want {
				t.Errorf("%s: %s has rule %q, want %q", c.name, address, got, want)
			}
		}
	}
}

func TestLinkedFiles(t *testing.T) {
	s := New(Config{Start: "https://a.test/docs/"})
	for address, want := range map[string]Rule{
		"https://a.test/pub/src.tar.gz": LinkedFile, "https://a.test/download.php?id=4": LinkedFile, "https://a.test/get?f=a.pdf": LinkedFile,
		"https://a.test/downloads/": OutOfScope, "https://b.test/a.PDF?dl=1": LinkedFile, "https://b.test/a.jpg": LinkedFile,
		"https://b.test/setup.exe": OtherHost, "https://b.test/download?id=4": OtherHost,
	} {
		if got := s.Link(Link{URL: address}).Rule; got != want {
			t.Errorf("%s has rule %q, want %q", address, got, want)
		}
	}
	if !s.Redirect("https://a.test/docs/download?id=4", "https://b.test/blob/9f").Admit || s.Redirect("https://a.test/docs/go?id=4", "https://b.test/").Admit {
		t.Error("only a link that promised a file may leave the site")
	}
}

func judge(line string, signedIn bool) Verdict {
	address, label, _ := strings.Cut(line, " ")
	return New(Config{Start: "https://a.test/", SignedIn: signedIn}).
		Link(Link{URL: "https://a.test" + address, Label: label, From: "https://a.test/wiki/Tea"})
}

func TestActionsAreNeverFollowed(t *testing.T) {
	for rule, lines := range map[Rule][]string{
		SignOut: {
			"/logout", "/logout.html Log out", "/auth/sign-out/", "/?logout=1", "/ucp.php?mode=logout", "/index.php?route=account/logout", "/u?task=user.logout",
			"/member.php?mod=logging&action=logout", "/konto/abmelden", "/x.php?op=9 退出登录", "/bye Se déconnecter", "/u/q Logout [ ann ]", "/wiki/Special:UserLogout",
		},
		Delete: {"/notes/8/delete", "/notes/delete/8", "/delete_post.php?p=8", "/a.php?del=8", "/account/delete Delete account", "/m.php?x=2&id=8 删除", "/m?id=8 Supprimer", "/blog/12/destroy"},
		Reply:  {"/topic/8/reply", "/newreply.php?t=8", "/f.php?mod=post&action=reply&tid=8", "/f.php?t=8&k=2 Antworten", "/a-post/?replytocom=3", "/p/8/r Ответить"},
		Quote:  {"/posts/8/quote Quote", "/f.php?p=8&w=1 引用", "/post.php?mode=quote&p=8"},
		Edit:   {"/editpost.php?p=8", "/wiki/Tea/edit Edit", "/docs/tea/edit Edit this page", "/w/index.php?title=Tea&veaction=edit", "/w.php?id=tea&do=edit", "/s.php?n=8 編集"},
		AddToCart: {
			"/cart/add/8", "/checkout/cart/add?p=8", "/cart.php?action=add&id=8", "/?add_to_wishlist=8", "/b?sku=8 In den Warenkorb", "/g.php?id=8 加入购物车", "/add-to-cart/teapot",
		},
		History:  {"/wiki/Tea?action=history", "/w?title=Tea&oldid=4", "/wiki/Tea/_history", "/wiki/Tea/history History", "/pages/8/revisions", "/h.php?p=Tea 查看历史", "/wiki/特殊:Diff/4"},
		WikiTool: {"/wiki/Spezial:Linkliste/Tee", "/w/index.php?title=Special:RecentChanges"},
		SignIn:   {"/login?next=/a", "/wp-login.php?redirect_to=x"},
		Action: {
			"/f.php?action=vote&id=8", "/index.php?action=post;board=2.0 Neues Thema", "/doku.php?id=tea&do=media Media Manager", "/w?title=Tea&action=info Page information",
			"/report.php?f=2&p=9", "/posts/44/react?reaction_id=1 Like", "/index.php?hash=ab&mark=forums", "/viewtopic.php?t=5&watch=topic", "/home.php?mod=spacecp&ac=pm",
		},
		RepeatingPath: {"/news/news/about/news/news/"},
	} {
		for _, line := range lines {
			if got := judge(line, false); got.Admit || got.Rule != rule {
				t.Errorf("%s: got %+v, want %s", line, got, rule)
			}
		}
	}
}

func TestWritingAboutActionsIsFollowed(t *testing.T) {
	for _, line := range []string{
		"/help/deleting-your-account Deleting your account", "/help/logout Log out", "/docs/api/logout logout()", "/sql/delete DELETE", "/16/sql-delete.html DELETE",
		"/docs/16/delete DELETE", "/manual/menus/edit Edit", "/about/history History", "/history/1945 History", "/index.php?action=history Our history",
		"/index.php?view=history&lang=en History", "/wiki/Quote Quote", "/wiki/Edit Edit", "/wiki/Diff Diff", "/quote Get a quote", "/quote/12 To be or not to be",
		"/t.php?t=9 No reply from the printer", "/t.php?t=9 删除文件后如何恢复数据", "/lishi/ 历史", "/geschichte?s=2 Geschichte", "/credits?id=4 Credits", "/editorial/4 Editorial",
		"/wiki/Special:AllPages", "/cart Basket", "/login Sign in", "/maps/v2/maps/north", "/files/delete.pdf Delete", "/t?id=9&page=2 Next", "/s?token=abc",
		"/news/2020/why-we-edit-every-story Edit", "/docs/commands/diff diff", "/posts/12 Changes",
		"/about/history.php?lang=en History", "/news.php?action=info&id=5 Harvest news", "/index.php?act=new&cat=3 New arrivals", "/index.php?action=post&id=4 My holiday",
		"/index.php?do=report&year=2020 Annual report 2020", "/watch?v=8 A film", "/projects/12/report Report",
	} {
		if got := judge(line, false); !got.Admit {
			t.Errorf("%s: refused as %s", line, got.Rule)
		}
	}
}

func TestASessionMakesTheRulesStricter(t *testing.T) {
	for line, admit := range map[string]bool{
		"/like?_wpnonce=9c": false, "/s?csrfToken=9c": false, "/api/logout": false, "/photos/latest/delete": false,
		"/list?pageToken=9c": true, "/docs/sql/delete.html Delete": true,
	} {
		if got := judge(line, true); got.Admit != admit {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func FuzzLink(f *testing.F) {
	f.Add("/a/%zz/edit?x=;&=", "删除 (", "*a(?")
	f.Fuzz(func(t *testing.T, path, label, pattern string) {
		s := New(Config{Start: "https://a.test/", Exclude: []string{pattern}, SignedIn: true})
		if verdict := s.Link(Link{URL: "https://a.test/" + path, Label: label}); verdict.Rule == "" {
			t.Error("a verdict names no rule")
		}
	})
}
