package resources

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/stream"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
)

// passage is how much speech goes under one moment: enough to hold a phrase, and little enough to find it by ear.
const passage = 10 * time.Second

// transcribe writes each of a player's subtitles below it, folded. Every passage is a section whose id
// is its moment, as in "t=12", so that a search hit names it and the reader can seek there.
func (p *players) transcribe(ctx context.Context, player *html.Node, number int) error {
	var transcripts []*html.Node
	for _, track := range childrenNamed(player, "track") {
		if kind := attribute(track, "kind"); kind != "" && kind != "subtitles" && kind != "captions" || p.config.LeaveOut(scope.Media) {
			continue
		}
		cues, err := p.source(p.document.Base.Address()).Cues(ctx, attribute(track, "src"))
		if IsHalt(err) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		if len(cues) > 0 {
			transcripts = append(transcripts, p.transcript(track, cues, number))
		}
	}
	for _, transcript := range slices.Backward(transcripts) {
		insertBelow(player, transcript)
	}
	return nil
}

func (p *players) transcript(track *html.Node, cues []stream.Cue, player int) *html.Node {
	language, suffix := attribute(track, "srclang"), ""
	if p.transcripts++; p.transcripts > 1 {
		suffix = "&track=" + strconv.Itoa(p.transcripts)
	}
	title := reason.Transcript.With().Text(p.language)
	if label := cmp.Or(attribute(track, "label"), language); label != "" {
		title += " (" + label + ")"
	}
	details := markup.Element("details", "data-sitekeep-transcript", strconv.Itoa(player))
	setAttribute(details, "lang", language)
	details.AppendChild(withText(markup.Element("summary"), title))
	for len(cues) > 0 {
		start, words := cues[0].Start, []string(nil)
		for ; len(cues) > 0 && cues[0].Start < start+passage; cues = cues[1:] {
			words = append(words, cues[0].Words())
		}
		id := "t=" + strconv.Itoa(int(start.Seconds())) + suffix
		heading := markup.Element("h6", "id", id)
		heading.AppendChild(withText(markup.Element("a", "href", "#"+id), fmt.Sprintf("%d:%02d", start/time.Minute, start/time.Second%60)))
		details.AppendChild(heading)
		details.AppendChild(withText(markup.Element("p"), strings.Join(words, " ")))
	}
	return details
}
