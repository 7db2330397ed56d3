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
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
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

	content io.Reader
	read    int64
	release []func()
}

func (u *unpacked) Read(p []byte) (n int, err error) {
	if u.content == nil {
		err = u.begin()
	}
	if err == nil {
		n, err = u.content.Read(p)
	}
	if u.read += int64(n); u.read > u.limit || u.source.received.Load() > 2*u.limit+1<<16 {
		return max(0, n-int(max(0, u.read-u.limit))), tooLarge(u.limit, u.status)
	}
	if _, explained := errors.AsType[*reason.Reason](err); err == nil || explained {
		return n, err
	} else if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, u.source.failure(err)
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
	var content io.Reader = u.source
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
		return gzip.NewReader(packed)
	case "deflate":
		if len(head) == 2 && head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
			return zlib.NewReader(packed)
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

func tooLarge(limit int64, status int) error {
	text := strconv.FormatInt(limit, 10) + " bytes"
	switch {
	case limit%(1<<20) == 0:
		text = strconv.FormatInt(limit>>20, 10) + " MB"
	case limit%1e6 == 0:
		text = strconv.FormatInt(limit/1e6, 10) + " MB"
	}
	return reason.TooLarge.With("limit", text, "status", strconv.Itoa(status))
}
