package pdftext

import (
	"strings"
	"unicode/utf16"

	"github.com/ledongthuc/pdf"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

const lastCode = 0xffff

// A font turns the codes in a PDF's strings into text and widths.
type font struct {
	codeSize     int
	texts        map[int]string // its ToUnicode map, which outranks its encoding
	fallback     func(codes string) string
	widths       map[int]float64
	defaultWidth float64
}

func newFont(definition pdf.Value) *font {
	f := &font{codeSize: 1, texts: map[int]string{}, widths: map[int]float64{}, defaultWidth: 500}
	if stream := definition.Key("ToUnicode"); stream.Kind() == pdf.Stream {
		f.readMap(stream, definition)
	}
	if definition.Key("Subtype").Name() == "Type0" {
		f.codeSize, f.defaultWidth = 2, 1000
		f.fallback = namedDecoder(definition.Key("Encoding").Name())
		f.readCompositeWidths(definition.Key("DescendantFonts").Index(0))
		return f
	}
	f.fallback = (&pdf.Font{V: definition}).Encoder().Decode
	scale := 1.0
	if matrix := definition.Key("FontMatrix"); matrix.Len() > 0 {
		scale = matrix.Index(0).Float64() * 1000
	}
	first, widths := int(definition.Key("FirstChar").Int64()), definition.Key("Widths")
	for i := range widths.Len() {
		f.widths[first+i] = widths.Index(i).Float64() * scale
	}
	return f
}

// namedDecoder knows the predefined CJK encodings. The codes of any other are glyph numbers, which say nothing.
func namedDecoder(name string) func(string) string {
	for _, known := range []struct {
		mark string
		encoding.Encoding
	}{
		{"UCS2", utf16BigEndian()}, {"UTF16", utf16BigEndian()}, {"GB", simplifiedchinese.GBK},
		{"B5", traditionalchinese.Big5}, {"RKSJ", japanese.ShiftJIS}, {"KSC", korean.EUCKR},
	} {
		if strings.Contains(name, known.mark) {
			return func(codes string) string {
				text, _ := known.NewDecoder().String(codes)
				return text
			}
		}
	}
	return func(string) string { return "" }
}

func utf16BigEndian() encoding.Encoding { return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM) }

func (f *font) decode(codes string) (text string, width float64, glyphs int) {
	var out strings.Builder
	for i := 0; i+f.codeSize <= len(codes); i += f.codeSize {
		raw := codes[i : i+f.codeSize]
		code := codeOf(raw)
		if mapped, ok := f.texts[code]; ok {
			out.WriteString(mapped)
		} else if len(f.texts) > 0 {
			out.WriteString(f.fallback(raw))
		}
		advance, ok := f.widths[code]
		if !ok {
			advance = f.defaultWidth
		}
		width, glyphs = width+advance, glyphs+1
	}
	if len(f.texts) == 0 {
		return f.fallback(codes), width, glyphs
	}
	return out.String(), width, glyphs
}

func (f *font) readMap(stream, scratch pdf.Value) {
	// The parser panics at damage. The font keeps the entries before it.
	defer func() { _ = recover() }()
	pdf.Interpret(stream, func(stack *pdf.Stack, operator string) {
		switch operator {
		case "endbfchar":
			for stack.Len() >= 2 {
				text, code := stack.Pop(), stack.Pop()
				f.texts[codeOf(code.RawString())] = fromUTF16(text.RawString(), 0)
			}
		case "endbfrange":
			for stack.Len() >= 3 {
				texts, last, first := stack.Pop(), codeOf(stack.Pop().RawString()), codeOf(stack.Pop().RawString())
				for code := first; code <= last; code++ {
					if texts.Kind() == pdf.Array {
						f.texts[code] = fromUTF16(texts.Index(code-first).RawString(), 0)
					} else {
						f.texts[code] = fromUTF16(texts.RawString(), code-first)
					}
				}
			}
		}
		for stack.Len() > 0 {
			stack.Pop()
		}
		// A map opens with "findresource begin", which needs a dictionary to write in. Any will do.
		if operator == "findresource" {
			stack.Push(scratch)
		}
	})
}

func (f *font) readCompositeWidths(descendant pdf.Value) {
	if width := descendant.Key("DW"); !width.IsNull() {
		f.defaultWidth = width.Float64()
	}
	list := descendant.Key("W")
	for i := 0; i+1 < list.Len(); i += 2 {
		first, next := int(list.Index(i).Int64())&lastCode, list.Index(i+1)
		for j := range next.Len() {
			f.widths[first+j] = next.Index(j).Float64()
		}
		if next.Kind() != pdf.Array {
			for code := first; code <= int(next.Int64())&lastCode; code++ {
				f.widths[code] = list.Index(i + 2).Float64()
			}
			i++
		}
	}
}

func codeOf(raw string) (code int) {
	for i := range len(raw) {
		code = (code<<8 | int(raw[i])) & lastCode
	}
	return code
}

// fromUTF16 decodes raw after adding offset to its last unit.
func fromUTF16(raw string, offset int) string {
	var units []uint16
	for i := 0; i+1 < len(raw); i += 2 {
		units = append(units, uint16(codeOf(raw[i:i+2])))
	}
	if len(units) > 0 {
		units[len(units)-1] += uint16(offset)
	}
	return string(utf16.Decode(units))
}
