package http1

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

const (
	// LongestHead is the most bytes that a reply may have before its body.
	LongestHead = 256 << 10
	mostJunk    = 4 // before "HTTP": a byte order mark, or the last reply's line end
	mostInterim = 32
)

// A head is a reply's status line and header.
type head struct {
	minor    int // of the version, 1.0 or 1.1
	status   int
	fields   []field
	doubtful bool
}

type field struct{ name, value string }

// readHead reads up to the body, passing over interim (1xx) replies.
func readHead(source *bufio.Reader, rules Rules) (*head, error) {
	for range mostInterim {
		h := &head{status: http.StatusOK}
		found, err := h.findStatusLine(source)
		switch {
		case err != nil:
			return nil, err
		case !found && rules.Bare && beginsLikeAFile(source):
			return h, nil
		case !found:
			return nil, Malformed("it is not HTTP")
		}
		err = h.readLines(source)
		// A redirect that ends without its blank line has said all that it had to.
		if errors.Is(err, io.ErrUnexpectedEOF) && !rules.Secure && h.status/100 == 3 && len(h.values("Location")) > 0 {
			h.doubtful, err = true, nil
		}
		if err != nil || h.status >= 200 {
			return h, err
		}
		rules.Bare = false
	}
	return nil, Malformed("it has too many interim replies")
}

func beginsLikeAFile(source *bufio.Reader) bool {
	first, err := source.Peek(1)
	return err == nil && first[0] > ' '
}

// findStatusLine skips what comes before the status line, if there is one.
func (h *head) findStatusLine(source *bufio.Reader) (found bool, err error) {
	for skipped := 0; ; skipped++ {
		first, err := source.Peek(1)
		if err != nil {
			return false, err
		}
		if !bytes.ContainsAny(first, " \t\r\n\x00") || skipped > LongestHead {
			break
		}
		_, _ = source.Discard(1)
		h.doubtful = true
	}
	start, err := source.Peek(mostJunk + len("HTTP"))
	if err != nil {
		return false, err
	}
	if bytes.HasPrefix(start, []byte("ICY ")) { // internet radio's own word for HTTP/1.0
		return true, nil
	}
	for junk := range mostJunk + 1 {
		if bytes.EqualFold(start[junk:junk+len("HTTP")], []byte("HTTP")) {
			_, _ = source.Discard(junk)
			h.doubtful = h.doubtful || junk > 0
			return true, nil
		}
	}
	return false, nil
}

func (h *head) readLines(source *bufio.Reader) error {
	var lines []string
	for room := LongestHead; ; {
		line, err := readLine(source, room)
		if err != nil || len(line) == 0 {
			if errors.Is(err, io.EOF) {
				err = io.ErrUnexpectedEOF
			}
			return errors.Join(err, h.parse(lines))
		}
		room -= len(line) + 1
		// A carriage return ends a line even by itself.
		lines = slices.AppendSeq(lines, strings.FieldsFuncSeq(string(line), func(r rune) bool { return r == '\r' }))
	}
}

func (h *head) parse(lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	for rest := lines[1:]; len(rest) > 0; {
		folded := 1
		for folded < len(rest) && (rest[folded][0] == ' ' || rest[folded][0] == '\t') {
			rest[folded] = strings.TrimLeft(rest[folded], " \t")
			folded++
		}
		h.addField(strings.Join(rest[:folded], " "))
		rest = rest[folded:]
	}
	return h.parseStatus(lines[0])
}

func (h *head) parseStatus(line string) error {
	version, rest, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	if _, number, _ := strings.Cut(version, "/"); len(number) >= 3 && number[1] == '.' && number >= "1.1" && number[0] <= '9' {
		h.minor = 1
	}
	rest = strings.TrimLeft(rest, " ")
	digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
	if digits == "" {
		h.doubtful = true
		return nil
	}
	status, err := strconv.Atoi(digits)
	if err != nil || status < 100 || status > 999 {
		return Malformed("its status has no meaning")
	}
	h.status = status
	return nil
}

func (h *head) addField(line string) {
	name, value, named := strings.Cut(line, ":")
	name = strings.TrimRight(name, " \t")
	if !named || !httpguts.ValidHeaderFieldName(name) {
		h.doubtful = true
		return
	}
	clean := []byte(value) // in any encoding, so not read as letters
	for i, c := range clean {
		if c < ' ' && c != '\t' || c == 0x7f {
			clean[i], h.doubtful = ' ', true
		}
	}
	h.fields = append(h.fields, field{http.CanonicalHeaderKey(name), strings.Trim(string(clean), " \t")})
}

// values lists a header's values, whether they stand on one line or several.
func (h *head) values(name string) []string {
	var all []string
	for _, f := range h.fields {
		if f.name == name {
			for value := range strings.SplitSeq(f.value, ",") {
				all = append(all, strings.ToLower(strings.TrimSpace(value)))
			}
		}
	}
	return all
}

// framing says where the body ends.
func (h *head) framing() (length int64, chunked bool, err error) {
	if h.status == http.StatusNoContent || h.status == http.StatusNotModified {
		return 0, false, nil
	}
	codings, lengths := h.values("Transfer-Encoding"), h.values("Content-Length")
	chunked = h.minor == 1 && slices.Contains(codings, "chunked")
	if len(codings)+len(lengths) > 1 || len(codings) == 1 && !chunked {
		h.doubtful = true
	}
	switch lengths = slices.Compact(lengths); {
	case chunked:
		return 0, true, nil
	case len(lengths) > 1:
		return 0, false, Malformed("it states two different lengths")
	case len(lengths) == 1:
		if length, err := strconv.ParseUint(lengths[0], 10, 62); err == nil {
			return int64(length), false, nil
		}
	}
	return untilClosed, false, nil
}

func (h *head) writeTo(out *bytes.Buffer, length int64, chunked bool) {
	fmt.Fprintf(out, "HTTP/1.%d %d \r\n", h.minor, h.status)
	for _, f := range h.fields {
		if f.name != "Content-Length" && f.name != "Transfer-Encoding" && f.name != "Trailer" {
			fmt.Fprintf(out, "%s: %s\r\n", f.name, f.value)
		}
	}
	if chunked {
		out.WriteString("Transfer-Encoding: chunked\r\n")
	} else if length != untilClosed {
		fmt.Fprintf(out, "Content-Length: %d\r\n", length)
	}
	if h.doubtful {
		out.WriteString("Connection: close\r\n")
	}
	out.WriteString("\r\n")
}
