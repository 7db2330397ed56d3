package layout

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
)

// Line is all the text in b, on one line.
func (b *Box) Line() string {
	return Squeeze(b.PlainText(func(*Box) bool { return false }))
}

// Squeeze reduces each run of white space to one space, and drops what has no width.
func Squeeze(text string) string {
	return string(bytes.TrimRight(AppendSqueezed(nil, text), " "))
}

// AppendSqueezed is Squeeze for text that continues a line. It may leave one trailing space.
func AppendSqueezed(line []byte, text string) []byte {
	for i := 0; i < len(text); {
		start := i
		for i < len(text) && (text[i] > ' ' && text[i] < 0x7f || text[i] == ' ' && i > start && text[i-1] != ' ') {
			i++
		}
		line = append(line, text[start:i]...)
		if i == len(text) {
			break
		}
		if text[i] <= ' ' {
			if len(line) > 0 && line[len(line)-1] > ' ' {
				line = append(line, ' ')
			}
			for i < len(text) && text[i] <= ' ' {
				i++
			}
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		switch {
		case r == '\u00ad' || r == '\u200b' || r == '\u2060' || r == '\ufeff':
		case !unicode.IsSpace(r) && !unicode.IsControl(r):
			line = utf8.AppendRune(line, r)
		case len(line) > 0 && line[len(line)-1] > ' ':
			line = append(line, ' ')
		}
	}
	return line
}

// PlainText lays b out as text, without the boxes that skip refuses: a blank line between paragraphs,
// a line for each list item and table row, tabs between cells, and code as it was written.
func (b *Box) PlainText(skip func(*Box) bool) string {
	w := textWriter{skip: skip}
	w.write(b, false)
	return string(bytes.TrimRight(w.out, " \t\n"))
}

type textWriter struct {
	skip    func(*Box) bool
	out     []byte
	pending string // the widest separator asked for since the last text
	inCell  bool   // in a cell of a table of data, whose row stays on one line
}

func (w *textWriter) write(b *Box, verbatim bool) {
	if b.IsText() {
		w.writeText(b, verbatim)
		return
	}
	separator := separatorAround(b)
	if b.DataAtom == atom.Br && (verbatim || w.pending == "\n") {
		w.pending += "\n"
	}
	w.separate(separator)
	if w.skip(b) {
		return
	}
	wasInCell := w.inCell
	w.inCell = wasInCell || separator == "\t" && b.Text < 300
	for child := range b.Children() {
		w.write(child, verbatim || b.DataAtom == atom.Pre)
	}
	w.inCell = wasInCell
	w.separate(separator)
}

func (w *textWriter) writeText(b *Box, verbatim bool) {
	if w.pending != "" && len(w.out) > 0 {
		if b.Text == 0 && !verbatim {
			return
		}
		w.out = append(bytes.TrimRight(w.out, " \n"), w.pending...)
	}
	w.pending = ""
	if verbatim {
		w.out = append(w.out, b.Data...)
	} else {
		w.out = AppendSqueezed(w.out, b.Data)
	}
}

func (w *textWriter) separate(separator string) {
	if w.inCell && separator != "" {
		separator = " "
	}
	width := func(s string) int { return 3*strings.Count(s, "\n") + strings.Count(s, "\t") + len(s) }
	if width(separator) > width(w.pending) {
		w.pending = separator
	}
}

func separatorAround(b *Box) string {
	switch b.DataAtom {
	case atom.Td, atom.Th:
		return "\t"
	case atom.Br, atom.Li, atom.Tr, atom.Dt, atom.Dd, atom.Thead, atom.Tbody, atom.Tfoot, atom.Div:
		return "\n"
	case atom.Button, atom.Label:
		return " "
	}
	if b.Block {
		return "\n\n"
	}
	if b.IsPopUp() {
		return " "
	}
	return ""
}
