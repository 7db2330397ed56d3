//go:build linux

package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"os"
	"strconv"
	"strings"
)

var (
	//go:embed setup/wp-config.php
	wordPressConfig string
	//go:embed setup/fill-wordpress.php
	wordPressFiller string
)

func (b *bench) wordpress(ctx context.Context) error {
	return b.platform(ctx, "WordPress", installWordPress)
}

func (b *bench) mediawiki(ctx context.Context) error {
	return b.platform(ctx, "MediaWiki", installMediaWiki)
}

func (b *bench) mkdocs(ctx context.Context) error {
	return b.platform(ctx, "mkdocs-material", installMkDocs)
}

func installWordPress(i *installation, count int) http.Handler {
	articles, _ := json.Marshal(writeArticles(count, syntax{ // strings always encode
		heading: "<h2>%s</h2>\n", paragraph: "<p>%s</p>\n", code: "<pre><code>%s</code></pre>\n", link: `<a href="/%s/">%s</a>`,
		widget: "<details><summary>%s</summary>%s</details>\n",
	}))
	database := []string{"--no-defaults", "--datadir=" + i.path("database"), "--user=" + strconv.Itoa(os.Geteuid())}
	i.run(nil, append([]string{"mariadb-install-db"}, database...)...)
	i.start("unix", i.path("socket"), append(append([]string{"/usr/sbin/mariadbd"}, database...),
		"--socket="+i.path("socket"), "--skip-networking", "--skip-grant-tables", "--innodb-flush-log-at-trx-commit=0")...)
	i.run(nil, "cp", "--recursive", "--dereference", "/usr/share/wordpress", "site")
	i.write("site/wp-config.php", wordPressConfig)
	i.write("fill.php", wordPressFiller)
	i.run(articles, "php", "fill.php")
	return i.servePHP("site")
}

func installMediaWiki(i *installation, count int) http.Handler {
	const code = "/usr/share/mediawiki"
	var dump, contents strings.Builder
	page := func(title, text string) {
		fmt.Fprintf(&dump, "<page><title>%s</title><ns>0</ns><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"+
			"<contributor><username>Writer</username></contributor><text>%s</text></revision></page>\n", title, html.EscapeString(text))
	}
	for n, a := range writeArticles(count, syntax{
		heading: "== %s ==\n", paragraph: "%s\n\n", code: "<pre>%s</pre>\n", link: "[[%s|%s]]",
		widget: `<div class="mw-collapsible mw-collapsed">%s<div class="mw-collapsible-content">%s</div></div>` + "\n",
	}) {
		page(a.Name, a.Body+"[[Category:"+a.Topic+"]]")
		if n < topics {
			page("Category:"+a.Topic, "Articles on "+a.Topic)
			fmt.Fprintf(&contents, "* [[:Category:%s]]\n", a.Topic)
		}
	}
	i.run(nil, "php", code+"/maintenance/install.php", "--dbtype=sqlite", "--dbpath="+i.path("database"), "--confpath="+i.folder,
		"--scriptpath=", "--skins=Vector", "--pass=only for a benchmark", "A generated wiki", "Writer")
	i.write("LocalSettings.php", i.read("LocalSettings.php")+"\n$wgServer = WebRequest::detectServer();\n$wgJobRunRate = 0;\n$wgPingback = false;\n"+
		"$wgCacheDirectory = __DIR__ . '/cache';\n")
	i.env = append(i.env, "MW_CONFIG_FILE="+i.path("LocalSettings.php"))
	i.write("dump.xml", `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">`+dump.String()+"</mediawiki>")
	i.run(nil, "php", code+"/maintenance/importDump.php", "dump.xml")
	i.run([]byte(contents.String()), "php", code+"/maintenance/edit.php", "Main Page")
	i.run(nil, "php", code+"/maintenance/runJobs.php")
	return i.servePHP(code)
}

func installMkDocs(i *installation, count int) http.Handler {
	articles := writeArticles(count, syntax{
		heading: "## %s\n\n", paragraph: "%s\n\n", code: "```python\n%s\n```\n\n", link: "[%[2]s](@%[1]s.md)",
		widget: "=== \"One\"\n\n    %s\n\n=== \"Two\"\n\n    %s\n\n",
	})
	var folders []string
	for _, a := range articles {
		folders = append(folders, "(@"+a.Name+".md", "(../"+a.Topic+"/"+a.Name+".md")
	}
	links := strings.NewReplacer(folders...)
	for _, a := range articles {
		i.write("docs/"+a.Topic+"/"+a.Name+".md", "# "+a.Title+"\n\n"+links.Replace(a.Body))
	}
	i.write("docs/index.md", "# A generated manual\n")
	i.write("mkdocs.yml", "site_name: A generated manual\ntheme: {name: material, font: false}\n"+
		"markdown_extensions: [pymdownx.superfences, pymdownx.tabbed: {alternate_style: true}]\n")
	i.run(nil, "/usr/bin/mkdocs", "build", "--quiet")
	return folderSite(i.path("site"))
}
