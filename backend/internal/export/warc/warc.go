// Package warc reads WARC files, and writes the records of one in version 1.1, each as a gzip member of its own.
package warc

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"encoding/base32"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A compressor's tables are far larger than most records.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// A Record's block is its Head and then its Body. With a Status, it is an HTTP reply, and its Head is made from Header.
type Record struct {
	Kind      string // warcinfo, response, resource, conversion or metadata
	Target    string
	Date      time.Time
	Version   string // tells apart records that agree in all of the above
	RefersTo  string
	Type      string
	Status    int
	Header    http.Header
	IsSummary bool // the reply was not kept, and this says only what became of the address
	Head      []byte
	Body      func() (io.ReadSeekCloser, error)
}

// ID is a name-based UUID, so the same site gives the same bytes.
func (r Record) ID() string {
	sum := sha1.Sum(fmt.Appendf(nil, "%s\n%s\n%d\n%s\n%s", r.Kind, r.Target, r.Date.UnixMilli(), r.Version, r.Head))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return fmt.Sprintf("<urn:uuid:%x-%x-%x-%x-%x>", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// Write reads the body twice, since its digests come before it. The place has yet to be given its offset and length.
func (r Record) Write(to io.Writer) (Place, error) {
	place := Place{Target: r.Target, Date: r.Date, Type: cmp.Or(r.Header.Get("Content-Type"), r.Type)}
	if r.Kind == "response" || r.Kind == "resource" {
		place.Status = cmp.Or(r.Status, http.StatusOK)
	}
	var body io.ReadSeeker = strings.NewReader("")
	if r.Body != nil {
		opened, err := r.Body()
		if err != nil {
			return place, err
		}
		defer opened.Close()
		body = opened
	}
	head, err := r.describe(body, &place)
	if err != nil {
		return place, err
	}
	packed := compressors.Get().(*gzip.Writer)
	defer compressors.Put(packed)
	packed.Reset(to)
	_, err = io.Copy(packed, io.MultiReader(bytes.NewReader(head), body, strings.NewReader("\r\n\r\n")))
	return place, errors.Join(err, packed.Close())
}

// describe returns all that comes before the body, which it leaves at its start.
func (r Record) describe(body io.ReadSeeker, place *Place) ([]byte, error) {
	size, err := body.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	id := r.ID()
	if r.Status != 0 {
		head, header := bytes.NewBufferString(fmt.Sprintf("HTTP/1.1 %d %s\r\n", r.Status, http.StatusText(r.Status))), r.Header.Clone()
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
	field("WARC-Date", r.Date.UTC().Format(time.RFC3339Nano))
	field("WARC-Target-URI", r.Target)
	field("WARC-Refers-To", r.RefersTo)
	field("WARC-Block-Digest", digest(block))
	if place.Digest = digest(block); r.Kind == "response" {
		place.Digest = digest(payload)
		field("WARC-Payload-Digest", place.Digest)
	}
	if r.IsSummary {
		field("WARC-Truncated", "unspecified")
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

// PublicHeader drops what could be a credential, and the codings, which were undone when the reply was read.
func PublicHeader(header http.Header) http.Header {
	holds := func(text string, words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(text), word) })
	}
	public := http.Header{}
	for name, values := range header {
		if !holds(name, "cookie", "auth", "token", "session", "secret", "key", "csrf", "xsrf", "nonce", "jwt", "-encoding", "sitekeep-") &&
			!holds(strings.Join(values, " "), "sid=", "sessid", "sessionid", "token=") {
			public[name] = values
		}
	}
	return public
}
