package resources

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/stream"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
)

// streamMark is on a player that a script fed from an address whose name doesn't give it away, and says which in turn it was.
const streamMark = "data-sitekeep-stream"

// players is one document's video and audio elements, while they are made plain.
type players struct {
	*Collector
	document *Document
	language string
	warnings []*reason.Reason
	notices  []func()
	// transcripts counts those written so far.
	transcripts int
}

// MendPlayers gives each player that streams its manifest as a plain source, which Collect saves as one file, and
// the stream's subtitles. Subtitles are also written out below it, to be read and searched. A stream that
// can't be saved leaves its poster and a link that says why. The document is stripped. Its error is a Halt or ctx's.
func (c *Collector) MendPlayers(ctx context.Context, d *Document, rendered *Rendered) ([]*reason.Reason, error) {
	var all []*html.Node
	for node := range d.Root.Descendants() {
		if node.Type == html.ElementNode && (node.Data == "video" || node.Data == "audio") {
			all = append(all, node)
		}
	}
	if len(all) == 0 {
		return nil, nil
	}
	p := players{Collector: c, document: d, language: attribute(d.Body().Parent, "lang")}
	manifests := p.manifestsOf(all, rendered)
	for i, player := range all {
		err := p.playStream(ctx, player, manifests[player])
		if err == nil {
			err = p.transcribe(ctx, player, i)
		}
		if err != nil {
			return nil, err
		}
	}
	d.StripAgain()
	for _, add := range p.notices {
		add() // now, so that the crawl doesn't follow its link
	}
	return p.warnings, nil
}

// manifestsOf finds each player's: in its markup, or else by the order in which scripts asked for them.
func (p *players) manifestsOf(all []*html.Node, rendered *Rendered) map[*html.Node]string {
	manifests := map[*html.Node]string{}
	var unnamed []*html.Node
	for _, player := range all {
		named, plain := p.takeSources(player)
		switch {
		case plain:
		case named != "":
			manifests[player] = named
		default:
			unnamed = append(unnamed, player)
		}
	}
	turn := func(player *html.Node) int {
		if n, err := strconv.Atoi(attribute(player, streamMark)); err == nil {
			return n
		}
		return math.MaxInt
	}
	slices.SortStableFunc(unnamed, func(a, b *html.Node) int { return cmp.Compare(turn(a), turn(b)) })
	for _, player := range unnamed {
		if manifests[player] = rendered.takeManifest(); manifests[player] == "" && turn(player) != math.MaxInt {
			p.warnings = append(p.warnings, reason.CaptureStream.With())
		}
	}
	return manifests
}

// takeSources removes the sources that are manifests, and returns the first. plain says that a file is offered too.
func (p *players) takeSources(player *html.Node) (manifest string, plain bool) {
	for _, source := range append([]*html.Node{player}, childrenNamed(player, "source")...) {
		address := attribute(source, "src")
		switch {
		case !strings.HasPrefix(address, "http") && !strings.HasPrefix(address, "data:"):
		case !stream.IsNamed(address, attribute(source, "type")):
			plain = true
		case source == player:
			manifest = address
			setAttribute(player, "src", "")
		default:
			manifest = cmp.Or(manifest, address)
			player.RemoveChild(source)
		}
	}
	for _, a := range player.Attr {
		if address, err := p.document.Base.Resolve(a.Val); strings.HasPrefix(a.Key, "data-") && err == nil && stream.IsNamed(address, "") {
			manifest = cmp.Or(manifest, address)
		}
	}
	return manifest, plain
}

func (p *players) playStream(ctx context.Context, player *html.Node, manifest string) error {
	if manifest == "" {
		return nil
	}
	for _, source := range childrenNamed(player, "source") {
		player.RemoveChild(source)
	}
	setAttribute(player, "src", manifest)
	if p.config.LeaveOut(scope.Media) {
		return nil
	}
	found, err := p.source(p.document.Base.Address()).Open(ctx, manifest)
	switch {
	case IsHalt(err) || ctx.Err() != nil:
		return cmp.Or(ctx.Err(), err)
	case reason.StreamLive.Is(err), reason.StreamProtected.Is(err):
		setAttribute(player, "src", "")
		p.warnings = append(p.warnings, reason.Of(err))
		p.notices = append(p.notices, func() { p.explain(player, reason.Of(err)) })
		return nil
	case err != nil:
		return nil // Collect meets it again, and lists it
	}
	for _, subtitles := range found.Subtitles {
		if subtitles.URL == "" {
			p.warnings = append(p.warnings, reason.SubtitlesFormat.With("label", subtitles.Label))
			continue
		}
		track := markup.Element("track", "kind", "subtitles", "src", subtitles.URL, "srclang", subtitles.Language, "label", subtitles.Label)
		if subtitles.Default {
			setAttribute(track, "default", "default")
		}
		player.AppendChild(track)
	}
	return nil
}

// explain links to the page on its site. The parameter keeps the link from leading back to the copy.
func (p *players) explain(player *html.Node, why *reason.Reason) {
	address, _, _ := strings.Cut(p.document.Base.Address(), "#")
	joiner := "?"
	if strings.Contains(address, "?") {
		joiner = "&"
	}
	link := withText(markup.Element("a", "href", address+joiner+"sitekeep=online"), why.Text(p.language)+" "+reason.WatchOnline.With().Text(p.language))
	notice := markup.Element("p")
	notice.AppendChild(link)
	insertBelow(player, notice)
}

// insertBelow puts a node after a player and the boxes that frame it.
func insertBelow(player, node *html.Node) {
	for parent := player.Parent; parent.Data != "body" && parent.Parent != nil; parent = parent.Parent {
		names := strings.ToLower(attribute(parent, "class") + attribute(parent, "id"))
		frames := slices.ContainsFunc([]string{"player", "video", "plyr", "ratio", "embed"}, func(word string) bool { return strings.Contains(names, word) })
		if !frames && parent.Data != "p" && parent.Data != "video-js" {
			break
		}
		player = parent
	}
	player.Parent.InsertBefore(node, player.NextSibling)
}

func childrenNamed(parent *html.Node, name string) []*html.Node {
	return slices.DeleteFunc(slices.Collect(parent.ChildNodes()), func(child *html.Node) bool { return child.Type != html.ElementNode || child.Data != name })
}

func withText(parent *html.Node, text string) *html.Node {
	parent.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	return parent
}

// setAttribute removes one that is given no value.
func setAttribute(node *html.Node, key, value string) {
	if node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key }); value != "" {
		node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
	}
}
