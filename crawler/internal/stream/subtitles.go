package stream

import (
	"context"
	"fmt"
	"html"
	"regexp"
	"strings"
	"sync"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/markup"
)

// A Cue is one subtitle.
type Cue struct {
	Start, End time.Duration
	settings   string
	text       string
}

var (
	cueTiming = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*((?:\d+:)?\d+:\d+[.,]\d+)\s*-->\s*((?:\d+:)?\d+:\d+[.,]\d+)(.*)`)
	})
	cueTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^>]*>`) })
)

// Words is a cue's text without its styling.
func (c Cue) Words() string {
	return strings.Join(strings.Fields(html.UnescapeString(cueTag().ReplaceAllString(c.text, ""))), " ")
}

// Cues reads WebVTT or SubRip subtitles, or an HLS playlist of them.
func (s Source) Cues(ctx context.Context, address string) ([]Cue, error) {
	reply, err := s.get(ctx, gate.Request{URL: address, Limit: manifestBytes})
	if err != nil {
		return nil, err
	}
	if !isHLS(reply.Body) {
		return parseCues(reply), nil
	}
	list := &Stream{source: s}
	if err := list.fetchPlaylist(ctx, address); err != nil {
		return nil, err
	}
	var cues []Cue
	// A cue that spans two segments is in both.
	seen := map[Cue]bool{}
	for _, next := range list.parts[0].segments {
		if reply, err = s.get(ctx, gate.Request{URL: next.url, Limit: manifestBytes}); err != nil {
			return nil, err
		}
		for _, cue := range parseCues(reply) {
			if !seen[cue] {
				seen[cue], cues = true, append(cues, cue)
			}
		}
	}
	return cues, nil
}

func parseCues(reply *gate.Response) (cues []Cue) {
	text, _ := markup.Decode(reply.Body, "text/plain", reply.URL)
	inCue := false
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		if timing := cueTiming().FindStringSubmatch(line); timing != nil {
			cues, inCue = append(cues, Cue{Start: parseMoment(timing[1]), End: parseMoment(timing[2]), settings: timing[3]}), true
		} else if inCue = inCue && line != ""; inCue {
			cues[len(cues)-1].text += line + "\n"
		}
	}
	return cues
}

func parseMoment(text string) time.Duration {
	parts := strings.Split("0:"+strings.Replace(text, ",", ".", 1), ":")
	parts = parts[len(parts)-3:]
	moment, _ := time.ParseDuration(parts[0] + "h" + parts[1] + "m" + parts[2] + "s") // the pattern has passed it
	return moment
}

// WebVTT writes cues in the one format that browsers show.
func WebVTT(cues []Cue) []byte {
	moment := func(d time.Duration) string {
		return fmt.Sprintf("%02d:%02d:%02d.%03d", d/time.Hour, d/time.Minute%60, d/time.Second%60, d/time.Millisecond%1000)
	}
	text := []byte("WEBVTT\n")
	for _, cue := range cues {
		text = fmt.Appendf(text, "\n%s --> %s%s\n%s", moment(cue.Start), moment(cue.End), cue.settings, cue.text)
	}
	return text
}
