package gate

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"sitekeep/crawler/reason"
)

const (
	gzipMagic     = "\x1f\x8b"
	mostEncodings = 3
	zstdWindow    = 8 << 20 // RFC 9659
)

// unpacked undoes a body's Content-Encoding, and fails as soon as the result passes its limit.
type unpacked struct {
	source    *watched
	encodings []string
	limit     int64
	status    int
	archive   bool // the address names a .gz file
	framed    bool // the server marks the body's end, so a clean end is no cut
	page      bool

	content   io.Reader
	sent, out tail
	read      int64
	release   []func()
}

func (u *unpacked) Read(p []byte) (n int, err error) {
	if u.content == nil {
		err = u.begin()
	}
	if err == nil {
		n, err = u.content.Read(p)
		u.out.note(p[:n])
	}
	if err != nil && u.isWholeDespite(err) {
		err = io.EOF
	}
	if u.read += int64(n); u.read > u.limit || u.source.received.Load() > 2*u.limit+1<<16 {
		return max(0, n-int(max(0, u.read-u.limit))), tooLarge(u.limit, 0, u.status)
	}
	if _, explained := errors.AsType[*reason.Reason](err); err == nil || explained {
		return n, err
	} else if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, u.source.failure(err)
}

// isWholeDespite reports that what is wrong with a body's end has cost none of its content.
func (u *unpacked) isWholeDespite(err error) bool {
	const flushMark = "\x00\x00\xff\xff"
	switch {
	case reason.ConnectionCut.Is(err), errors.Is(err, io.ErrUnexpectedEOF):
		// The server overstated the length, left the last chunk out, or flushed its packer and never closed it.
		return u.page && bytes.HasSuffix(bytes.ToLower(bytes.TrimSpace(u.out)), []byte("</html>")) ||
			u.framed && u.source.ended && bytes.HasSuffix(u.sent, []byte(flushMark))
	default:
		return strings.Contains(err.Error(), "brotli: excessive input")
	}
}

// A tail is the last bytes that have passed.
type tail []byte

func (t *tail) note(p []byte) {
	const kept = 64
	*t = append(*t, p[max(0, len(p)-kept):]...)
	*t = (*t)[:copy(*t, (*t)[max(0, len(*t)-kept):])]
}

func (t *tail) Write(p []byte) (int, error) {
	t.note(p)
	return len(p), nil
}

func (u *unpacked) Close() error {
	for _, release := range u.release {
		release()
	}
	u.release = nil
	return u.source.Close()
}

func (u *unpacked) begin() error {
	names := strings.FieldsFunc(strings.ToLower(strings.Join(u.encodings, ",")), func(r rune) bool { return r == ',' || r == ' ' })
	if len(names) > mostEncodings {
		return fmt.Errorf("%d layers of compression", len(names))
	}
	content := io.TeeReader(u.source, &u.sent)
	for _, name := range slices.Backward(names) {
		var err error
		if content, err = u.undo(name, bufio.NewReader(content)); err != nil {
			return err
		}
	}
	u.content = content
	return nil
}

func (u *unpacked) undo(encoding string, packed *bufio.Reader) (io.Reader, error) {
	head, err := packed.Peek(2)
	if errors.Is(err, io.EOF) && len(head) == 0 {
		return packed, nil
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch encoding {
	case "gzip", "x-gzip":
		if string(head) != gzipMagic || u.archive && !packedTwice(packed) {
			return packed, nil
		}
		return &gzipMembers{packed: packed}, nil
	case "deflate":
		if len(head) == 2 && head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
			_, _ = packed.Discard(2) // zlib's header; like a browser, we do without its checksum
		}
		return flate.NewReader(packed), nil
	case "br":
		return brotli.NewReader(packed), nil
	case "zstd":
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow))
		if err == nil {
			u.release = append(u.release, decoder.Close)
		}
		return decoder, err
	}
	return packed, nil // browsers too ignore a label such as "utf-8" or "none"
}

// gzipMembers reads gzip as browsers do: the packed data marks its own end, so the trailer may be wrong or missing,
// and anything may follow it.
type gzipMembers struct {
	packed *bufio.Reader
	member io.Reader
	ended  bool
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	const trailer = 8
	if g.ended {
		return 0, io.EOF
	}
	if g.member == nil {
		if _, err := gzip.NewReader(g.packed); err != nil { // for its header alone
			return 0, err
		}
		g.member = flate.NewReader(g.packed)
	}
	n, err := g.member.Read(p)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	_, _ = g.packed.Discard(trailer)
	next, _ := g.packed.Peek(len(gzipMagic))
	g.member, g.ended = nil, string(next) != gzipMagic
	return n, nil
}

// packedTwice tells an archive that was compressed again for the journey from one whose server calls its own packing an encoding.
func packedTwice(packed *bufio.Reader) bool {
	head, _ := packed.Peek(packed.Size())
	inner, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	magic := make([]byte, len(gzipMagic))
	_, _ = io.ReadFull(inner, magic)
	return string(magic) == gzipMagic
}

func tooLarge(limit, size int64, status int) error {
	why := TooLarge(limit, size)
	why.Args["status"] = strconv.Itoa(status)
	return why
}

// TooLarge is the reason for a file past a limit. Its size is 0 if that is not known.
func TooLarge(limit, size int64) *reason.Reason {
	text := strconv.FormatInt(limit, 10) + " bytes"
	switch {
	case limit%(1<<20) == 0:
		text = strconv.FormatInt(limit>>20, 10) + " MB"
	case limit%1e6 == 0:
		text = strconv.FormatInt(limit/1e6, 10) + " MB"
	}
	if size <= 0 {
		return reason.TooLarge.With("limit", text)
	}
	return reason.TooLarge.With("limit", text, "variant", "sized", "size", humanize.Bytes(uint64(size)), "bytes", strconv.FormatInt(size, 10))
}
