package warc

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"net/textproto"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// StartField of a warcinfo record names the site's start address.
const StartField = "sitekeep-start"

const longestHeader = 1 << 20

var (
	// ErrDamaged says that a file was cut short, or is no WARC from some point on.
	ErrDamaged = errors.New("the archive is damaged")
	// ErrBadBody says that one reply can't be decoded. The records after it can still be read.
	ErrBadBody = errors.New("a reply's body can't be decoded")
)

// A Reader streams records. gowarc's copies each one to memory or a temporary file first, with no bound on their sum.
type Reader struct {
	from  *bufio.Reader
	limit *io.LimitedReader // on what a header may take
	block *block
	watch func(io.Reader) io.Reader
}

// Is reports whether a file starts as a WARC does, compressed or not.
func Is(file io.Reader) bool {
	r, err := NewReader(file, func(r io.Reader) io.Reader { return r })
	return err == nil && opensWith(r.from, "WARC/")
}

// NewReader passes all that it unpacks through watch, which may bound it.
func NewReader(file io.Reader, watch func(io.Reader) io.Reader) (*Reader, error) {
	packed := bufio.NewReaderSize(file, 64<<10)
	unpacked := io.Reader(packed)
	if opensWith(packed, "\x1f\x8b") {
		var err error
		if unpacked, err = gzip.NewReader(packed); err != nil {
			return nil, ErrDamaged
		}
	}
	limit := &io.LimitedReader{R: watch(unpacked), N: longestHeader}
	return &Reader{from: bufio.NewReader(limit), limit: limit, watch: watch}, nil
}

func opensWith(r *bufio.Reader, start string) bool {
	opening, _ := r.Peek(len(start))
	return string(opening) == start
}

// An Incoming is a record that is being read. It is good until the next.
type Incoming struct {
	Kind, Target, Type  string
	Date                time.Time
	Digest, RefersTo    string // of the payload, and the address of the record that a revisit repeats
	IsHTTP, IsTruncated bool

	reader *Reader
}

// Next returns io.EOF after the last record.
func (r *Reader) Next() (*Incoming, error) {
	if r.block != nil {
		if _, err := io.Copy(io.Discard, r.block); err != nil {
			return nil, err
		}
	}
	r.limit.N = longestHeader
	text, line := textproto.NewReader(r.from), ""
	for line == "" {
		var err error
		if line, err = text.ReadLine(); errors.Is(err, io.EOF) && r.limit.N > 0 {
			return nil, io.EOF
		} else if err != nil {
			return nil, ErrDamaged
		}
	}
	fields, err := text.ReadMIMEHeader()
	length, badLength := strconv.ParseInt(fields.Get("Content-Length"), 10, 64)
	if err != nil || badLength != nil || length < 0 || !strings.HasPrefix(line, "WARC/") {
		return nil, ErrDamaged
	}
	r.limit.N, r.block = 1<<62, &block{from: r.from, left: length}
	record := &Incoming{
		Kind: fields.Get("WARC-Type"), Target: strings.Trim(fields.Get("WARC-Target-URI"), "<>"), Type: fields.Get("Content-Type"),
		Digest: fields.Get("WARC-Payload-Digest"), RefersTo: strings.Trim(fields.Get("WARC-Refers-To-Target-URI"), "<>"),
		IsTruncated: fields.Get("WARC-Truncated") != "", reader: r,
	}
	record.IsHTTP = strings.HasPrefix(record.Type, "application/http")
	record.Date, _ = time.Parse(time.RFC3339, fields.Get("WARC-Date"))
	return record, nil
}

// A block is one record's content. It fails if the file ends first.
type block struct {
	from   io.Reader
	left   int64
	failed error
}

func (b *block) Read(p []byte) (int, error) {
	if b.left == 0 || b.failed != nil {
		return 0, cmp.Or(b.failed, io.EOF)
	}
	n, err := b.from.Read(p[:min(int64(len(p)), b.left)])
	if b.left -= int64(n); err != nil && b.left > 0 {
		b.failed = ErrDamaged
	}
	return n, b.failed
}

// Field is one of a warcinfo record's, or "".
func (in *Incoming) Field(name string) string {
	fields, _ := textproto.NewReader(bufio.NewReader(io.LimitReader(in.reader.block, longestHeader))).ReadMIMEHeader()
	return fields.Get(name)
}

// A Reply is an answer as it was before its codings. It must be closed.
type Reply struct {
	Status int
	Header http.Header

	body    io.Reader
	block   *block
	release func()
}

// Reply reads a response or revisit, and takes a resource or conversion for a 200. It is nil for any other record.
func (in *Incoming) Reply() *Reply {
	reply := &Reply{Status: http.StatusOK, Header: http.Header{"Content-Type": {in.Type}}, body: in.reader.block, block: in.reader.block, release: func() {}}
	if !in.IsHTTP && (in.Kind == "resource" || in.Kind == "conversion") {
		return reply
	}
	if !in.IsHTTP || !slices.Contains([]string{"response", "revisit", "metadata"}, in.Kind) {
		return nil
	}
	limit := &io.LimitedReader{R: in.reader.block, N: longestHeader}
	body := bufio.NewReader(limit)
	text := textproto.NewReader(body)
	line, _ := text.ReadLine()
	header, _ := text.ReadMIMEHeader()
	if _, err := fmt.Sscan(line, new(string), &reply.Status); err != nil || limit.N == 0 {
		return nil
	}
	limit.N, reply.Header = 1<<62, http.Header(header)
	reply.decode(body, in.reader.watch)
	return reply
}

// decode goes by the content as well as the header, since some crawlers undo a coding and leave its name.
func (r *Reply) decode(body *bufio.Reader, watch func(io.Reader) io.Reader) {
	opening, _ := body.Peek(20)
	size, _, hasLine := bytes.Cut(opening, []byte("\r\n"))
	if _, err := strconv.ParseUint(strings.TrimSpace(string(size)), 16, 64); err == nil && hasLine && strings.Contains(r.Header.Get("Transfer-Encoding"), "chunked") {
		body = bufio.NewReader(httputil.NewChunkedReader(body))
	}
	var decoded io.Reader
	var err error
	switch coding := strings.ToLower(r.Header.Get("Content-Encoding")); {
	case strings.HasSuffix(coding, "gzip") && opensWith(body, "\x1f\x8b"):
		decoded, err = gzip.NewReader(body)
	case coding == "deflate" && opensWith(body, "\x78"):
		decoded, err = zlib.NewReader(body)
	case coding == "zstd" && opensWith(body, "\x28\xb5\x2f\xfd"):
		decoder, _ := zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8<<20)) // valid options
		decoded, r.release = decoder, decoder.Close
	case coding == "br" && !opensWith(body, "<"):
		decoded = brotli.NewReader(body)
	default:
		r.body = body
		return
	}
	if r.body = nil; err == nil {
		r.body = watch(decoded)
	}
}

func (r *Reply) Read(p []byte) (int, error) {
	if r.body == nil {
		return 0, ErrBadBody
	}
	n, err := r.body.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = cmp.Or(r.block.failed, ErrBadBody)
	}
	return n, err
}

// Close releases the decoder.
func (r *Reply) Close() { r.release() }
