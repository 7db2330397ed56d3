package http1

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/iotest"
)

const (
	ok      = "HTTP/1.1 200 OK\r\n"
	five    = "Content-Length: 5\r\n\r\nplums"
	chunked = ok + "Transfer-Encoding: chunked\r\n\r\n"
)

func mend(source io.Reader) *bufio.Reader {
	return bufio.NewReader(&replies{source: bufio.NewReader(source), rules: Rules{Bare: true}})
}

func read(stream *bufio.Reader) (*http.Response, string, error) {
	if _, err := stream.Peek(1); err != nil {
		return nil, "", err
	}
	reply, err := http.ReadResponse(stream, nil)
	if err != nil {
		return nil, "", err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	return reply, string(body), err
}

func readable() map[string]string {
	return map[string]string{
		"sound":                      ok + five,
		"bare line feeds":            "HTTP/1.1 200 OK\nContent-Length: 5\n\nplums",
		"junk before the status":     "\r\n\xef\xbb\xbf" + ok + five,
		"lower case":                 "http/1.1 200 ok\r\n" + five,
		"no version":                 "HTTP 200 OK\r\n" + five,
		"a later version":            "HTTP/2.0 200\r\n" + five,
		"no status":                  "HTTP/1.1 OK\r\n" + five,
		"status and words together":  "HTTP/1.1   200OK\r\n" + five,
		"interim replies":            "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\nLink: x\r\n\r\n" + ok + five,
		"no colon":                   ok + "Cache-Control private\r\n" + five,
		"no name":                    ok + ": x\r\n" + five,
		"a foreign name":             ok + "X-标题: a\r\n" + five,
		"an indented first line":     ok + " Server: x\r\n" + five,
		"control codes":              ok + "Server: a\x00\x01\x7fb\r\n" + five,
		"a space before the colon":   ok + "Content-Length : 5\r\n\r\nplums and more",
		"a folded length":            ok + "Content-Length:\r\n\t5\r\n\r\nplums and more",
		"a bare carriage return":     ok + "Server: x\r" + five + " and more",
		"a length twice":             ok + "Content-Length: 5, 5\r\n" + five,
		"a length that is no number": ok + "Content-Length: -1\r\n\r\nplums",
		"an unknown coding":          ok + "Transfer-Encoding: identity\r\n" + five,
		"chunked in 1.0":             "HTTP/1.0 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nplums",
		"chunked twice and a length": ok + "Transfer-Encoding: Chunked\r\nContent-Length: 2\r\n" + chunked[len(ok):] + "5\r\nplums\r\n0\r\n\r\n",
		"chunks with bare feeds":     chunked + "2\npl\n3\nums\n0\n\n",
		"padded chunk sizes":         chunked + "00000000000000000002  \r\npl\r\n\r\n3 ;a=b\r\nums\r\n0\r\nno trailer\r\n\r\n",
		"no line after the last":     chunked + "5\r\nplums\r\n0\r\n",
		"a forbidden trailer":        ok + "Trailer: Content-Length\r\n" + chunked[len(ok):] + "5\r\nplums\r\n0\r\n\r\n",
	}
}

func TestSloppyRepliesAreRead(t *testing.T) {
	for name, raw := range readable() {
		for _, source := range []io.Reader{strings.NewReader(raw), iotest.OneByteReader(strings.NewReader(raw))} {
			if reply, body, err := read(mend(source)); err != nil || reply.StatusCode != http.StatusOK || body != "plums" {
				t.Errorf("%s: got %q, %v", name, body, err)
			}
		}
	}
}

func TestBrokenRepliesFail(t *testing.T) {
	for name, raw := range map[string]string{
		"nothing":         "",
		"half a header":   ok + "Server: x\r\n",
		"half a body":     ok + five[:len(five)-1],
		"two lengths":     ok + "Content-Length: 4\r\n" + five,
		"no last chunk":   chunked + "5\r\nplums\r\n",
		"a long chunk":    chunked + "4\r\nplums\r\n0\r\n\r\n",
		"no chunks":       chunked + "plums\r\n",
		"a signed chunk":  chunked + "+5\r\nplums\r\n0\r\n\r\n",
		"an endless head": ok + strings.Repeat("A: b\r\n", LongestHead) + five,
	} {
		if _, body, err := read(mend(strings.NewReader(raw))); err == nil {
			t.Errorf("%s passed for %q", name, body)
		}
	}
}

func TestABareReplyCountsOnlyWhereItIsAllowed(t *testing.T) {
	const page = "<html>plums</html>"
	if _, body, err := read(mend(strings.NewReader(page))); body != page {
		t.Errorf("got %q, %v", body, err)
	}
	if _, _, err := read(bufio.NewReader(&replies{source: bufio.NewReader(strings.NewReader(page))})); !errors.Is(err, Malformed("it is not HTTP")) {
		t.Errorf("on another port: %v", err)
	}
}

func TestOnlyASoundReplyIsFollowedByAnother(t *testing.T) {
	for first, want := range map[string]bool{
		ok + five: true, chunked + "5\r\nplums\r\n0\r\n\r\n": true,
		ok + "no colon\r\n" + five: false, ok + five + ok + five: false, ok + five + "\n": false,
	} {
		stream := mend(io.MultiReader(strings.NewReader(first), strings.NewReader(ok+five)))
		if _, _, err := read(stream); err != nil {
			t.Fatal(err)
		}
		if _, _, err := read(stream); (err == nil) != want {
			t.Errorf("after %q: %v", first, err)
		}
	}
}

// FuzzMend checks that net/http takes every head that is handed on, and that packet boundaries change nothing.
func FuzzMend(f *testing.F) {
	for _, raw := range readable() {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		stream := mend(strings.NewReader(raw))
		if _, err := stream.Peek(1); err != nil {
			return
		}
		reply, body, err := read(stream)
		if reply == nil {
			t.Fatalf("net/http refuses the mended head: %v", err)
		}
		_, slowly, slowErr := read(mend(iotest.OneByteReader(strings.NewReader(raw))))
		if (err == nil) != (slowErr == nil) || err == nil && body != slowly || len(body) > len(raw) {
			t.Fatalf("%q, %v at once; %q, %v byte by byte", body, err, slowly, slowErr)
		}
	})
}
