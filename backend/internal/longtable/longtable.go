// Package longtable takes most rows out of a page's very long tables, so that the page can be parsed in little memory.
// A parsed cell takes some fifty times the room of its markup.
package longtable

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

const (
	smallPage = 512 << 10
	keptRows  = 200 // enough to tell what the table is for
	runRows   = 1000
	widest    = 200
)

// A Run is rows that were taken out. One row as wide as the widest stands in their place, with Mark in its first cell.
type Run struct {
	Mark  string
	rows  []byte
	width int
}

// Table is a page with only the run's rows, under a heading of dashes.
func (r Run) Table() []byte {
	return fmt.Appendf(nil, "<table><tr>%s</tr>%s</table>", strings.Repeat("<th>-</th>", r.width), r.rows)
}

// Split takes a stored page, in which every element is closed. A row that holds a table stays.
func Split(page []byte) (abridged []byte, runs []Run) {
	if len(page) < smallPage {
		return page, nil
	}
	s := splitter{page: page}
	for tokens, at := html.NewTokenizer(bytes.NewReader(page)), 0; ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			s.endRun()
			return append(s.out, page[s.copied:]...), s.runs
		}
		start := at
		if at += len(tokens.Raw()); kind == html.StartTagToken || kind == html.EndTagToken {
			s.tag(tokens, kind == html.StartTagToken, start, at)
		}
	}
}

type splitter struct {
	page, out []byte
	copied    int // of page, to out
	runs      []Run

	rows, rowStart, rowWidth int // rowStart is 0 outside a row that may go
	runStart, runEnd         int
	runSize, runWidth        int
}

func (s *splitter) tag(tokens *html.Tokenizer, opens bool, start, end int) {
	switch name, more := tokens.TagName(); string(name) {
	case "table":
		s.endRun()
		s.rows, s.rowStart = 0, 0
	case "thead", "tbody", "tfoot":
		s.endRun()
	case "td", "th":
		span := 1
		for more {
			var key, value []byte
			if key, value, more = tokens.TagAttr(); string(key) == "colspan" {
				span, _ = strconv.Atoi(string(value))
			}
		}
		if opens {
			s.rowWidth = min(s.rowWidth+min(max(span, 1), widest), widest)
		}
	case "tr":
		if opens {
			s.rows, s.rowStart, s.rowWidth = s.rows+1, start, 0
		} else if s.rows > keptRows && s.rowStart > 0 {
			s.takeRow(end)
		}
	}
}

func (s *splitter) takeRow(end int) {
	if s.runSize == 0 {
		s.runStart = s.rowStart
	}
	s.runEnd, s.runSize, s.runWidth, s.rowStart = end, s.runSize+1, max(s.runWidth, s.rowWidth, 1), 0
	if s.runSize == runRows {
		s.endRun()
	}
}

func (s *splitter) endRun() {
	if s.runSize == 0 {
		return
	}
	// No page can hold a digest of its own rows.
	rows := s.page[s.runStart:s.runEnd]
	run := Run{fmt.Sprintf("sitekeeprows%.8xn%dx", sha256.Sum256(rows), len(s.runs)), rows, s.runWidth}
	s.out = fmt.Appendf(s.out, "%s<tr><td>%s</td>%s</tr>", s.page[s.copied:s.runStart], run.Mark, strings.Repeat("<td></td>", run.width-1))
	s.runs, s.copied, s.runSize, s.runWidth = append(s.runs, run), s.runEnd, 0, 0
}
