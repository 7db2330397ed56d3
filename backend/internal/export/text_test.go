package export

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"sitekeep/crawler/reason"
)

func TestMarkdownKeepsCodeTablesPicturesAndLinks(t *testing.T) {
	library, _ := nursery(t)
	site := library.Save(start, item{URL: "/shop/PLUM.md", Type: "text/markdown", Content: "theirs"})
	dest, _, _ := exported(t, site, Request{Format: "markdown"})
	files := filesIn(t, dest)
	wantAll(t, files["index.md"], "---\ntitle: \"Nursery\"\nurl: \"https://site.test/\"\n", "# Nursery",
		"[our pears](shop/%E6%A2%A8.md#care)", "[plums](shop/plum-2.md)", "[the guide](guide/index.md)", "[prices](prices.pdf)", "(https://elsewhere.test/")
	wantAll(t, files["shop/梨.md"], `title: "梨 \"Pear\" <b>"`, "![A pear](../pear.png)")
	wantAll(t, files["guide/index.md"], "```python\ndig(depth)\n  fill(\"<a href=x>\")\n```", "| Soil | Needs |\n|---|---|\n| Clay \\| wet | grit",
		"2^3", "![Plan](../plan.svg)")
	wantAll(t, files[notesContents], `[梨 "Pear" \<b\>](shop/%E6%A2%A8.md)`)
	wantNone(t, files["index.md"]+files["guide/index.md"]+files["shop/plum-2.md"], "Menu home", "<script", "secret")
	if files["pear.png"] != picture(t, 60) || files["shop/PLUM.md"] != "theirs" || files["plan.svg"] == "" || files["bark.png"] != "" {
		t.Error("the folder should hold the linked files and the pictures that the text shows, and no others")
	}
	if _, err := Write(t.Context(), site, Request{Dest: dest}); !reason.ExportFolderTaken.Is(err) {
		t.Errorf("a folder export over the notes: %v", err)
	}
}

func TestJSONLinesHaveProvenanceAndStructuredData(t *testing.T) {
	_, site := nursery(t)
	_, content, result := exported(t, site, Request{Format: "jsonl"})
	var records []map[string]any
	for line := range strings.Lines(content) {
		var r map[string]any
		must(t, json.Unmarshal([]byte(line), &r))
		records = append(records, r)
		for _, key := range strings.Fields("url finalUrl title text language type fields foundIn lastmodRaw discoveredAt observedAt extractorVersion") {
			if _, found := r[key]; !found {
				t.Errorf("no %s in %s", key, line)
			}
		}
	}
	if len(records) != 4 || result.Pages != 4 || records[0]["type"] != nil || records[0]["lastmodRaw"] != nil {
		t.Fatalf("got %v", records)
	}
	wantAll(t, fmt.Sprint(records[1]), "type:Product", "name:雪梨 price:12.5 priceCurrency:CNY", "observedAt:2024-03-05T12:00:00Z", "秋天成熟")
	wantNone(t, content, "Menu home")

	_, content, result = exported(t, site, Request{Format: "jsonl", Type: "product"})
	if strings.Count(content, "\n") != 2 || result.Pages != 2 || fmt.Sprint(result.Notes) != "[1 of 2 product records lack a main field (price).]" {
		t.Errorf("got %+v", result)
	}
}

func TestACSVOpensInASpreadsheet(t *testing.T) {
	library, _ := nursery(t)
	site := library.Save(start, item{URL: "/long", Content: "<p>" + strings.Repeat("🌳", longestCell)})
	_, content, result := exported(t, site, Request{Format: "csv"})
	body, marked := strings.CutPrefix(content, "\xef\xbb\xbf")
	rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	if err != nil || !marked || len(rows) != 6 {
		t.Fatal(err, marked, len(rows))
	}
	cell := func(row int, column string) string { return rows[row][slices.Index(rows[0], column)] }
	got := []string{cell(2, "fields.name"), cell(2, "fields.price"), cell(2, "title"), cell(3, "title"), cell(3, "fields.name"), cell(3, "fields.weight")}
	if want := []string{"雪梨", "12.50", `梨 "Pear" <b>`, "'=SUM(A1)", "'@plum", "-3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if long := cell(5, "text"); len(utf16.Encode([]rune(long))) != longestCell || !strings.HasSuffix(long, "🌳…") || len(result.Notes) != 1 {
		t.Errorf("a cell of %d bytes, and notes %v", len(long), result.Notes)
	}
}

func TestNoCellRunsAsAFormula(t *testing.T) {
	for _, cell := range []string{"=1", "+1", "-1+1", "@x", "\t=1", "\r\n =1", "\u200b=1", "＝1", "-inf", "-1e3+A1"} {
		if got := defused(cell); got != "'"+cell {
			t.Errorf("%q gave %q", cell, got)
		}
	}
	for _, cell := range []string{"", "a=1", "-1.5", "梨"} {
		if got := defused(cell); got != cell {
			t.Errorf("%q gave %q", cell, got)
		}
	}
}

func TestAnOptionOrTypeThatDoesNotFitIsExplained(t *testing.T) {
	_, site := nursery(t)
	dir := t.TempDir()
	for code, request := range map[reason.Code]Request{
		reason.ExportNoSuchType:  {Format: "csv", Type: "Recipe"},
		reason.ExportNoTypes:     {Format: "jsonl", Type: "Recipe", Section: "/guide"},
		reason.ExportWrongOption: {Format: "zip", Type: "Product"},
		reason.ExportNoPages:     {Format: "epub", Section: "/prices.pdf"},
		reason.AppBaseForeign:    {Format: "app", Base: "text_test.go"},
		reason.AppBaseUnreadable: {Format: "app", Base: filepath.Join(dir, "absent")},
	} {
		request.Dest = filepath.Join(dir, "new", "out")
		_, err := Write(t.Context(), site, request)
		if left, _ := os.ReadDir(dir); !code.Is(err) || len(left) > 0 {
			t.Errorf("%+v gave %v and left %v, want %s", request, err, left, code)
		}
	}
}
