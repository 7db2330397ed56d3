package stream

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bluenviron/gohlslib/v2/pkg/playlist"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

func (s *Stream) readHLS(ctx context.Context, reply *gate.Response) error {
	list, err := parsePlaylist(reply.Body)
	if err != nil {
		return err
	}
	offer, isOffer := list.(*playlist.Multivariant)
	if !isOffer {
		return s.addPlaylist(reply.URL, list)
	}
	variants := offer.Variants
	if s.HasVideo = slices.ContainsFunc(variants, showsVideo); s.HasVideo {
		variants = slices.DeleteFunc(variants, func(v *playlist.MultivariantVariant) bool { return !showsVideo(v) })
	}
	qualities := make([]quality, len(variants))
	for i, v := range variants {
		var width, height int
		_, _ = fmt.Sscanf(v.Resolution, "%dx%d", &width, &height) // it may be absent
		qualities[i] = quality{min(width, height), v.Bandwidth, len(v.Codecs) == 0 || strings.Contains(strings.Join(v.Codecs, " "), "avc")}
	}
	chosen := variants[s.source.choose(qualities)]
	lists := []string{chosen.URI}
	for _, r := range offer.Renditions {
		switch {
		case r.URI == nil:
		case r.Type == playlist.MultivariantRenditionTypeAudio && r.GroupID == chosen.Audio && *r.URI != chosen.URI && (len(lists) == 1 || r.Default):
			lists = []string{chosen.URI, *r.URI}
		case r.Type == playlist.MultivariantRenditionTypeSubtitles && r.GroupID == cmp.Or(chosen.Subtitles, r.GroupID):
			s.Subtitles = append(s.Subtitles, Subtitles{resolve(reply.URL, *r.URI), r.Language, r.Name, r.Default})
		}
	}
	for _, address := range lists {
		if err := s.fetchPlaylist(ctx, resolve(reply.URL, address)); err != nil {
			return err
		}
	}
	s.Size = int64(s.parts[0].duration.Seconds() * float64(*cmp.Or(chosen.AverageBandwidth, &chosen.Bandwidth)) / 8)
	return nil
}

func showsVideo(v *playlist.MultivariantVariant) bool {
	return v.Resolution != "" || slices.ContainsFunc(v.Codecs, func(codec string) bool {
		return slices.Contains([]string{"avc", "hvc", "hev", "av0", "vp0"}, codec[:min(len(codec), 3)])
	})
}

// resolve gives "" for an address that is none, which the gate then refuses.
func resolve(base, reference string) string {
	address, _ := weburl.Resolve(base, reference)
	return address
}

func parsePlaylist(body []byte) (playlist.Playlist, error) {
	var tidy bytes.Buffer
	for line := range bytes.Lines(bytes.TrimPrefix(body, []byte("\xef\xbb\xbf"))) {
		line = bytes.TrimSpace(line)
		isKey := bytes.HasPrefix(line, []byte("#EXT-X-KEY:")) || bytes.HasPrefix(line, []byte("#EXT-X-SESSION-KEY:"))
		if isKey && !bytes.Contains(line, []byte("METHOD=NONE")) {
			return nil, reason.StreamProtected.With()
		}
		// Players do without the comma that the library insists on.
		if tidy.Write(line); bytes.HasPrefix(line, []byte("#EXTINF:")) && !bytes.Contains(line, []byte(",")) {
			tidy.WriteByte(',')
		}
		if len(line) > 0 {
			tidy.WriteByte('\n')
		}
	}
	list, err := playlist.Unmarshal(tidy.Bytes())
	if err != nil {
		return nil, damaged(err.Error())
	}
	return list, nil
}

func (s *Stream) fetchPlaylist(ctx context.Context, address string) error {
	reply, err := s.source.get(ctx, gate.Request{URL: address, Limit: manifestBytes})
	if err != nil {
		return err
	}
	list, err := parsePlaylist(reply.Body)
	if err != nil {
		return err
	}
	return s.addPlaylist(reply.URL, list)
}

func (s *Stream) addPlaylist(address string, list playlist.Playlist) error {
	media, isMedia := list.(*playlist.Media)
	switch {
	case !isMedia || len(media.Segments) == 0 || len(media.Segments) > mostSegments:
		return damaged("it lists no segments, or too many")
	case !media.Endlist && (media.PlaylistType == nil || *media.PlaylistType != playlist.MediaPlaylistTypeVOD):
		return reason.StreamLive.With()
	}
	var p part
	var init, last piece
	if m := media.Map; m != nil {
		init = pieceOf(resolve(address, m.URI), m.ByteRangeStart, m.ByteRangeLength, piece{})
	}
	for _, listed := range media.Segments {
		if !listed.Gap {
			last = pieceOf(resolve(address, listed.URI), listed.ByteRangeStart, listed.ByteRangeLength, last)
			p.segments, p.duration = append(p.segments, segment{last, init}), p.duration+listed.Duration
		}
	}
	s.parts = append(s.parts, p)
	return nil
}

// pieceOf reads a byte range, which without a start follows on from the one before.
func pieceOf(address string, start, length *uint64, before piece) piece {
	const farthest = 1 << 50
	p := piece{url: address}
	if length != nil {
		p.start, p.length = before.start+before.length, int64(min(*length, farthest))
	}
	if start != nil {
		p.start = int64(min(*start, farthest))
	}
	return p
}
