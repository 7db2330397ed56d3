// Package stream saves a finite HLS or DASH stream as one ordinary MP4 file. It repackages, and never re-encodes.
package stream

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const (
	smallLines = 720
	// smallBitrate stands for smallLines where a stream doesn't say how large its picture is.
	smallBitrate  = 3_000_000
	manifestBytes = 8 << 20
	mostSegments  = 100_000
)

// A Source is the way to a stream.
type Source struct {
	Fetch   func(context.Context, gate.Request) (*gate.Response, error)
	Referer string
	Best    bool // the largest picture, in place of the best up to 720 lines
}

// A Stream is what a manifest offers, with one quality chosen.
type Stream struct {
	Subtitles []Subtitles
	HasVideo  bool  // as far as the manifest tells
	Size      int64 // an estimate, or 0

	source Source
	// The first may hold picture and sound. If there is a second, the sound is taken from that alone.
	parts []part
}

// Subtitles are in one language. URL names a WebVTT file or a playlist of them, and is "" for any other format.
type Subtitles struct {
	URL, Language, Label string
	Default              bool // shown unless the person says otherwise
}

// A part is one series of segments.
type part struct {
	segments []segment
	duration time.Duration
}

type segment struct {
	piece
	init piece // what describes its tracks, if it doesn't itself
}

// A piece is a file, or some of it.
type piece struct {
	url           string
	start, length int64 // a length of 0 is the whole file
}

// IsNamed reports whether an address, by its ending, or a media type is that of a manifest.
func IsNamed(address, mediaType string) bool {
	extension, mediaType := strings.ToLower(path.Ext(weburl.Path(address))), strings.ToLower(mediaType)
	return extension == ".m3u8" || extension == ".mpd" || strings.Contains(mediaType, "mpegurl") || strings.Contains(mediaType, "dash+xml")
}

// IsManifest goes by a body's first bytes.
func IsManifest(body []byte) bool { return isHLS(body) || isDASH(body) }

func opening(body []byte) []byte {
	return bytes.TrimLeft(body[:min(len(body), 2048)], "\xef\xbb\xbf \t\r\n")
}

func isHLS(body []byte) bool {
	return bytes.HasPrefix(opening(body), []byte("#EXTM3U")) && bytes.Contains(body, []byte("#EXT-X-"))
}

func isDASH(body []byte) bool {
	return bytes.HasPrefix(opening(body), []byte("<")) && bytes.Contains(opening(body), []byte("<MPD"))
}

// Open reads a manifest and those that it names, and fetches no picture or sound.
// A stream that is live, or encrypted in any way, is refused.
func (s Source) Open(ctx context.Context, address string) (*Stream, error) {
	reply, err := s.get(ctx, gate.Request{URL: address, Limit: manifestBytes})
	if err != nil {
		return nil, err
	}
	stream := &Stream{source: s}
	switch {
	case isHLS(reply.Body):
		err = stream.readHLS(ctx, reply)
	case isDASH(reply.Body):
		err = stream.readDASH(reply.URL, reply.Body)
	default:
		err = damaged("it has no list of segments")
	}
	return stream, err
}

func (s Source) get(ctx context.Context, request gate.Request) (*gate.Response, error) {
	request.Referer = s.Referer
	reply, err := s.Fetch(ctx, request)
	if err != nil {
		return nil, err
	}
	if why := gate.StatusReason(reply); why != nil || reply.Status == http.StatusNoContent {
		reply.Close()
		return nil, cmp.Or(why, damaged("a reply is empty"))
	}
	return reply, nil
}

// Fingerprint is equal for streams whose segments have the same names and length, whatever signs their addresses.
func (s *Stream) Fingerprint() string {
	sum := fnv.New64a()
	for _, p := range s.parts {
		for _, listed := range p.segments {
			fmt.Fprintln(sum, path.Base(weburl.Path(listed.url)), listed.start, listed.length)
		}
		fmt.Fprintln(sum, p.duration, s.Size)
	}
	return fmt.Sprintf(`"stream-%x"`, sum.Sum64())
}

func damaged(cause string) *reason.Reason { return reason.StreamDamaged.With("cause", cause) }

// A quality is one of the forms in which a stream is offered.
type quality struct {
	lines, bitrate int
	// everywhere is for H.264, which every browser plays.
	everywhere bool
}

// choose returns the index of the quality to save.
func (s Source) choose(qualities []quality) int {
	fits := func(q quality) bool {
		return s.Best || q.lines <= smallLines && (q.lines > 0 || q.bitrate <= smallBitrate)
	}
	rank := func(q quality) []int {
		rank := []int{0, 0, -q.lines, -q.bitrate}
		if fits(q) {
			rank = []int{0, 1, q.lines, q.bitrate}
		}
		if q.everywhere {
			rank[0] = 1
		}
		return rank
	}
	return slices.Index(qualities, slices.MaxFunc(qualities, func(a, b quality) int { return slices.Compare(rank(a), rank(b)) }))
}
