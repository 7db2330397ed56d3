// Package warc writes the records of a WARC 1.1 file, each as a gzip member of its own.
package warc

import (
	"bytes"
	"crypto/sha1"
	"encoding/base32"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A compressor's tables are far larger than most records.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// A Record's block is its Head and then its Body. A response's Head is made from Header.
type Record struct {
	Kind     string // warcinfo, response, resource or conversion
	Target   string
	Date     time.Time
	Version  string // tells apart records that agree in all of the above
	RefersTo string
	Type     string
	Header   http.Header
	Head     []byte
	Body     func() (io.ReadSeekCloser, error)
}

// ID is a name-based UUID, so the same site gives the same bytes.
func (r Record) ID() string {
	sum := sha1.Sum(fmt.Appendf(nil, "%s\n%s\n%d\n%s\n%s", r.Kind, r.Target, r.Date.UnixMilli(), r.Version, r.Head))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return fmt.Sprintf("<urn:uuid:%x-%x-%x-%x-%x>", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// Write reads the body twice, since its digests come before it.
func (r Record) Write(to io.Writer) error {
	var body io.ReadSeeker = strings.NewReader("")
	if r.Body != nil {
		opened, err := r.Body()
		if err != nil {
			return err
		}
		defer opened.Close()
		body = opened
	}
	head, err := r.describe(body)
	if err != nil {
		return err
	}
	packed := compressors.Get().(*gzip.Writer)
	defer compressors.Put(packed)
	packed.Reset(to)
	_, err = io.Copy(packed, io.MultiReader(bytes.NewReader(head), body, strings.NewReader("\r\n\r\n")))
	return errors.Join(err, packed.Close())
}

// describe returns all that comes before the body, which it leaves at its start.
func (r Record) describe(body io.ReadSeeker) ([]byte, error) {
	size, err := body.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	id := r.ID()
	if r.Kind == "response" {
		head, header := bytes.NewBufferString("HTTP/1.1 200 OK\r\n"), r.Header.Clone()
		header.Set("Content-Length", strconv.FormatInt(size, 10))
		_ = header.Write(head) // a buffer never fails
		r.Type, r.Head = "application/http;msgtype=response", append(head.Bytes(), "\r\n"...)
	}
	block, payload := sha1.New(), sha1.New()
	block.Write(r.Head)
	if _, err := io.Copy(io.MultiWriter(block, payload), rewound(body)); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&out, "%s: %s\r\n", name, strings.Join(strings.Fields(value), " "))
		}
	}
	out.WriteString("WARC/1.1\r\n")
	field("WARC-Type", r.Kind)
	field("WARC-Record-ID", id)
	field("WARC-Date", r.Date.UTC().Format(time.RFC3339))
	field("WARC-Target-URI", r.Target)
	field("WARC-Refers-To", r.RefersTo)
	field("WARC-Block-Digest", digest(block))
	if r.Kind == "response" {
		field("WARC-Payload-Digest", digest(payload))
	}
	field("Content-Type", r.Type)
	field("Content-Length", strconv.FormatInt(int64(len(r.Head))+size, 10))
	out.WriteString("\r\n")
	out.Write(r.Head)
	rewound(body)
	return out.Bytes(), nil
}

func rewound(body io.ReadSeeker) io.Reader {
	_, _ = body.Seek(0, io.SeekStart) // it has been seen to seek
	return body
}

func digest(sum hash.Hash) string { return "sha1:" + base32.StdEncoding.EncodeToString(sum.Sum(nil)) }

// Opening returns the start of a file's first record, or nil.
func Opening(file io.Reader) []byte {
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil
	}
	unpacked.Multistream(false)
	start, _ := io.ReadAll(io.LimitReader(unpacked, 4096))
	return start
}
