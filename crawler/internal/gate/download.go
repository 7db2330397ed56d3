package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

const (
	noteSuffix = ".json"
	// A download is made durable at each hundredth of its length, which is the most that a crash costs, or at this.
	leastCheckpoint = 4 << 20
)

// A download is a large body that can be fetched in pieces.
type download struct {
	path      string // "" if it lasts only as long as its request
	scratch   string
	target    *target
	transfers *Transfers
	release   func()

	note     downloadNote
	file     *os.File // nil until there is something to carry on
	size     int64
	furthest int64 // the greatest size that it has had
	misfits  int   // pieces that did not fit. The first may mean that the file has changed; more, that the server cannot give any
	hash     hash.Hash
}

// A downloadNote lies beside an unfinished file, and says what that is a part of.
type downloadNote struct {
	Header  http.Header `json:"header"`
	Length  int64       `json:"length"`
	Durable int64       `json:"durable"` // bytes that are known to be on the disk
}

// validator names one version of a file, or is "". A weak ETag does not promise the same bytes.
func validator(header http.Header) string {
	if tag := header.Get("Etag"); tag != "" && !strings.HasPrefix(tag, "W/") {
		return tag
	}
	return header.Get("Last-Modified")
}

// load takes up what an earlier run left, if that is sound and within the limit.
func (d *download) load(limit int64) {
	text, err := os.ReadFile(d.path + noteSuffix)
	if err != nil {
		return
	}
	if json.Unmarshal(text, &d.note) != nil || d.note.Length > limit || d.note.Durable >= d.note.Length {
		d.discard()
		return
	}
	if d.file, err = os.OpenFile(d.path, os.O_RDWR, 0); err == nil {
		d.hash = sha256.New()
		d.size, err = io.CopyN(d.hash, d.file, d.note.Durable)
	}
	if d.furthest = d.size; err != nil {
		d.discard()
	}
}

// begin starts a file afresh, for a reply that is at its first byte.
func (d *download) begin(header http.Header, length int64) (err error) {
	d.discard()
	d.note, d.hash = downloadNote{Header: header.Clone(), Length: length}, sha256.New()
	d.note.Header.Del("Set-Cookie")
	if d.path == "" {
		d.file, err = createScratch(d.scratch)
	} else if err = os.MkdirAll(filepath.Dir(d.path), 0o700); err == nil {
		d.file, err = os.OpenFile(d.path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	}
	return err
}

// askForRest returns a request's header, made to ask for what is missing if anything is held.
func (d *download) askForRest(plain http.Header) http.Header {
	if d.size == 0 || d.misfits > 1 {
		return plain
	}
	header := plain.Clone()
	header.Set("Range", fmt.Sprintf("bytes=%d-", d.size))
	header.Set("If-Range", validator(d.note.Header))
	header.Set("Accept-Encoding", "identity")
	return header
}

// continuedBy reports that a 206 reply is the next piece of the same version. Not every server heeds If-Range.
func (d *download) continuedBy(piece *Stream) bool {
	var first, last, length int64
	_, err := fmt.Sscanf(piece.Header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &length)
	packed := piece.expected == 0
	return err == nil && d.file != nil && !packed && first == d.size && length == d.note.Length &&
		validator(piece.Header) == validator(d.note.Header)
}

func (d *download) Write(p []byte) (int, error) {
	n, err := d.file.WriteAt(p, d.size)
	d.hash.Write(p[:n])
	if d.size += int64(n); err == nil && d.size-d.note.Durable >= max(leastCheckpoint, d.note.Length/100) {
		d.checkpoint()
	}
	return n, err
}

// checkpoint may fail: that costs only a longer fetch next time.
func (d *download) checkpoint() {
	if d.note.Durable = d.size; d.path != "" && d.size < d.note.Length && d.file.Sync() == nil {
		text, _ := json.Marshal(d.note)
		if os.WriteFile(d.path+".new", text, 0o600) == nil {
			_ = os.Rename(d.path+".new", d.path+noteSuffix)
		}
	}
}

// finish hands the whole file over to a reply, as if it had come in one piece.
func (d *download) finish(reply *Response) error {
	if reply.Status != http.StatusOK {
		reply.Status, reply.Header = http.StatusOK, d.note.Header
	}
	reply.Body = make([]byte, headBytes)
	if _, err := d.file.ReadAt(reply.Body, 0); err != nil {
		return err
	}
	done := *d
	reply.spill = &bodyFile{file: d.file, size: d.size, digest: hex.EncodeToString(d.hash.Sum(nil)), closed: func() {
		done.discard()
		done.release()
	}}
	reply.spill.retain()
	reply.free = reply.spill.release
	d.file, d.release = nil, func() {}
	return nil
}

func (d *download) discard() {
	if d.file != nil {
		_ = d.file.Close()
	}
	if d.file, d.size = nil, 0; d.path != "" {
		_ = errors.Join(os.Remove(d.path+noteSuffix), os.Remove(d.path)) // neither need exist
	}
}

// close keeps an unfinished file for the next request.
func (d *download) close() {
	if d.file != nil && d.size == 0 {
		d.discard()
	} else if d.file != nil {
		d.checkpoint()
		_ = d.file.Close()
	}
	d.transfers.End(d.target.address)
	d.release()
}
