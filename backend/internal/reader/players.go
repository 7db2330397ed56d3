package reader

import (
	"slices"
	"strconv"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/markup"
)

// transcriptMark holds the number of a transcript's player, among those of its page.
const transcriptMark = "data-sitekeep-transcript"

// restorePlayers gives each transcript in a reading view its player, which the main content lacks.
func restorePlayers(article *html.Node, stored []byte) {
	var players []*html.Node
	var restored []int
	for _, node := range slices.Collect(article.Descendants()) {
		at := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == transcriptMark })
		if at < 0 {
			continue
		}
		if players == nil {
			players = playersIn(stored)
		}
		number, err := strconv.Atoi(node.Attr[at].Val)
		if err != nil || number < 0 || number >= len(players) {
			continue
		}
		if player := players[number]; !slices.Contains(restored, number) {
			player.Attr = slices.DeleteFunc(player.Attr, func(a html.Attribute) bool { return a.Key == "style" })
			player.Parent.RemoveChild(player)
			node.Parent.InsertBefore(player, node)
			restored = append(restored, number)
		}
		node.Attr[at].Val = strconv.Itoa(slices.Index(restored, number))
	}
}

func playersIn(stored []byte) []*html.Node {
	players := []*html.Node{}
	if document, err := markup.Parse(stored, bind.PageType); err == nil {
		for node := range document.Root.Descendants() {
			if node.Type == html.ElementNode && (node.Data == "video" || node.Data == "audio") {
				players = append(players, node)
			}
		}
	}
	return players
}
