package stream

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"os"
	"strconv"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
)

const (
	// Largest is the most that an MP4 file with 32-bit offsets holds, less room for its tables.
	Largest = 4<<30 - 64<<20
	// Ranges that follow one another are asked for together, up to joinedBytes.
	joinedBytes = 16 << 20
	ahead       = 4
)

// A TooLarge is the error of a stream that is past its limit.
type TooLarge struct{ Size int64 } // an estimate

func (t TooLarge) Error() string {
	return "the stream holds about " + strconv.FormatInt(t.Size, 10) + " bytes"
}

// A Download says where a stream's samples wait for the last of them, and how many bytes of them there may be.
type Download struct {
	Scratch  string
	Limit    int64
	Progress func(done, total int64)
}

// A File is a whole stream, ready to be written. It must be closed.
type File struct {
	spool  *spool
	tracks []*track
}

// Fetch gets every segment. One that is missing or damaged fails the whole.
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
	defer func() {
		if err != nil {
			f.Close()
		}
	}()
	for i, p := range s.parts {
		before := f.spool.size
		tracks, err := readPart(f.spool, s.source.segments(ctx, p, download.Limit, func(done, total int64) error {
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

// A body is a segment as it came.
type body struct {
	*io.SectionReader
	init   []byte // set when it differs from that of the segment before
	offset int64  // in its file
}

// segments yields a part's bodies in order, each until the next is asked for. progress may end it.
func (s Source) segments(ctx context.Context, p part, limit int64, progress func(done, total int64) error) iter.Seq2[body, error] {
	return func(yield func(body, error) bool) {
		list := joined(p.segments)
		var init piece
		var done int64
		count := 0
		for reply, err := range s.fetchAhead(ctx, list, limit) {
			next := list[count]
			b := body{offset: next.start}
			if count++; err == nil {
				b.SectionReader, err = next.within(reply)
			}
			if err == nil && next.init != init {
				init = next.init
				b.init, err = s.readAll(ctx, init)
			}
			if why, known := errors.AsType[*reason.Reason](err); known && !reason.TooLarge.Is(err) && why.Code != reason.StreamDamaged {
				err = reason.StreamIncomplete.Wrap(why, "number", strconv.Itoa(count), "count", strconv.Itoa(len(list)))
			}
			if err == nil {
				done += b.Size()
				err = progress(done, done*int64(len(list))/int64(count))
			}
			if !yield(b, err) || err != nil {
				return
			}
		}
	}
}

func joined(segments []segment) (list []segment) {
	for _, next := range segments {
		if n := len(list) - 1; n >= 0 && next.length > 0 && list[n].length > 0 && list[n].length+next.length <= joinedBytes &&
			next.url == list[n].url && next.init == list[n].init && next.start == list[n].start+list[n].length {
			list[n].length += next.length
		} else {
			list = append(list, next)
		}
	}
	return list
}

// fetchAhead keeps a few requests going while a reply is in use.
func (s Source) fetchAhead(ctx context.Context, list []segment, limit int64) iter.Seq2[*gate.Response, error] {
	type outcome struct {
		reply *gate.Response
		err   error
	}
	return func(yield func(*gate.Response, error) bool) {
		ctx, stop := context.WithCancel(ctx)
		var going []chan outcome
		defer func() {
			stop()
			for _, left := range going {
				(<-left).reply.Close()
			}
		}()
		for asked := 0; asked < len(list) || len(going) > 0; {
			for ; asked < len(list) && len(going) < ahead; asked++ {
				result, request := make(chan outcome, 1), list[asked].request(limit)
				going = append(going, result)
				go func() {
					reply, err := s.get(ctx, request)
					result <- outcome{reply, err}
				}()
			}
			first := <-going[0]
			going = going[1:]
			goOn := yield(first.reply, first.err)
			if first.reply.Close(); !goOn {
				return
			}
		}
	}
}

func (p piece) request(limit int64) gate.Request {
	request := gate.Request{URL: p.url, Limit: limit, Spill: true, NoCache: true}
	if p.length > 0 {
		request.Header = http.Header{"Range": {fmt.Sprintf("bytes=%d-%d", p.start, p.start+p.length-1)}}
	}
	return request
}

// within finds a piece in its reply, since a server may ignore the range.
func (p piece) within(reply *gate.Response) (*io.SectionReader, error) {
	start := p.start
	if reply.Status == http.StatusPartialContent {
		start = 0
	}
	switch {
	case p.length == 0:
		return reply.Reader(), nil
	case start+p.length > reply.Size():
		return nil, damaged("a segment is cut short")
	}
	return io.NewSectionReader(reply.Reader(), start, p.length), nil
}

// readAll is for a small piece.
func (s Source) readAll(ctx context.Context, p piece) ([]byte, error) {
	reply, err := s.get(ctx, p.request(Largest))
	if err != nil {
		return nil, err
	}
	defer reply.Close()
	section, err := p.within(reply)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(section, manifestBytes))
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
