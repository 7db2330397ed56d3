package export

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/reason"
)

const (
	// Without a byte-order mark, Excel reads the file in the computer's own code page.
	byteOrderMark = "\ufeff"
	longestCell   = 32767 // in UTF-16 units
	fieldColumns  = 100
)

// writeCSV spools the records, since the columns are known only when all of them have been seen.
func writeCSV(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	isOurs := func(file *io.SectionReader) bool {
		head := opening(file, 1<<20)
		return bytes.HasPrefix(head, []byte(byteOrderMark+`"url","finalUrl",`)) && bytes.Contains(head, []byte(`,"`+layout.Site.ID+`"`+"\r\n"))
	}
	return oneFile{isOurs: isOurs, write: func(out *output) (Result, error) {
		spool, err := out.spool()
		if err != nil {
			return Result{}, err
		}
		spooled, uses := bufio.NewWriter(spool), map[string]int{}
		lines := jsonLines(spooled)
		result, err := eachRecord(ctx, layout, request, func(r *record) error {
			for name := range r.Fields {
				uses[name]++
			}
			return lines.Encode(r)
		})
		if err = cmp.Or(err, spooled.Flush()); err != nil {
			return Result{}, err
		}
		table := sheet{out: out.Writer, fields: commonest(uses)}
		table.heading()
		records := json.NewDecoder(io.NewSectionReader(spool, 0, 1<<62))
		records.UseNumber()
		for range result.Pages {
			var r record
			if err := cmp.Or(records.Decode(&r), ctx.Err()); err != nil {
				return Result{}, err
			}
			table.add(&r)
		}
		if table.cut > 0 {
			result.Notes = append(result.Notes, reason.ExportCellsCut.With("count", strconv.Itoa(table.cut)))
		}
		return result, nil
	}}.save(ctx, layout, request)
}

func commonest(uses map[string]int) []string {
	names := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	return names[:min(len(names), fieldColumns)]
}

// A sheet is a CSV file. Its writer keeps the first error for Flush.
type sheet struct {
	out    *bufio.Writer
	fields []string // those with a column of their own
	cut    int
}

func (s *sheet) heading() {
	_, _ = s.out.WriteString(byteOrderMark)
	names := []string{"url", "finalUrl", "title", "language", "type"}
	for _, field := range s.fields {
		names = append(names, "fields."+field)
	}
	s.row(append(names, "text", "fields", "kind", "author", "published", "tags",
		"foundIn", "lastmodRaw", "discoveredAt", "observedAt", "extractorVersion", "partialCopy", "site"))
}

func (s *sheet) add(r *record) {
	cells := []string{r.URL, r.FinalURL, textOr(r.Title), textOr(r.Language), textOr(r.Type)}
	for _, field := range s.fields {
		cells = append(cells, cellText(r.Fields[field]))
	}
	var fields strings.Builder
	if len(r.Fields) > 0 {
		_ = jsonLines(&fields).Encode(r.Fields) // they were just decoded
	}
	s.row(append(cells, r.Text, strings.TrimSpace(fields.String()), r.Kind, textOr(r.Author), textOr(r.Published), strings.Join(r.Tags, " | "),
		textOr(r.FoundIn), textOr(r.LastmodRaw), textOr(r.DiscoveredAt),
		textOr(r.ObservedAt), r.ExtractorVersion, strconv.FormatBool(r.PartialCopy), r.Site))
}

func cellText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case []any:
		texts := make([]string, len(value))
		for i, each := range value {
			texts[i] = cellText(each)
		}
		return strings.Join(texts, " | ")
	}
	return fmt.Sprint(value)
}

// row quotes every cell, which encoding/csv won't, so that an importer that also splits at ";" or tabs leaves them whole.
func (s *sheet) row(cells []string) {
	for i, cell := range cells {
		cell, wasCut := fitted(defused(cell))
		if wasCut {
			s.cut++
		}
		cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	_, _ = s.out.WriteString(strings.Join(cells, ",") + "\r\n")
}

// defused puts an apostrophe before what a spreadsheet would run as a formula. A negative number stays a number.
func defused(cell string) string {
	start := strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	if strings.IndexAny(start, "=+-@＝＋－＠") != 0 {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil && strings.Trim(cell, "-.0123456789") == "" {
		return cell
	}
	return "'" + cell
}

func fitted(cell string) (_ string, wasCut bool) {
	units, end := 0, 0
	for at, r := range cell {
		if units < longestCell {
			end = at
		}
		if units += utf16.RuneLen(r); units > longestCell {
			return cell[:end] + "…", true
		}
	}
	return cell, false
}
