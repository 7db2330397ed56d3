package http1

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
)

const (
	longestChunkLine = 16 << 10
	mostStrayLines   = 256
)

// nextChunk ends the chunk that has been passed on, and begins the next.
func (r *replies) nextChunk() error {
	if r.inChunk {
		if rest, err := readLine(r.source, longestChunkLine); err != nil {
			return err
		} else if len(bytes.TrimSpace(rest)) > 0 {
			return Malformed("a chunk is longer than it says")
		}
		r.ready.WriteString("\r\n")
		r.inChunk = false
		return nil
	}
	size, err := r.chunkSize()
	if err != nil {
		return err
	}
	if size > 0 {
		fmt.Fprintf(&r.ready, "%x\r\n", size)
		r.left, r.inChunk = size, true
		return nil
	}
	r.skipTrailer()
	r.ready.WriteString("0\r\n\r\n")
	r.chunked = false
	r.endReply()
	return nil
}

func (r *replies) chunkSize() (int64, error) {
	for range mostStrayLines {
		line, err := readLine(r.source, longestChunkLine)
		line, _, _ = bytes.Cut(line, []byte(";"))
		digits := string(bytes.TrimSpace(line))
		if err != nil && (digits != "0" || !errors.Is(err, io.EOF)) {
			return 0, err
		}
		if digits == "" {
			r.last = true
			continue
		}
		if size, err := strconv.ParseUint(digits, 16, 62); err == nil {
			return int64(size), nil
		}
		break
	}
	return 0, Malformed("a chunk has no size")
}

// skipTrailer cannot fail: the body is whole by now.
func (r *replies) skipTrailer() {
	for range mostStrayLines {
		if line, err := readLine(r.source, longestChunkLine); err != nil {
			break
		} else if len(line) == 0 {
			return
		}
	}
	r.last = true
}
