package export

import "strings"

// words are what Sitekeep's own pages say.
type words struct {
	language   string
	allPages   string
	searchCopy string
	search     string
	startPage  string
	files      string
	contents   string
	others     string
	summary    string // of the address, the date and the number of pages
	partial    string
	textOnly   string
}

func wordsIn(language string) words {
	if strings.HasPrefix(strings.ToLower(language), "zh") {
		return words{
			language: "zh-CN", allPages: "全部已保存页面", searchCopy: "搜索此副本", search: "搜索", startPage: "首页", files: "文件",
			contents: "目录", others: "列表和其他页面",
			summary:  "%s 的副本，由 Sitekeep 于 %s 保存。页面数：%d。",
			partial:  "此副本不完整：网站的部分页面未保存。指向这些页面的链接需要联网。",
			textOnly: "此处仅显示文字。请用浏览器打开此文件，查看完整的网站。",
		}
	}
	return words{
		language: "en", allPages: "All saved pages", searchCopy: "Search this copy", search: "Search", startPage: "Start page",
		files: "Files", contents: "Contents", others: "Lists and other pages",
		summary:  "A copy of %s, saved with Sitekeep on %s. Pages: %d.",
		partial:  "This copy is partial: some of the site's pages were not saved. Links to them need the internet.",
		textOnly: "Only text is shown here. Open this file in a browser to see the whole site.",
	}
}
