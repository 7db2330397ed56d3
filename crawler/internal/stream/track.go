package stream

import (
	"bufio"
	"io"
	"math"
	"os"
	"slices"
	"time"

	"github.com/bluenviron/mediacommon/v2/pkg/formats/mp4/codecs"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/pmp4"
)

// A spool holds samples on disk, since an MP4 file's tables come before them.
type spool struct {
	*bufio.Writer
	file *os.File
	size int64
}

// add returns where the bytes begin.
func (s *spool) add(content io.Reader) (offset int64, err error) {
	written, err := io.Copy(s.Writer, content)
	s.size += written
	return s.size - written, err
}

// A track is picture or sound. Its times are in its own scale.
type track struct {
	codec   codecs.Codec
	scale   uint32
	begins  int64 // when its first sample is shown
	samples []sample
}

type sample struct {
	offset         int64
	size, duration uint32
	delay          int32 // from decoding it to showing it
	needsOthers    bool
}

// longestGap, in seconds, tells a still picture from a clock that was set anew.
const longestGap = 30

// lastFor makes the latest sample last until the next, unless the clock has jumped.
func (t *track) lastFor(gap int64) {
	if n := len(t.samples) - 1; n >= 0 && gap > 0 && gap <= longestGap*int64(t.scale) {
		t.samples[n].duration = uint32(gap)
	}
}

func (t *track) seconds(ticks int64) float64 { return float64(ticks) / float64(t.scale) }

func (t *track) length() time.Duration {
	var ticks int64
	for _, s := range t.samples {
		ticks += int64(s.duration)
	}
	return time.Duration(t.seconds(ticks) * float64(time.Second))
}

// HasVideo is false for sound alone.
func (f *File) HasVideo() bool {
	return slices.ContainsFunc(f.tracks, func(t *track) bool { return t.codec.IsVideo() })
}

// Write writes the MP4 file, with its tables first, so that it seeks without being read to the end.
func (f *File) Write(w io.Writer) error {
	earliest := math.Inf(1)
	for _, t := range f.tracks {
		earliest = min(earliest, t.seconds(t.begins))
	}
	var whole pmp4.Presentation
	var buffer []byte
	for i, t := range f.tracks {
		made := &pmp4.Track{ID: i + 1, TimeScale: t.scale, Codec: t.codec, Samples: make([]*pmp4.Sample, len(t.samples))}
		// Tracks that are further apart than this have separate clocks, and begin together.
		if late := t.seconds(t.begins) - earliest; late <= longestGap {
			made.TimeOffset = int32(late * float64(t.scale))
		}
		for j := range t.samples {
			s := &t.samples[j]
			made.Samples[j] = &pmp4.Sample{
				Duration: s.duration, PTSOffset: s.delay - t.samples[0].delay, IsNonSyncSample: s.needsOthers, PayloadSize: s.size,
				GetPayload: func() ([]byte, error) {
					buffer = slices.Grow(buffer[:0], int(s.size))[:s.size]
					_, err := f.spool.file.ReadAt(buffer, s.offset)
					return buffer, err
				},
			}
		}
		whole.Tracks = append(whole.Tracks, made)
	}
	buffered := bufio.NewWriterSize(w, 256<<10)
	if err := whole.Marshal(buffered); err != nil {
		return damaged(err.Error())
	}
	return buffered.Flush()
}
