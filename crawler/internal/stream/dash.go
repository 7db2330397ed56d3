package stream

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"sitekeep/crawler/reason"
)

// A level is any of MPD, Period, AdaptationSet and Representation. Each inherits what it doesn't say from the one above.
type level struct {
	Type        string `xml:"type,attr"`
	Whole       string `xml:"mediaPresentationDuration,attr"`
	Start       string `xml:"start,attr"`
	Duration    string `xml:"duration,attr"`
	ID          string `xml:"id,attr"`
	MimeType    string `xml:"mimeType,attr"`
	Codecs      string `xml:"codecs,attr"`
	Language    string `xml:"lang,attr"`
	Bandwidth   int    `xml:"bandwidth,attr"`
	Width       int    `xml:"width,attr"`
	Height      int    `xml:"height,attr"`
	Label       string
	BaseURL     []string
	Protections []struct{} `xml:"ContentProtection"`

	SegmentTemplate, SegmentList *segmenting

	Periods         []level `xml:"Period"`
	Sets            []level `xml:"AdaptationSet"`
	Representations []level `xml:"Representation"`

	base string
}

func (l level) under(above level) level {
	l.MimeType, l.Codecs, l.Language = cmp.Or(l.MimeType, above.MimeType), cmp.Or(l.Codecs, above.Codecs), cmp.Or(l.Language, above.Language)
	l.Width, l.Height, l.Label = cmp.Or(l.Width, above.Width), cmp.Or(l.Height, above.Height), cmp.Or(l.Label, above.Label)
	l.Protections = slices.Concat(l.Protections, above.Protections)
	l.SegmentTemplate, l.SegmentList = l.SegmentTemplate.under(above.SegmentTemplate), l.SegmentList.under(above.SegmentList)
	if l.base = above.base; len(l.BaseURL) > 0 {
		l.base = resolve(above.base, strings.TrimSpace(l.BaseURL[0]))
	}
	return l
}

func (s *Stream) readDASH(address string, body []byte) error {
	var mpd level
	decoder := xml.NewDecoder(bytes.NewReader(body))
	decoder.CharsetReader = charset.NewReaderLabel
	if err := decoder.Decode(&mpd); err != nil {
		return damaged(err.Error())
	}
	if mpd.Type == "dynamic" {
		return reason.StreamLive.With()
	}
	mpd = mpd.under(level{base: address})
	var video, sound part
	var begins time.Duration
	for i, period := range mpd.Periods {
		ends := parseDuration(mpd.Whole)
		if i+1 < len(mpd.Periods) {
			ends = parseDuration(mpd.Periods[i+1].Start)
		}
		length := cmp.Or(parseDuration(period.Duration), ends-begins)
		if err := s.addPeriod(period.under(mpd), length, &video, &sound); err != nil {
			return err
		}
		begins += length
	}
	s.HasVideo = len(video.segments) > 0
	if s.parts = slices.DeleteFunc([]part{video, sound}, func(p part) bool { return len(p.segments) == 0 }); len(s.parts) == 0 {
		return damaged("it lists no segments")
	}
	return nil
}

func (s *Stream) addPeriod(period level, length time.Duration, video, sound *part) error {
	offers := map[string][]level{}
	for _, set := range period.Sets {
		for _, offer := range set.Representations {
			offer = offer.under(set.under(period))
			family, _, _ := strings.Cut(offer.MimeType, "/")
			if family == "audio" && len(offers[family]) > 0 && offer.Language != offers[family][0].Language {
				continue
			}
			offers[family] = append(offers[family], offer)
		}
	}
	for _, text := range slices.Concat(offers["text"], offers["application"]) {
		subtitles := Subtitles{Language: text.Language, Label: cmp.Or(text.Label, text.Language)}
		if text.MimeType == "text/vtt" && text.SegmentTemplate == nil && text.SegmentList == nil {
			subtitles.URL = text.base
		}
		s.Subtitles = append(s.Subtitles, subtitles)
	}
	for family, into := range map[string]*part{"video": video, "audio": sound} {
		if len(offers[family]) == 0 {
			continue
		}
		chosen, err := s.source.chooseOffer(offers[family])
		if err != nil {
			return err
		}
		segments := chosen.segments(length)
		if len(segments) == 0 || len(into.segments)+len(segments) > mostSegments {
			return damaged("it lists no segments, or too many")
		}
		into.segments, into.duration = append(into.segments, segments...), into.duration+length
		s.Size += int64(length.Seconds() * float64(chosen.Bandwidth) / 8)
	}
	return nil
}

func (s Source) chooseOffer(offers []level) (level, error) {
	if slices.ContainsFunc(offers, func(offer level) bool { return len(offer.Protections) > 0 }) {
		return level{}, reason.StreamProtected.With()
	}
	format := offers[0].MimeType
	if offers = slices.DeleteFunc(offers, func(offer level) bool { return strings.HasSuffix(offer.MimeType, "webm") }); len(offers) == 0 {
		return level{}, reason.StreamFormat.With("format", format)
	}
	qualities := make([]quality, len(offers))
	for i, offer := range offers {
		qualities[i] = quality{min(offer.Width, offer.Height), offer.Bandwidth, strings.HasPrefix(offer.Codecs, "avc") || strings.HasPrefix(offer.Codecs, "mp4a")}
	}
	return offers[s.choose(qualities)], nil
}

// parseDuration reads one of ISO 8601, such as "PT1H2M3.5S". It is 0 for anything else.
func parseDuration(text string) time.Duration {
	date, clock, _ := strings.Cut(strings.TrimPrefix(text, "P"), "T")
	days, _ := strconv.Atoi(strings.TrimSuffix(date[strings.LastIndexAny(date, "YM")+1:], "D"))
	rest, _ := time.ParseDuration(strings.ToLower(clock))
	return time.Duration(days)*24*time.Hour + rest
}
