package stream

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// segmenting is a SegmentTemplate or a SegmentList.
type segmenting struct {
	Media       string `xml:"media,attr"`
	Init        string `xml:"initialization,attr"`
	StartNumber *int64 `xml:"startNumber,attr"`
	Timescale   int64  `xml:"timescale,attr"`
	Duration    int64  `xml:"duration,attr"`
	Offset      int64  `xml:"presentationTimeOffset,attr"`
	Timeline    []struct {
		Time     *int64 `xml:"t,attr"`
		Duration int64  `xml:"d,attr"`
		Repeats  int64  `xml:"r,attr"`
	} `xml:"SegmentTimeline>S"`

	Initialization *struct {
		URL   string `xml:"sourceURL,attr"`
		Range string `xml:"range,attr"`
	}
	URLs []struct {
		URL   string `xml:"media,attr"`
		Range string `xml:"mediaRange,attr"`
	} `xml:"SegmentURL"`
}

func (s *segmenting) under(above *segmenting) *segmenting {
	if s == nil || above == nil {
		return cmp.Or(s, above)
	}
	merged := *s
	merged.Media, merged.Init, merged.StartNumber = cmp.Or(s.Media, above.Media), cmp.Or(s.Init, above.Init), cmp.Or(s.StartNumber, above.StartNumber)
	merged.Timescale, merged.Duration = cmp.Or(s.Timescale, above.Timescale), cmp.Or(s.Duration, above.Duration)
	merged.Offset, merged.Initialization = cmp.Or(s.Offset, above.Offset), cmp.Or(s.Initialization, above.Initialization)
	if len(s.Timeline) == 0 {
		merged.Timeline = above.Timeline
	}
	return &merged
}

// segments lists a representation's. With neither template nor list it is one file.
func (l level) segments(length time.Duration) (segments []segment) {
	how := cmp.Or(l.SegmentList, l.SegmentTemplate)
	if how == nil {
		return []segment{{piece: piece{url: l.base}}}
	}
	var init piece
	if how.Initialization != nil {
		init = l.pieceAt(how.Initialization.URL, how.Initialization.Range)
	} else if how.Init != "" {
		init = l.pieceAt(l.expand(how.Init, 0, 0), "")
	}
	for _, listed := range how.URLs {
		segments = append(segments, segment{l.pieceAt(listed.URL, listed.Range), init})
	}
	if how.Media == "" {
		return segments
	}
	first := *cmp.Or(how.StartNumber, new(int64(1)))
	for i, at := range how.times(length) {
		segments = append(segments, segment{l.pieceAt(l.expand(how.Media, first+int64(i), at), ""), init})
	}
	return segments
}

// times lists when each segment begins, in the template's own scale. It stops one past mostSegments.
func (s *segmenting) times(length time.Duration) (times []int64) {
	// A length is rounded when it is written, and the excess is no segment.
	const slack = 50 * time.Millisecond
	at, end := s.Offset, s.Offset+int64(math.Ceil((length-slack).Seconds()*float64(max(s.Timescale, 1))))
	add := func(duration, until int64) {
		for ; at < until && duration > 0 && len(times) <= mostSegments; at += duration {
			times = append(times, at)
		}
	}
	if len(s.Timeline) == 0 {
		add(s.Duration, end)
	}
	for i, run := range s.Timeline {
		at = *cmp.Or(run.Time, &at)
		switch {
		case run.Repeats >= 0:
			add(run.Duration, at+run.Duration*(run.Repeats+1))
		case i+1 < len(s.Timeline) && s.Timeline[i+1].Time != nil:
			add(run.Duration, *s.Timeline[i+1].Time)
		default:
			add(run.Duration, end)
		}
	}
	return times
}

// expand fills in a template such as "$RepresentationID$-$Number%05d$.m4s".
func (l level) expand(template string, number, at int64) string {
	const widest = 32
	parts := strings.Split(template, "$")
	for i := 1; i < len(parts); i += 2 {
		name, format, _ := strings.Cut(parts[i], "%")
		width, _ := strconv.Atoi(strings.TrimSuffix(format, "d"))
		switch value, isNumber := map[string]int64{"Number": number, "Time": at, "Bandwidth": int64(l.Bandwidth)}[name]; {
		case isNumber:
			parts[i] = fmt.Sprintf("%0*d", min(max(width, 0), widest), value)
		case name == "RepresentationID":
			parts[i] = l.ID
		case name == "":
			parts[i] = "$"
		}
	}
	return strings.Join(parts, "")
}

func (l level) pieceAt(reference, byteRange string) piece {
	p := piece{url: resolve(l.base, reference)}
	var first, last int64
	if n, _ := fmt.Sscanf(byteRange, "%d-%d", &first, &last); n == 2 && 0 <= first && first <= last {
		p.start, p.length = first, last-first+1
	}
	return p
}
