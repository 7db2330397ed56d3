package stream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strconv"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
)

const (
	// Ranges that follow one another are asked for together, up to joinedBytes.
	joinedBytes = 16 << 20
	ahead       = 4
)

// A body is a segment as it came.
type body struct {
	*io.SectionReader
	init   []byte // set when it differs from that of the segment before
	offset int64  // in its file
}

// segments yields a part's bodies in order, each until the next is asked for. progress may end it.
func (s Source) segments(ctx context.Context, p part, held *kept, limit int64, progress func(done, total int64) error) iter.Seq2[body, error] {
	return func(yield func(body, error) bool) {
		list := joined(p.segments)
		var init piece
		var done int64
		count := 0
		for content, err := range s.contents(ctx, list, held, limit) {
			next := list[count]
			b := body{SectionReader: content, offset: next.start}
			if count++; err == nil && next.init != init {
				init = next.init
				b.init, err = s.readAll(ctx, init)
				err = incomplete(err, count, len(list))
			}
			if err == nil {
				// Kept segments come at once, and would spoil the estimate of the time left.
				if done += b.Size(); count >= len(held.earlier) {
					err = progress(done, done*int64(len(list))/int64(count))
				}
			}
			if !yield(b, err) || err != nil {
				return
			}
		}
	}
}

// contents yields what each segment holds, and keeps it. Of those kept earlier only the last is fetched again,
// to tell whether the stream has been replaced by another with the same names.
func (s Source) contents(ctx context.Context, list []segment, held *kept, limit int64) iter.Seq2[*io.SectionReader, error] {
	return func(yield func(*io.SectionReader, error) bool) {
		if count := len(held.earlier); count > 0 {
			same, err := s.stillEnds(ctx, list, held, limit)
			if err != nil {
				yield(nil, incomplete(err, count, len(list)))
				return
			}
			if !same {
				held.startOver()
			}
		}
		at := 0
		for ; at < len(held.earlier); at++ {
			if !yield(held.earlier[at], nil) {
				return
			}
		}
		for reply, err := range s.fetchAhead(ctx, list[at:], limit) {
			var content *io.SectionReader
			if err == nil {
				content, err = list[at].within(reply)
			}
			if err == nil {
				held.add(content)
			}
			if at++; !yield(content, incomplete(err, at, len(list))) {
				return
			}
		}
	}
}

// stillEnds reports whether the last segment that was kept is served as it was.
func (s Source) stillEnds(ctx context.Context, list []segment, held *kept, limit int64) (bool, error) {
	if len(held.earlier) > len(list) {
		return false, nil
	}
	last := list[len(held.earlier)-1]
	reply, err := s.get(ctx, last.request(limit))
	if err != nil {
		return false, err
	}
	defer reply.Close()
	content, err := last.within(reply)
	return err == nil && held.endsWith(content), err
}

// incomplete names the segment that could not be fetched.
func incomplete(err error, number, count int) error {
	if why, known := errors.AsType[*reason.Reason](err); known && why.Code != reason.TooLarge && why.Code != reason.StreamDamaged {
		return reason.StreamIncomplete.Wrap(why, "number", strconv.Itoa(number), "count", strconv.Itoa(count))
	}
	return err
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
