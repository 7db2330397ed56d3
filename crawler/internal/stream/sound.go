package stream

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/mpeg1audio"
	"github.com/bluenviron/mediacommon/v2/pkg/codecs/mpeg4audio"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/mp4/codecs"
)

// A soundReader takes AAC or MP3 frames.
type soundReader struct {
	track
	into *spool
	due  int64 // on the transport clock, when the next frame should come
}

func (r *soundReader) beginAAC(config mpeg4audio.AudioSpecificConfig) {
	r.codec, r.scale = &codecs.MPEG4Audio{Config: config}, uint32(max(config.SampleRate, 1))
}

// add takes frames that follow one another from a time on the transport clock.
func (r *soundReader) add(at int64, frames [][]byte) (err error) {
	for i, frame := range frames {
		next := sample{size: uint32(len(frame)), duration: mpeg4audio.SamplesPerAccessUnit}
		if mp3, isMP3 := r.codec.(*codecs.MPEG1Audio); isMP3 {
			var header mpeg1audio.FrameHeader
			if err := header.Unmarshal(frame); err != nil {
				return damaged(err.Error())
			}
			if mp3.SampleRate, mp3.ChannelCount = header.SampleRate, 2; header.ChannelMode == mpeg1audio.ChannelModeMono {
				mp3.ChannelCount = 1
			}
			r.scale, next.duration = uint32(header.SampleRate), uint32(header.SampleCount())
		}
		inScale := func(ticks int64) int64 { return ticks * int64(r.scale) / transportScale }
		if len(r.samples) == 0 {
			r.begins = inScale(at)
		} else if silence := inScale(ticksBetween(r.due, at)); i == 0 && silence > int64(next.duration) {
			r.lastFor(silence + int64(next.duration)) // so that sound and picture stay together
		}
		if next.offset, err = r.into.add(bytes.NewReader(frame)); err != nil {
			return err
		}
		r.samples, r.due = append(r.samples, next), at+int64(i+1)*int64(next.duration)*transportScale/int64(r.scale)
	}
	return nil
}

// readPacked reads segments that are bare sound, each behind an ID3 tag that gives its time.
func readPacked(into *spool, next func() (body, error)) ([]*track, error) {
	r := &soundReader{into: into}
	for {
		b, err := next()
		if errors.Is(err, io.EOF) {
			return []*track{&r.track}, nil
		}
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(io.LimitReader(b, 4*joinedBytes))
		if err != nil {
			return nil, err
		}
		content, at := withoutTags(content, r.due)
		frames, err := r.framesOf(content)
		if err == nil {
			err = r.add(at, frames)
		}
		if err != nil {
			return nil, err
		}
	}
}

func withoutTags(content []byte, at int64) ([]byte, int64) {
	const header = 10
	for len(content) >= header && bytes.HasPrefix(content, []byte("ID3")) {
		size := min(header+int(content[6])<<21+int(content[7])<<14+int(content[8])<<7+int(content[9]), len(content))
		if _, stamp, found := bytes.Cut(content[:size], []byte("transportStreamTimestamp\x00")); found && len(stamp) >= 8 {
			at = int64(binary.BigEndian.Uint64(stamp) & (1<<33 - 1))
		}
		content = content[size:]
	}
	return content, at
}

func (r *soundReader) framesOf(content []byte) (frames [][]byte, _ error) {
	var adts mpeg4audio.ADTSPackets
	if _, isMP3 := r.codec.(*codecs.MPEG1Audio); !isMP3 && adts.Unmarshal(content) == nil {
		if first := adts[0]; r.codec == nil {
			r.beginAAC(mpeg4audio.AudioSpecificConfig{Type: first.Type, SampleRate: first.SampleRate, ChannelConfig: first.ChannelConfig})
		}
		for _, packet := range adts {
			frames = append(frames, packet.AU)
		}
		return frames, nil
	}
	if r.codec == nil {
		r.codec = &codecs.MPEG1Audio{}
	}
	for len(content) > 0 || len(frames) == 0 {
		var header mpeg1audio.FrameHeader
		if header.Unmarshal(content) != nil || header.FrameLen() <= 0 || header.FrameLen() > len(content) {
			return nil, damaged("a segment is in no known packaging")
		}
		frames, content = append(frames, content[:header.FrameLen()]), content[header.FrameLen():]
	}
	return frames, nil
}
