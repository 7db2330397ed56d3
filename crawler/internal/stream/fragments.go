package stream

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"reflect"

	"github.com/abema/go-mp4"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/fmp4"

	"sitekeep/crawler/reason"
)

// Flags of the boxes that describe a fragment, from ISO 14496-12.
const (
	runHasOffset     = 0x001
	runHasFirstFlags = 0x004
	runHasDurations  = 0x100
	runHasSizes      = 0x200
	runHasFlags      = 0x400
	sampleIsNotSync  = 0x10000

	mostSamplesInARun = 1 << 18
)

// A fragmentReader reads fragmented MP4. The library's own reader of fragments ignores defaults and a run's
// first flags, by which most packagers mark key frames, and needs a whole file in memory.
type fragmentReader struct {
	into       *spool
	tracks     []*track
	byID       map[uint32]*fragmentTrack
	movieScale int64

	// The rest is where the reading has got to in one body.
	body            body
	spooled         int64 // where the body begins in the spool
	fragment, atRun int64 // in the body
	current         *fragmentTrack
	defaults        mp4.Trex
}

type fragmentTrack struct {
	*track
	defaults mp4.Trex
	skipped  int64 // at its beginning, by its edit list
	decoded  int64 // when the next sample is
}

func readFragments(into *spool, next func() (body, error)) ([]*track, error) {
	r := &fragmentReader{into: into}
	for {
		b, err := next()
		switch {
		case errors.Is(err, io.EOF):
			return r.tracks, nil
		case err != nil:
		case b.init != nil:
			err = r.describe(bytes.NewReader(b.init))
		case r.tracks == nil:
			err = r.describe(io.NewSectionReader(b, 0, b.Size()))
		}
		if err == nil {
			err = r.read(b)
		}
		if err != nil {
			return nil, err
		}
	}
}

// describe reads the movie box. A later one must describe the same tracks.
func (r *fragmentReader) describe(content io.ReadSeeker) error {
	movie, err := mp4.ExtractBox(content, nil, mp4.BoxPath{mp4.BoxTypeMoov()})
	if err != nil || len(movie) != 1 || movie[0].Offset+movie[0].Size > manifestBytes {
		return damaged("its tracks are not described")
	}
	head := make([]byte, movie[0].Offset+movie[0].Size)
	if _, err = content.Seek(0, io.SeekStart); err == nil {
		_, err = io.ReadFull(content, head)
	}
	if bytes.Contains(head, []byte("sinf")) && bytes.Contains(head, []byte("schm")) {
		return reason.StreamProtected.With()
	}
	var init fmp4.Init
	if err := errors.Join(err, init.Unmarshal(bytes.NewReader(head))); err != nil {
		return damaged(err.Error())
	}
	earlier := r.tracks
	r.tracks, r.byID = nil, map[uint32]*fragmentTrack{}
	for i, described := range init.Tracks {
		t := &track{codec: described.Codec, scale: max(described.TimeScale, 1)}
		if earlier != nil {
			if len(earlier) != len(init.Tracks) || earlier[i].scale != t.scale || !reflect.DeepEqual(earlier[i].codec, t.codec) {
				return damaged("its format changes part of the way through")
			}
			t = earlier[i]
		}
		r.tracks, r.byID[uint32(described.ID)] = append(r.tracks, t), &fragmentTrack{track: t}
	}
	return r.walk(bytes.NewReader(head), int64(len(head)))
}

func (r *fragmentReader) read(b body) (err error) {
	r.body, r.current = b, nil
	if r.spooled, err = r.into.add(io.NewSectionReader(b, 0, b.Size())); err != nil {
		return err
	}
	before := r.count()
	if err := r.walk(io.NewSectionReader(b, 0, b.Size()), b.Size()); err != nil {
		return err
	}
	if r.count() == before {
		return damaged("a segment is empty")
	}
	return nil
}

func (r *fragmentReader) count() (samples int) {
	for _, t := range r.tracks {
		samples += len(t.samples)
	}
	return samples
}

func (r *fragmentReader) walk(content io.ReadSeeker, size int64) error {
	_, err := mp4.ReadBoxStructure(content, func(h *mp4.ReadHandle) (any, error) {
		if h.BoxInfo.Size > uint64(size) || h.BoxInfo.Offset+h.BoxInfo.Size > uint64(size) {
			return nil, errors.New("a segment is cut short")
		}
		at := int64(h.BoxInfo.Offset)
		switch name := h.BoxInfo.Type.String(); {
		case len(h.Path) > 4:
		case name == "moof":
			r.fragment, r.atRun = at, at
			return h.Expand()
		case name == "moov", name == "mvex", name == "trak", name == "edts", name == "traf":
			return h.Expand()
		case name == "trun" && !r.isModest(at):
			return nil, errors.New("a fragment has too many samples")
		case name == "trun", name == "mvhd", name == "tkhd", name == "elst", name == "trex", name == "tfhd", name == "tfdt":
			box, _, err := h.ReadPayload()
			if err != nil {
				return nil, err
			}
			return nil, r.take(box)
		}
		return nil, nil
	})
	if err != nil {
		return damaged(err.Error())
	}
	return nil
}

// isModest looks at a run's count before the library makes room for it.
func (r *fragmentReader) isModest(run int64) bool {
	var count [4]byte
	if r.body.SectionReader == nil {
		return false
	}
	_, err := r.body.ReadAt(count[:], run+12)
	return err == nil && int64(binary.BigEndian.Uint32(count[:])) <= min(mostSamplesInARun, r.body.Size())
}

func (r *fragmentReader) take(box mp4.IBox) error {
	switch box := box.(type) {
	case *mp4.Tkhd:
		r.current = r.byID[box.TrackID]
	case *mp4.Trex:
		if t := r.byID[box.TrackID]; t != nil {
			t.defaults = *box
		}
	case *mp4.Elst:
		r.takeEdits(box)
	case *mp4.Mvhd:
		r.movieScale = int64(box.Timescale)
	case *mp4.Tfhd:
		r.beginTrack(box)
	case *mp4.Tfdt:
		if t, now := r.current, int64(box.GetBaseMediaDecodeTime()); t != nil {
			if n := len(t.samples); n > 0 {
				t.lastFor(now - t.decoded + int64(t.samples[n-1].duration))
			}
			t.decoded = now
		}
	case *mp4.Trun:
		if r.current != nil {
			return r.takeRun(box)
		}
	}
	return nil
}

// takeEdits reads how a track is shifted: by an empty wait, and by where its showing begins.
func (r *fragmentReader) takeEdits(list *mp4.Elst) {
	for i := 0; r.current != nil && i < len(list.Entries); i++ {
		if from := list.GetMediaTime(i); from >= 0 {
			r.current.skipped += from
			return
		}
		r.current.skipped -= int64(list.GetSegmentDuration(i)) * int64(r.current.scale) / max(r.movieScale, 1)
	}
}

func (r *fragmentReader) beginTrack(header *mp4.Tfhd) {
	if r.current = r.byID[header.TrackID]; r.current == nil {
		return
	}
	r.defaults = r.current.defaults
	if header.CheckFlag(mp4.TfhdBaseDataOffsetPresent) {
		r.fragment = int64(header.BaseDataOffset) - r.body.offset
		r.atRun = r.fragment
	}
	if header.CheckFlag(mp4.TfhdDefaultSampleDurationPresent) {
		r.defaults.DefaultSampleDuration = header.DefaultSampleDuration
	}
	if header.CheckFlag(mp4.TfhdDefaultSampleSizePresent) {
		r.defaults.DefaultSampleSize = header.DefaultSampleSize
	}
	if header.CheckFlag(mp4.TfhdDefaultSampleFlagsPresent) {
		r.defaults.DefaultSampleFlags = header.DefaultSampleFlags
	}
}

func (r *fragmentReader) takeRun(run *mp4.Trun) error {
	if run.CheckFlag(runHasOffset) {
		r.atRun = r.fragment + int64(run.DataOffset)
	}
	t := r.current
	for i, entry := range run.Entries {
		next, flags := sample{offset: r.spooled + r.atRun, size: r.defaults.DefaultSampleSize, duration: r.defaults.DefaultSampleDuration}, r.defaults.DefaultSampleFlags
		if run.CheckFlag(runHasSizes) {
			next.size = entry.SampleSize
		}
		if run.CheckFlag(runHasDurations) {
			next.duration = entry.SampleDuration
		}
		if i == 0 && run.CheckFlag(runHasFirstFlags) {
			flags = run.FirstSampleFlags
		} else if run.CheckFlag(runHasFlags) {
			flags = entry.SampleFlags
		}
		if next.size == 0 || r.atRun < 0 || r.atRun > r.body.Size()-int64(next.size) {
			return errors.New("a sample lies outside its segment")
		}
		next.delay, next.needsOthers = int32(run.GetSampleCompositionTimeOffset(i)), flags&sampleIsNotSync != 0 && t.codec.IsVideo()
		if len(t.samples) == 0 {
			t.begins = t.decoded + int64(next.delay) - t.skipped
		}
		t.samples, t.decoded, r.atRun = append(t.samples, next), t.decoded+int64(next.duration), r.atRun+int64(next.size)
	}
	return nil
}
