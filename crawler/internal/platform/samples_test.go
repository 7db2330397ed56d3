package platform

import "sitekeep/crawler/internal/record"

// A sample is a page in a platform's manner, and what its recipe should make of it.
type sample struct {
	name, path, source string
	kind               record.Kind
	parts              map[string]string
	// links are "address", if it is followed as it is, or "address fate".
	links []string
}

const (
	wordPress = `<link rel="https://api.w.org/" href="/wp-json/">`
	mediaWiki = `<meta name=generator content="MediaWiki 1.39"><link rel=EditURI href="//a.test/w/api.php?action=rsd">
		<body class="mediawiki ns-0 action-view"><li id=n-randompage><a href="/wiki/Special:Random"></a></li>`
	dokuWiki = `<meta name=generator content=DokuWiki><link rel=stylesheet href="/d/lib/exe/css.php">`
	blogPost = wordPress + `<body class=single><article class=hentry><h1>Bees</h1><div class=entry-content>Feed them.</div>
		<a rel=author>Ann</a><time class=published>May</time><a rel=tag>bees</a></article>
		<div class=hentry><div class=entry-content>A teaser</div></div>
		<li class=comment id=comment-3><div class=comment-author><b class=fn>Bo</b></div>Thanks</li>
		<nav class=comments-pagination><a class=prev href="/bees/comment-page-1/#comments">Older</a></nav>`
	issue = `<link rel=stylesheet href="/assets/css/theme-gitea-auto.css"><div class="page-content view issue">
		<div class="timeline-item comment" id=issue-1><div class=comment-header><a class=author>Ann</a></div>It broke</div></div>`
)

func generator(name string) string { return `<meta name=generator content="` + name + `">` }

func samples() []sample { return append(append(wikisAndBlogs(), forums()...), manuals()...) }

func wikisAndBlogs() []sample {
	return []sample{{
		"WordPress", "/bees/", blogPost, record.KindContent,
		map[string]string{"main": "Feed them.", "author": "Ann|Bo", "published": "May", "tag": "bees", "post": "Bo Thanks", "next": "Older"},
		[]string{
			"/feed/ platform_tool", "/2021/02/04/ platform_tool", "/wp-login.php platform_tool", "/?s=tea platform_tool", "/tag/tea/page/1/ /tag/tea/",
			"/tea/comment-page-1/#comment-8 /tea/#comment-8", "/bees/comment-page-2/#comment-3 /bees/#comment-3",
			"/2021/02/", "/2021/02/04/a-post/", "/chicken-feed/", "/page/12/", "/?p=7",
		},
	}, {
		"WordPress", "/bees/comment-page-2/", blogPost, record.KindContent, map[string]string{"main": "", "previous": "Older"}, nil,
	}, {
		"WordPress", "/pond/2/", wordPress + `<body class="single paged"><p><a class=post-page-numbers href="/pond/">1</a>
			<span class="post-page-numbers current">2</span><a class=post-page-numbers href="/pond/3/">3</a><a class=post-page-numbers href="/pond/4/">4</a>`,
		record.KindContent, map[string]string{"previous": "1", "next": "3"}, nil,
	}, {
		"WordPress", "/tag/bees/", wordPress + `<body class=archive>`, record.KindListing, nil, nil,
	}, {
		"MediaWiki", "/wiki/Tea", mediaWiki + `<div id=mw-content-text>Tea <a class=new href="/wiki/Pot"></a></div><div id=mw-normal-catlinks><li><a>Drinks</a></div>`,
		record.KindContent, map[string]string{"main": "Tea", "tag": "Drinks"},
		[]string{
			"/w/index.php?title=Cup#Size /wiki/Cup#Size", "/w/index.php?title=Tea&printable=yes platform_tool", "/wiki/Pot unwritten",
			"/w/index.php?title=Category:Drinks&pagefrom=M", "/wiki/MediaWiki", "/wiki/Why_prune%3F",
		},
	}, {
		"DokuWiki", "/d/doku.php?id=tea", dokuWiki + `<main id=dokuwiki__content><div class=page>Tea</div></main>`,
		record.KindContent, map[string]string{"main": "Tea"},
		[]string{
			"/d/doku.php?id=tea&do=index /d/doku.php?do=index", "/d/tea?idx=drinks /d/doku.php?idx=drinks", "/d/doku.php?id=cup&do= /d/doku.php?id=cup",
			"/d/doku.php?id=tea&do=recent platform_tool", "/d/doku.php?do=export_code&id=tea&codeblock=0", "/d/_detail/a.jpg?id=tea /d/_detail/a.jpg",
		},
	}, {
		"Blogger", "/2020/01/tea.html", generator("blogger") + `<div class=post-body>Tea</div><span class=post-author><span class=fn>Ann</span></span>`,
		record.KindContent, map[string]string{"main": "Tea", "author": "Ann"},
		[]string{"/2020/01/cup.html?m=1 /2020/01/cup.html", "/feeds/posts/default platform_tool", "/search/label/tea", "/search?updated-max=2020&max-results=7"},
	}, {
		"Ghost", "/tea/", generator("Ghost 5.8") + `<body class=post-template><section class=gh-content>Tea</section><time class=byline-meta-date>May</time>`,
		record.KindContent, map[string]string{"main": "Tea", "published": "May"},
		[]string{"/cup/amp/ /cup/", "/cup/?ref=a.test /cup/", "/rss/ platform_tool", "/tag/tea/page/2/"},
	}}
}

func forums() []sample {
	return []sample{{
		"Discourse", "/t/tea/7", generator("Discourse 3.2") + `<div class=crawler-post><div class=crawler-post-meta><span class=creator><a>Ann</a></span>
			<time>May</time></div>Tea</div><a rel=next href="/t/tea/7?page=2">More</a>`,
		record.KindContent, map[string]string{"post": "Ann May Tea", "author": "Ann", "published": "May", "next": "More"},
		[]string{"/t/cups/8/14?u=bo /t/cups/8", "/u/ann platform_tool", "/t/tea/7.rss platform_tool", "/c/drinks/2?page=1", "/uploads/a.pdf", "/t/8/14"},
	}, {
		"phpBB", "/f/viewtopic.php?t=7", `<body id=phpbb class=section-viewtopic><a href="./ucp.php?mode=login"></a>
			<div id=p9 class=post><div class=postbody><p class=author><strong>Ann</strong><time>May</time></p>Tea</div></div>
			<div class=pagination><ul><li class=active>1<li><a href="./viewtopic.php?t=7&start=10">2</a></ul></div>`,
		record.KindContent, map[string]string{"post": "Ann May Tea", "author": "Ann", "next": "2"},
		[]string{
			"./viewtopic.php?f=2&t=8&start=0&hilit=x /f/viewtopic.php?t=8", "./viewtopic.php?p=9#p9 /f/viewtopic.php?t=7#p9",
			"./viewtopic.php?t=7&view=print platform_tool", "./memberlist.php?mode=viewprofile&u=2 platform_tool", "/f/download/file.php?id=3&mode=view",
		},
	}, {
		"XenForo", "/threads/tea.7/", `<html id=XF data-template=thread_view><article class=message--post><h4 class=message-name><a class=username>Ann</a></h4>Tea</article>
			<ul><li class="pageNav-page pageNav-page--current"><a href="/threads/tea.7/">1</a><li class=pageNav-page><a href="page-2">2</a></ul>`,
		record.KindContent, map[string]string{"post": "Ann Tea", "author": "Ann", "next": "2", "previous": ""},
		[]string{
			"/threads/cups.8/latest /threads/cups.8/", "/threads/cups.8/post-91 /threads/cups.8/#post-91", "/whats-new/ platform_tool",
			"/forums/drinks.2/?order=view_count platform_tool", "/threads/cups.8/page-12", "/attachments/a-jpg.4/",
		},
	}, {
		"Discuz!", "/thread-7-1-1.html", generator("Discuz! X3.4") + `<body class=pg_viewthread><div id=postlist><div id=post_9>
			<em id=authorposton9>2020-1-2</em><div class=pcb>茶</div></div></div><div class=pg><strong>1</strong><a href="thread-7-2-1.html">2</a></div>`,
		record.KindContent, map[string]string{"post": "2020-1-2 茶", "published": "2020-1-2", "next": "2"},
		[]string{
			"thread-8-1-3.html /thread-8-1-1.html", "forum.php?mod=viewthread&tid=8&extra=page%3D1&page=1 /forum.php?mod=viewthread&tid=8",
			"forum.php?mod=viewthread&tid=7&authorid=2 platform_tool", "space-uid-2.html platform_tool", "/forum.php?mod=attachment&aid=Mnw",
		},
	}, {
		"Gitea", "/ann/tea/issues/1", issue, record.KindContent, map[string]string{"post": "Ann It broke", "author": "Ann"},
		[]string{
			"/ann/tea/issues?q=&type=all&sort=&state=closed&labels=&page=1 /ann/tea/issues?state=closed", "/ann/tea/issues?labels=1 platform_tool",
			"/ann/tea/src/commit/9f/a.c platform_tool", "/ann/tea/src/branch/main /ann/tea", "/ann/tea/src/branch/main/commits/a.c", "/ann/tea/wiki/Cups",
		},
	}, {
		"Forgejo", "/ann/tea/issues/1", `<meta name=keywords content="git,forge,forgejo">` + issue, record.KindContent,
		map[string]string{"author": "Ann"}, []string{"/ann/tea/blame/branch/main/a.c platform_tool"},
	}}
}

func manuals() []sample {
	const sphinx = `<script src="_static/doctools.js"></script><div class=body role=main>Tea</div>`
	main := map[string]string{"main": "Tea"}
	return []sample{
		{"Sphinx", "/3/tea.html", sphinx, record.KindContent, main, []string{"/3/search.html"}},
		{"Sphinx", "/3/genindex-A.html", sphinx, record.KindListing, nil, nil},
		{"Sphinx", "/3/search.html", sphinx, record.KindTool, nil, nil},
		{"MkDocs", "/search/", generator("mkdocs-1.6") + `<article class=md-content__inner>Tea</article>`, record.KindContent, main, nil},
		{"Docusaurus", "/docs/tea", generator("Docusaurus v3") + `<div class=theme-doc-markdown>Tea</div>`, record.KindContent, main, nil},
		{"mdBook", "/print.html", `<link href="ayu-highlight.css"><div id=content><main>Tea</main></div>`, record.KindListing, main, nil},
		{"rustdoc", "/tea/fn.all.html", generator("rustdoc") + `<section id=main-content>Tea</section>`, record.KindContent, main, nil},
		{"Doxygen", "/globals_t.html", generator("Doxygen 1.9") + `<div class=contents>Tea</div>`, record.KindListing, main, nil},
		{"Javadoc", "/api/index-all.html", generator("javadoc/IndexWriter"), record.KindListing, nil, nil},
		{"VitePress", "/tea", generator("VitePress v1") + `<main><div class=vp-doc>Tea</div></main>`, record.KindContent, main, nil},
		{"DocBook", "/tea.html", generator("DocBook XSL Stylesheets") + `<div class=navheader>Up</div>`, record.KindContent, map[string]string{"furniture": "Up"}, nil},
	}
}
