package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sitekeep/backend"
	"sitekeep/crawler"
)

type mirrorFlags struct {
	options                           crawler.Options
	export, browser, cookies, maxSize string
	refresh, signIn                   bool
}

func (m *mirrorFlags) bind(flags *pflag.FlagSet) {
	o := &m.options
	flags.SortFlags = false
	flags.StringVar(&m.export, "export", "", "when done, export to this `folder`")

	flags.Var(oneOf(&o.Scope, "site", "path", "page"), "scope", "the whole host, the start address's folder (default), or that page")
	flags.StringVar(&o.ScopePrefix, "scope-prefix", "", "only this `path` and what is below it")
	flags.BoolVar(&o.Subdomains, "subdomains", false, "the start host's subdomains are in scope")
	flags.StringArrayVar(&o.Include, "include", nil, "keep only pages that match this `pattern`, besides the start (repeats)")
	flags.StringArrayVar(&o.Exclude, "exclude", nil, "never this `path` or what is below it; * matches anything (repeats)")
	flags.StringArrayVar(&o.Follow, "follow", nil, "follow links that match this `pattern` although a built-in rule skips them (repeats)")
	flags.BoolVar(&o.KeepParams, "keep-params", false, "never drop a query parameter")
	flags.StringArrayVar(&o.Sitemaps, "sitemap", nil, "another sitemap's `URL` (repeats)")
	flags.BoolVar(&o.NoSitemap, "no-sitemap", false, "read no sitemap")

	flags.VarP((*count)(&o.MaxPages), "max-pages", "p", "most pages to try; 0 is no limit")
	flags.VarP((*count)(&o.MaxDepth), "max-depth", "d", "most links from the start; 0 is no limit")
	flags.Var((*count)(&o.MaxAssetMB), "max-asset-mb", "largest file to save, in MB (default 50)")
	flags.Var(oneOf(&o.Video, "none", "small", "best"), "video", "no video, the best quality up to 720 lines (default), or the best there is")
	flags.StringArrayVar(&o.AnySize, "any-size", nil, "save the file at this `URL` whatever its size, or every file for '*' (repeats)")
	flags.StringVar(&m.maxSize, "max-size", "", "pause at this `size`, such as 2GB")

	flags.Var(oneOf(&o.Pace, "gentle", "normal", "fast"), "pace", "how hard to press the site (default normal); fast is for a site of your own")
	flags.Var((*count)(&o.Workers), "workers", "pages at once (default 4, or as --pace sets)")
	flags.Var((*count)(&o.AssetWorkers), "asset-workers", "other files at once (default 8, or as --pace sets)")
	flags.Var(seconds{&o.CrawlDelaySeconds}, "crawl-delay", "time between pages, such as 2s, in place of the site's own")
	flags.BoolVar(&o.NoRobots, "no-robots", false, "ignore the rules and delay in robots.txt")
	flags.StringVar(&o.UserAgent, "user-agent", "", "the User-Agent `header`")

	flags.Var(oneOf(&o.Render, "auto", "always", "never"), "render", "when pages go through the browser (default auto)")
	flags.StringVar(&m.browser, "chrome", "", "the browser's `program`")
	flags.StringVar(&m.cookies, "cookies", "", "sign in with a `file` of cookies: cookies.txt, or a browser extension's JSON")
	flags.BoolVar(&m.signIn, "sign-in", false, "open a window to sign in first")
	flags.BoolVar(&m.refresh, "refresh", false, "fetch every page again")
}

func (m *mirrorFlags) request(address string) (request backend.SaveRequest, err error) {
	request = backend.SaveRequest{Address: address, Options: m.options, Refresh: m.refresh, Unattended: true}
	if m.maxSize != "" {
		bytes, err := humanize.ParseBytes(m.maxSize)
		if err != nil || bytes > math.MaxInt64 {
			return request, usageError("--max-size takes a size such as 500MB or 2GB, not %q", m.maxSize)
		}
		request.Options.PauseAtBytes = int64(bytes)
	}
	if m.browser != "" {
		// A browser that isn't there is told of with the pages that needed it.
		if request.Browser = m.browser; filepath.Base(m.browser) != m.browser {
			request.Browser, err = filepath.Abs(m.browser)
		}
	}
	if m.cookies != "" && err == nil {
		request.Cookies, err = readCookies(m.cookies)
	}
	return request, err
}

func readCookies(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("the cookies can't be read: %w", err)
	}
	// JSON carries only UTF-8, and an editor may have saved the file as UTF-16.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err == nil {
		_, err = crawler.ParseCookies(string(text))
	}
	return string(text), err
}
