package stream

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/asticode/go-astits"
	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h265"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/mp4/codecs"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/mpegts"
	tscodecs "github.com/bluenviron/mediacommon/v2/pkg/formats/mpegts/codecs"

	"sitekeep/crawler/reason"
)

const (
	syncByte       = 0x47
	hasAdaptation  = 0x20
	packetSize     = 188
	transportScale = 90_000
)

// readTransport reads MPEG-TS segments: the first picture and the first sound that they hold.
func readTransport(into *spool, next func() (body, error)) ([]*track, error) {
	source := &packets{next: next}
	reader := &mpegts.Reader{R: source}
	if err := reader.Initialize(); err != nil {
		return nil, cmp.Or(source.failure, error(damaged(err.Error())))
	}
	var fault error
	reader.OnDecodeError(func(err error) { fault = damaged(err.Error()) })
	video, sound := &pictureReader{track: track{scale: transportScale}, into: into}, &soundReader{into: into}
	var tracks []*track
	for _, t := range reader.Tracks() {
		switch codec := t.Codec.(type) {
		case *tscodecs.H264:
			if video.codec == nil {
				video.codec, tracks = &codecs.H264{}, append(tracks, &video.track)
				reader.OnDataH264(t, video.add)
			}
		case *tscodecs.H265:
			if video.codec == nil {
				video.codec, tracks = &codecs.H265{}, append(tracks, &video.track)
				reader.OnDataH265(t, video.add)
			}
		case *tscodecs.MPEG4Audio:
			if sound.codec == nil {
				sound.beginAAC(codec.Config)
				tracks = append(tracks, &sound.track)
				reader.OnDataMPEG4Audio(t, sound.add)
			}
		case *tscodecs.AC3, *tscodecs.EAC3, *tscodecs.Opus:
			source.hasSound = true
		case *tscodecs.MPEG1Audio:
			if sound.codec == nil {
				sound.codec, tracks = &codecs.MPEG1Audio{}, append(tracks, &sound.track)
				reader.OnDataMPEG1Audio(t, sound.add)
			}
		}
	}
	for fault == nil {
		err := reader.Read()
		if source.failure != nil || errors.Is(err, astits.ErrNoMorePackets) || errors.Is(err, io.EOF) {
			// The library passes over a track that it doesn't know, which must not pass for a whole stream.
			if source.hasPicture && video.codec == nil || source.hasSound && sound.codec == nil {
				fault = reason.StreamFormat.With("format", "MPEG-TS")
			}
			return tracks, cmp.Or(source.failure, fault)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, fault
}

// packets joins segments into one transport stream. Each may number its packets afresh, which a reader would take
// for a loss, so they are numbered on. Within a segment, a gap is a loss.
type packets struct {
	next    func() (body, error)
	segment *bufio.Reader
	packet  [packetSize]byte
	unread  []byte
	failure error

	hasPicture, hasSound bool

	last, written map[uint16]byte // by stream, the counter of the latest packet: in this segment, and as passed on
}

func (p *packets) Read(buffer []byte) (int, error) {
	for len(p.unread) == 0 {
		if err := p.advance(); err != nil {
			if !errors.Is(err, io.EOF) {
				p.failure = err
			}
			return 0, io.EOF
		}
	}
	n := copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

func (p *packets) advance() error {
	if p.segment == nil {
		b, err := p.next()
		if err != nil {
			return err
		}
		if b.Size() == 0 {
			return damaged("a segment is empty")
		}
		if p.written == nil {
			p.written = map[uint16]byte{}
		}
		p.segment, p.last = bufio.NewReader(io.MultiReader(bytes.NewReader(b.init), b)), map[uint16]byte{}
	}
	switch _, err := io.ReadFull(p.segment, p.packet[:]); {
	case errors.Is(err, io.EOF):
		p.segment = nil
		return nil
	case err != nil || p.packet[0] != syncByte:
		return damaged("a segment is cut short, or is no transport stream")
	}
	const padding, hasPayload, clockJumps = 0x1FFF, 0x10, 0x80
	id, counter := uint16(p.packet[1]&0x1F)<<8|uint16(p.packet[2]), p.packet[3]&0x0F
	if id == padding || p.packet[3]&hasPayload == 0 {
		return nil
	}
	mayJump := p.packet[3]&hasAdaptation != 0 && p.packet[4] > 0 && p.packet[5]&clockJumps != 0
	startsUnit := p.packet[1]&0x40 != 0
	if before, known := p.last[id]; known && counter != (before+1)&0x0F && !mayJump && !startsUnit {
		return damaged("a segment lacks some of its packets")
	}
	if startsUnit {
		p.noteUnit()
	}
	if mayJump {
		p.packet[5] &^= clockJumps
	}
	p.last[id], p.written[id] = counter, (p.written[id]+1)&0x0F
	p.packet[3], p.unread = p.packet[3]&0xF0|p.written[id], p.packet[:]
	return nil
}

// noteUnit reads what a packet's unit says that it is.
func (p *packets) noteUnit() {
	payload := p.packet[4:]
	if p.packet[3]&hasAdaptation != 0 {
		payload = payload[min(1+int(payload[0]), len(payload)):]
	}
	if len(payload) > 3 && bytes.HasPrefix(payload, []byte{0, 0, 1}) {
		p.hasSound, p.hasPicture = p.hasSound || payload[3]&0xE0 == 0xC0, p.hasPicture || payload[3]&0xF0 == 0xE0
	}
}

// A pictureReader takes H.264 or H.265 frames from the first that needs no other.
type pictureReader struct {
	track
	into    *spool
	decoded int64 // when the latest frame was
}

func (r *pictureReader) add(shown, decoded int64, units [][]byte) error {
	standsAlone := r.noteParameters(units)
	if len(r.samples) == 0 {
		if r.begins = shown; !standsAlone {
			return nil
		}
	}
	payload, err := h264.AVCC(units).Marshal()
	if err != nil {
		return damaged(err.Error())
	}
	r.lastFor(ticksBetween(r.decoded, decoded))
	r.decoded = decoded
	//nolint:gosec // a frame, and its delay, are small
	next := sample{size: uint32(len(payload)), duration: transportScale / 25, delay: int32(ticksBetween(decoded, shown)), needsOthers: !standsAlone}
	if len(r.samples) > 0 {
		next.duration = r.samples[len(r.samples)-1].duration
	}
	next.offset, err = r.into.add(bytes.NewReader(payload))
	r.samples = append(r.samples, next)
	return err
}

// ticksBetween allows for a clock of 33 bits that wraps round.
func ticksBetween(from, to int64) int64 { return (to - from) << 31 >> 31 }

// noteParameters keeps the first of each set, and reports whether the frame can be decoded by itself.
func (r *pictureReader) noteParameters(units [][]byte) bool {
	keep := func(into *[]byte, unit []byte) {
		if *into == nil {
			*into = bytes.Clone(unit)
		}
	}
	if codec, isH264 := r.codec.(*codecs.H264); isH264 {
		for _, unit := range units {
			switch h264.NALUType(unit[0] & 0x1F) {
			case h264.NALUTypeSPS:
				keep(&codec.SPS, unit)
			case h264.NALUTypePPS:
				keep(&codec.PPS, unit)
			default:
			}
		}
		return h264.IsRandomAccess(units)
	}
	codec, _ := r.codec.(*codecs.H265)
	for _, unit := range units {
		switch h265.NALUType(unit[0] >> 1 & 0x3F) {
		case h265.NALUType_VPS_NUT:
			keep(&codec.VPS, unit)
		case h265.NALUType_SPS_NUT:
			keep(&codec.SPS, unit)
		case h265.NALUType_PPS_NUT:
			keep(&codec.PPS, unit)
		default:
		}
	}
	return h265.IsRandomAccess(units)
}
