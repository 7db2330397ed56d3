package gate

import (
	"context"
	"errors"
	"io"
	"net/http"

	"sitekeep/crawler/reason"
)

// leastGain is how much further a try must get for its failure not to count.
const leastGain = 256 << 10

// errCarryOn ends a try after which the download goes on at once, with all of its tries.
var errCarryOn = errors.New("the download is unfinished")

// resumable is whole for a request that allows Spill. A large file with a length and a validator
// carries on by range from where it was cut, or from where an earlier run left it.
func (s *sender) resumable(ctx context.Context, h *hop) (*Response, error) {
	if !h.Spill || h.Method != http.MethodGet || h.header.Get("Range") != "" {
		return s.whole(ctx, h)
	}
	d := &download{scratch: s.config.Scratch, target: h.target, transfers: s.transfers}
	d.path, d.release = s.config.Partials.Claim(h.target.address)
	defer d.close()
	if d.path != "" {
		d.load(h.Limit)
	}
	for {
		piece := *h
		piece.header = d.askForRest(h.header)
		stream, err := s.persist(ctx, &piece, func(stream *Stream) error {
			defer stream.Close()
			err := d.take(stream)
			piece.header = d.askForRest(h.header)
			return err
		})
		switch {
		case errors.Is(err, errCarryOn):
		case err != nil:
			return nil, err
		case stream.Status == http.StatusRequestedRangeNotSatisfiable && piece.header.Get("Range") != "":
			d.misfits++
			d.discard()
		default:
			if d.file != nil && (stream.Status == http.StatusNotModified || reason.PageNotFound.Is(StatusReason(&stream.Response))) {
				d.discard()
			}
			return &stream.Response, nil
		}
	}
}

// take reads one 2xx reply: into the download if it can be a part of one, and otherwise as any other.
func (d *download) take(stream *Stream) error {
	switch {
	case stream.Status == http.StatusPartialContent && d.size > 0 && d.misfits <= 1:
		if !d.continuedBy(stream) {
			d.misfits++
			d.discard()
			return errCarryOn
		}
	case stream.Status == http.StatusOK && stream.expected > largeBody && validator(stream.Header) != "" && !isParsed(stream.MediaType()):
		if err := d.begin(stream.Header, stream.expected); err != nil {
			return err
		}
	default:
		if d.file != nil {
			d.discard()
		}
		return stream.receive(d.transfers.following(stream, d.target.address, 0, stream.expected), stream.expected, d.scratch)
	}
	body := d.transfers.following(stream, d.target.address, d.size, d.note.Length)
	_, err := io.CopyBuffer(d, io.LimitReader(body, d.note.Length-d.size), make([]byte, 128<<10))
	gained := d.size - d.furthest
	d.furthest = max(d.furthest, d.size)
	switch {
	case d.size == d.note.Length:
		return d.finish(&stream.Response)
	case gained >= leastGain && (err == nil || reason.ConnectionCut.Is(err) || reason.NoAnswer.Is(err)), err == nil && gained > 0:
		return errCarryOn
	case err == nil:
		return reason.ConnectionCut.With("host", d.target.url.Host)
	}
	return err
}
