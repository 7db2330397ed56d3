package share

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/net/html"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
	"sitekeep/search"
)

const (
	hitsShown    = 10
	longestQuery = 600 // bytes
)

func (g *guests) showResults(v *view) error {
	ctx, query := v.request.Context(), v.request.URL.Query()
	words, everywhere := query.Get("q"), query.Has("all")
	words = strings.ToValidUTF8(words[:min(len(words), longestQuery)], "")
	from, _ := strconv.Atoi(query.Get("from"))
	asked := search.Query{Text: words, Sites: []string{v.site.ID}, Limit: hitsShown, Offset: max(from, 0)}
	back, labels := backTo(v.root+"/", v.site.Label()), map[string]string{}
	if everywhere {
		back = backTo(v.home, v.say(reason.ShareSites))
		for _, site := range g.shared(ctx) {
			if labels[site.ID] = site.Label(); site.ID != v.site.ID {
				asked.Sites = append(asked.Sites, site.ID)
			}
		}
	}
	title := tag("h1", "class", "unseen")(text(v.say(reason.ShareSearch)))
	if strings.TrimSpace(words) == "" {
		v.send(http.StatusOK, v.say(reason.ShareSearch), back, title, v.searchForm(v.root, "", everywhere))
		return nil
	}
	select {
	case g.searches <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	results, err := g.library.Index.Search(ctx, asked)
	if <-g.searches; err != nil {
		return err
	}
	summary := v.say(reason.ShareFound, "count", strconv.Itoa(results.Total), "query", cmp.Or(results.Corrected, words))
	if results.Total == 0 {
		summary = v.say(reason.ShareNoneFound, "query", words)
	}
	list := tag("ul")()
	for _, hit := range results.Hits {
		list.AppendChild(g.hitRow(hit, labels[hit.Site]))
	}
	if next := asked.Offset + len(results.Hits); len(results.Hits) > 0 && next < results.Total {
		query.Set("from", strconv.Itoa(next))
		list.AppendChild(row(v.root+"/search?"+query.Encode(), v.say(reason.ShareMore)))
	}
	v.send(http.StatusOK, words, back, title, v.searchForm(v.root, words, everywhere), hint(summary), list)
	return nil
}

func (g *guests) hitRow(hit search.Hit, site string) *html.Node {
	units, done := utf16.Encode([]rune(hit.Snippet)), 0
	piece := func(from, to int) string { return string(utf16.Decode(units[from:to])) }
	snippet := tag("span")()
	for _, mark := range hit.Marks {
		if mark[0] >= done && mark[1] <= len(units) {
			snippet.AppendChild(text(piece(done, mark[0])))
			snippet.AppendChild(tag("mark")(text(piece(mark[0], mark[1]))))
			done = mark[1]
		}
	}
	snippet.AppendChild(text(piece(done, len(units))))
	address := weburl.Blank(hit.URL)
	path := g.reader.Path(hit.Site, address, 0)
	if len(hit.Marks) > 0 && done > 0 && !strings.Contains(path, "#page=") {
		path = withTextFragment(path, piece(hit.Marks[0][0], hit.Marks[0][1]), piece(hit.Marks[0][1], len(units)))
	}
	title, within := cmp.Or(hit.Title, address), ""
	if hit.Section != "" && !strings.HasPrefix(title, hit.Section) {
		title, within = hit.Section, title
	}
	return row(path, title, snippet, detail(cmp.Or(site, within)))
}

// withTextFragment has the browser itself scroll to a match and mark it. The word after it tells it from earlier ones.
// A browser that finds neither goes to the section.
func withTextFragment(path, match, after string) string {
	escape := func(words string) string {
		return strings.NewReplacer("+", "%20", "-", "%2D").Replace(url.QueryEscape(words))
	}
	if !strings.Contains(path, "#") {
		path += "#"
	}
	path += ":~:text=" + escape(match)
	if next := strings.Fields(strings.TrimSuffix(after, "…")); len(next) > 1 {
		path += ",-" + escape(next[0])
	}
	return path
}
