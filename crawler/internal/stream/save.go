package stream

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strconv"
	"time"

	"sitekeep/crawler/reason"
)

// Largest is the most that an MP4 file with 32-bit offsets holds, less room for its tables.
const Largest = 4<<30 - 64<<20

// A TooLarge is the error of a stream that is past its limit.
type TooLarge struct{ Size int64 } // an estimate

func (t TooLarge) Error() string {
	return "the stream holds about " + strconv.FormatInt(t.Size, 10) + " bytes"
}

// A Download says where a stream's samples wait for the last of them, and how many bytes of them there may be.
type Download struct {
	Scratch string
	// Partial begins the names of the files in which segments wait for a later run. By default none does.
	Partial  string
	Limit    int64
	Progress func(done, total int64)
}

// A File is a whole stream, ready to be written. It must be closed.
type File struct {
	spool  *spool
	tracks []*track
}

// Fetch gets every segment. One that is missing or damaged fails the whole.
// After a pause or a segment that may yet come, those before it are kept for the next try.
func (s *Stream) Fetch(ctx context.Context, download Download) (_ *File, err error) {
	download.Limit = min(download.Limit, Largest)
	// A manifest gives the highest bitrate, so only a clear excess is refused unseen.
	if s.Size/2 > download.Limit {
		return nil, TooLarge{s.Size}
	}
	scratch, err := os.CreateTemp(download.Scratch, "sitekeep-stream-")
	if err != nil {
		return nil, err
	}
	f := &File{spool: &spool{file: scratch, Writer: bufio.NewWriterSize(scratch, 256<<10)}}
	held := s.keptParts(download.Partial)
	defer func() {
		if err != nil {
			f.Close()
		}
		for _, k := range held {
			k.close(err != nil && mayCarryOn(err))
		}
	}()
	for i, p := range s.parts {
		before := f.spool.size
		tracks, err := readPart(f.spool, s.source.segments(ctx, p, held[i], download.Limit, func(done, total int64) error {
			whole := max(before+total, s.Size*int64(len(s.parts)-1-i))
			if download.Progress(before+done, whole); before+done > download.Limit {
				return TooLarge{whole}
			}
			return nil
		}))
		if err != nil {
			return nil, err
		}
		for _, t := range tracks {
			if err := t.check(p.duration); err != nil {
				return nil, err
			}
			if len(s.parts) == 1 || t.codec.IsVideo() == (i == 0) {
				f.tracks = append(f.tracks, t)
			}
		}
	}
	if len(f.tracks) == 0 {
		return nil, damaged("it holds neither picture nor sound")
	}
	return f, f.spool.Flush()
}

func (s *Stream) keptParts(prefix string) (held []*kept) {
	for i := range s.parts {
		path := ""
		if prefix != "" {
			path = prefix + "-" + strconv.Itoa(i)
		}
		held = append(held, openKept(path, s.Fingerprint()))
	}
	return held
}

// mayCarryOn is false for a fault in the stream itself, which may lie in a segment that is kept.
func mayCarryOn(err error) bool {
	if _, large := errors.AsType[TooLarge](err); large {
		return false
	}
	why, known := errors.AsType[*reason.Reason](err)
	return !known || why.Code == reason.StreamIncomplete
}

// check finds a track that is shorter than its manifest says. Sound may well end before the picture does.
func (t *track) check(listed time.Duration) error {
	least := listed*9/10 - time.Second
	if len(t.samples) == 0 || t.length() < least && (t.codec.IsVideo() || t.length() < least/2) {
		return damaged(fmt.Sprintf("%s of %s could be read", t.length().Round(time.Second), listed.Round(time.Second)))
	}
	return nil
}

// Close removes what the file had kept on disk.
func (f *File) Close() {
	_ = f.spool.file.Close()
	_ = os.Remove(f.spool.file.Name()) // the folder is cleared later anyway
}

// readPart tells a part's packaging by its first bytes, and reads its tracks into the spool.
func readPart(into *spool, bodies iter.Seq2[body, error]) (tracks []*track, err error) {
	next, stop := iter.Pull2(bodies)
	defer stop()
	first, err, some := next()
	if err != nil || !some {
		return nil, err
	}
	all := func() (body, error) {
		if b := first; b.SectionReader != nil {
			first = body{}
			return b, nil
		}
		b, err, some := next()
		if !some {
			err = io.EOF
		}
		return b, err
	}
	var head [8]byte
	_, _ = first.ReadAt(head[:], 0) // too short a body is damaged in any packaging
	switch box := string(head[4:]); {
	case head[0] == syncByte:
		return readTransport(into, all)
	case len(first.init) > 0, box == "ftyp", box == "styp", box == "moof", box == "sidx":
		return readFragments(into, all)
	}
	return readPacked(into, all)
}
