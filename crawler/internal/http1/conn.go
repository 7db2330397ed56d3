// Package http1 reads HTTP/1 replies as leniently as Chromium does, and hands them on in the strict form
// that net/http demands. A connection whose reply needed mending is not used again.
package http1

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
)

// A Malformed error says why not even a browser could read a reply.
type Malformed string

func (m Malformed) Error() string { return string(m) }

// Rules are what depends on where a connection leads.
type Rules struct {
	// Bare allows a reply with no status line or header (HTTP/0.9). Anywhere but on the web's own ports,
	// such a reply is more likely another protocol's greeting.
	Bare bool
	// Secure refuses a header that is cut short, which anyone on the path could bring about.
	Secure bool
}

// Mend wraps a client's connection. It cannot tell that a reply answers HEAD, so such a request must close it.
func Mend(conn net.Conn, rules Rules) net.Conn {
	return &mended{Conn: conn, replies: replies{source: bufio.NewReaderSize(conn, 16<<10), rules: rules}}
}

type mended struct {
	net.Conn
	replies replies
}

func (m *mended) Read(p []byte) (int, error) { return m.replies.Read(p) }

// replies reads one reply after another.
type replies struct {
	source *bufio.Reader
	rules  Rules

	ready   bytes.Buffer // mended bytes, which come before any more from the source
	left    int64        // bytes of the body or chunk to pass on as they are, or untilClosed
	chunked bool         // more chunks follow
	inChunk bool
	last    bool // no reply may follow this one
	err     error
}

const untilClosed = -1

func (r *replies) Read(p []byte) (int, error) {
	for r.ready.Len() == 0 && r.left == 0 && r.err == nil {
		if r.chunked {
			r.err = r.nextChunk()
		} else {
			r.err = r.nextReply()
		}
	}
	switch {
	case r.ready.Len() > 0:
		return r.ready.Read(p)
	case r.err != nil:
		return 0, r.err
	case r.left == untilClosed:
		return r.source.Read(p)
	}
	n, err := r.source.Read(p[:min(int64(len(p)), r.left)])
	if r.left -= int64(n); r.left == 0 && !r.chunked {
		r.endReply()
	}
	return n, err
}

func (r *replies) nextReply() error {
	if r.last {
		return io.EOF
	}
	h, err := readHead(r.source, r.rules)
	if err != nil {
		return err
	}
	r.rules.Bare = false // from now on, such bytes are the last reply's leftovers
	length, chunked, err := h.framing()
	if err != nil {
		return err
	}
	r.left, r.chunked, r.last = length, chunked, h.doubtful || length == untilClosed
	h.writeTo(&r.ready, length, chunked)
	if length == 0 && !chunked {
		r.endReply()
	}
	return nil
}

// endReply gives the connection up if the server has sent more than it announced, lest that pass for the next reply.
func (r *replies) endReply() { r.last = r.last || r.source.Buffered() > 0 }

// readLine returns a line without its end, which may be a bare line feed.
func readLine(source *bufio.Reader, longest int) ([]byte, error) {
	var line []byte
	for {
		part, err := source.ReadSlice('\n')
		if line = append(line, part...); len(line) > longest {
			return nil, Malformed("a header or chunk line is too long")
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r")), err
		}
	}
}
