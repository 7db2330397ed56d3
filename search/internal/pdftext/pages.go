package pdftext

import (
	"bytes"
	"iter"
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/ledongthuc/pdf"
)

const (
	deepestTree = 32
	deepestForm = 4
)

func titleAndPages(content []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		// The parser wants the end marker last, where some servers append a page of their own.
		if end := bytes.LastIndex(content, []byte("%%EOF")); end > 0 {
			content = append(content[:end], "%%EOF\n"...)
		}
		// It also refuses version 2.0, whose syntax is the same.
		if bytes.HasPrefix(content, []byte("%PDF-2.0")) {
			copy(content, "%PDF-1.7")
		}
		file, err := pdf.NewReader(bytes.NewReader(content), int64(len(content)))
		if err != nil || !yield(file.Trailer().Key("Info").Key("Title").Text()) {
			return
		}
		fonts := map[string]*font{}
		var visit func(node pdf.Value, depth int) bool
		visit = func(node pdf.Value, depth int) bool {
			kids := node.Key("Kids")
			if kids.IsNull() {
				return yield(pageText(pdf.Page{V: node}, fonts))
			}
			for i := range kids.Len() {
				if depth > deepestTree || !visit(kids.Index(i), depth+1) {
					return false
				}
			}
			return true
		}
		visit(file.Trailer().Key("Root").Key("Pages"), 0)
	}
}

func pageText(page pdf.Page, fonts map[string]*font) (text string) {
	t := typesetter{fonts: fonts, scaleX: 1, scaleY: 1}
	// The parser panics at damage. The page keeps what came before it.
	defer func() { _, text = recover(), string(t.out) }()
	if contents := page.V.Key("Contents"); !contents.IsNull() {
		t.run(contents, page.Resources(), 0)
	}
	return ""
}

// A typesetter follows the pen far enough to tell where words, lines and paragraphs end.
type typesetter struct {
	out   []byte
	fonts map[string]*font

	font                   *font
	size, leading, spacing float64
	scaleX, scaleY         float64
	lineX, x, y            float64
	lastX, lastY           float64
}

func (t *typesetter) run(stream, resources pdf.Value, depth int) {
	named := map[string]*font{}
	pdf.Interpret(stream, func(stack *pdf.Stack, operator string) {
		// Operands are counted from the last.
		var operands [6]pdf.Value
		for i := 0; stack.Len() > 0; i++ {
			if value := stack.Pop(); i < len(operands) {
				operands[i] = value
			}
		}
		switch operator {
		case "Tf":
			name := operands[1].Name()
			if named[name] == nil {
				named[name] = t.load(resources.Key("Font").Key(name))
			}
			t.font, t.size = named[name], operands[0].Float64()
		case "Do":
			if form := resources.Key("XObject").Key(operands[0].Name()); form.Key("Subtype").Name() == "Form" && depth < deepestForm {
				inner := form.Key("Resources")
				if inner.IsNull() {
					inner = resources
				}
				t.run(form, inner, depth+1)
			}
		default:
			t.obey(operator, operands)
		}
	})
}

func (t *typesetter) load(definition pdf.Value) *font {
	key := definition.String()
	if t.fonts[key] == nil {
		t.fonts[key] = newFont(definition)
	}
	return t.fonts[key]
}

func (t *typesetter) obey(operator string, operands [6]pdf.Value) {
	number := func(i int) float64 { return operands[i].Float64() }
	switch operator {
	case "BT":
		t.scaleX, t.scaleY, t.lineX, t.x, t.y = 1, 1, 0, 0, 0
	case "Tm":
		t.scaleX, t.scaleY = math.Hypot(number(5), number(4)), math.Hypot(number(3), number(2))
		t.lineX, t.x, t.y = number(1), number(1), number(0)
	case "TD":
		t.leading = -number(0)
		t.moveLine(number(1), number(0))
	case "Td":
		t.moveLine(number(1), number(0))
	case "TL":
		t.leading = number(0)
	case "Tc":
		t.spacing = number(0)
	case "T*", "'", `"`:
		t.moveLine(0, -max(t.leading, t.size))
		t.show(operands[0].RawString())
	case "Tj":
		t.show(operands[0].RawString())
	case "TJ":
		for i := range operands[0].Len() {
			piece := operands[0].Index(i)
			t.x -= piece.Float64() / 1000 * t.size * t.scaleX
			t.show(piece.RawString())
		}
	}
}

func (t *typesetter) moveLine(dx, dy float64) {
	t.lineX += dx * t.scaleX
	t.x, t.y = t.lineX, t.y+dy*t.scaleY
}

func (t *typesetter) show(codes string) {
	if codes == "" {
		return
	}
	if t.font == nil {
		t.font = newFont(pdf.Value{})
	}
	text, width, glyphs := t.font.decode(codes)
	em, drop := math.Abs(t.size*t.scaleY), math.Abs(t.y-t.lastY)
	switch gap := t.x - t.lastX; {
	case len(t.out) == 0:
	case drop > 1.9*em:
		t.out = append(t.out, '\n')
	case drop > 0.6*em && t.endsInBrokenWord(text):
		t.out = t.out[:len(t.out)-1]
	case drop > 0.6*em || gap > 0.14*em || gap < -em:
		t.out = append(bytes.TrimRight(t.out, " "), ' ')
	}
	t.out = append(t.out, text...)
	t.x += (width/1000*t.size + t.spacing*float64(glyphs)) * t.scaleX
	t.lastX, t.lastY = t.x, t.y
}

func (t *typesetter) endsInBrokenWord(next string) bool {
	before, hyphenated := bytes.CutSuffix(t.out, []byte("-"))
	last, _ := utf8.DecodeLastRune(before)
	first, _ := utf8.DecodeRuneInString(next)
	return hyphenated && unicode.IsLower(last) && unicode.IsLower(first)
}
