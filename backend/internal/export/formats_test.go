package export

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
)

// eachFormat runs one part of the contract that every format keeps.
func eachFormat(t *testing.T, test func(t *testing.T, request Request, dir string)) {
	for _, format := range Formats() {
		t.Run(format, func(t *testing.T) {
			dir := t.TempDir()
			test(t, Request{Format: format, Dest: filepath.Join(dir, "out"), Scratch: t.TempDir()}, dir)
		})
	}
}

func TestEveryFormatReportsProgressAndReplacesItsOwnEarlierExport(t *testing.T) {
	_, site := nursery(t)
	eachFormat(t, func(t *testing.T, request Request, dir string) {
		var last [2]int
		request.Progress = func(done, total int) { last = [2]int{done, total} }
		result := export(t, site, request)
		if result.Pages != 4 || result.Bytes == 0 || last[0] == 0 || last[0] != last[1] {
			t.Errorf("got %+v, progress %v", result, last)
		}
		first := filesIn(t, dir)
		export(t, site, request)
		// A program's database and index carry the time that they were made.
		if again := filesIn(t, dir); len(again) != len(first) || request.Format != "app" && !maps.Equal(again, first) {
			t.Error("the same site gave other bytes")
		}
		if request.Section = "/shop"; request.Format != "backup" && export(t, site, request).Pages != 2 {
			t.Error("the section has other than its two pages")
		}
	})
}

func TestNoFormatTouchesWhatIsNotItsOwn(t *testing.T) {
	library, site := nursery(t)
	other := library.Save("https://other.test/", item{Content: "<p>Other"})
	eachFormat(t, func(t *testing.T, request Request, dir string) {
		put(t, dir, "letter", "Dear")
		put(t, dir, "papers/letter", "Dear")
		export(t, other, request)
		before := filesIn(t, dir)
		for _, name := range []string{"out", "letter", "papers", "letter/below"} {
			request.Dest = filepath.Join(dir, name)
			if _, err := Write(t.Context(), site, request); err == nil || reason.ExportFailed.Is(err) {
				t.Errorf("%s: %v", name, err)
			}
		}
		if !maps.Equal(before, filesIn(t, dir)) {
			t.Error("a refused export changed something")
		}
	})
}

func TestACancelledOrFailedExportLeavesTheEarlierOneWhole(t *testing.T) {
	eachFormat(t, func(t *testing.T, request Request, dir string) {
		library, site := nursery(t)
		export(t, site, request)
		before := filesIn(t, dir)
		site = library.Save(start, item{URL: "/new", Content: "<p>New"})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		request.Progress = func(done, _ int) {
			if done >= 2 {
				cancel()
			}
		}
		if _, err := Write(ctx, site, request); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled: %v", err)
		}
		must(t, os.RemoveAll(filepath.Join(library.Dir, "files")))
		if _, err := Write(t.Context(), site, request); !reason.CopyUnreadable.Is(err) {
			t.Errorf("from a damaged library: %v", err)
		}
		if !maps.Equal(before, filesIn(t, dir)) || len(filesIn(t, request.Scratch)) != 1 {
			t.Error("something was changed or left behind")
		}
	})
}

func TestEveryFormatSaysThatACopyIsPartial(t *testing.T) {
	_, site := nursery(t)
	site.State = catalog.Paused
	const words = "This copy is partial"
	eachFormat(t, func(t *testing.T, request Request, dir string) {
		if notes := export(t, site, request).Notes; len(notes) == 0 || notes[len(notes)-1].Code != reason.ExportPartial {
			t.Errorf("notes: %v", notes)
		}
		files := filesIn(t, dir)
		switch content := files["out"]; request.Format {
		case "backup": // it holds the state that the catalog has, which this test has not changed
		case "zip", "epub", "wacz":
			wantAll(t, fmt.Sprint(membersOf(t, content)), words)
		case "warc":
			unpacked, err := gzip.NewReader(strings.NewReader(content))
			must(t, err)
			text, _ := io.ReadAll(unpacked)
			wantAll(t, string(text), words)
		case "jsonl":
			wantAll(t, content, `"partialCopy":true`)
		case "csv":
			wantAll(t, content, `"partialCopy","site"`, `"true","`+site.ID)
		case "app":
			if carried := siteInside(t, request.Dest); carried.State != catalog.Paused {
				t.Errorf("the site inside is %s", carried.State)
			}
		default:
			wantAll(t, fmt.Sprint(files), words)
		}
	})
	_, page, _ := exported(t, site, Request{Format: "html", Section: "/guide"})
	wantAll(t, page, words)
}

func TestTooLittleRoomIsSaidBeforeAnyWork(t *testing.T) {
	_, site := nursery(t)
	layout, err := site.Layout(t.Context(), "")
	must(t, err)
	for _, entry := range layout.Entries {
		entry.Size = 1 << 55
	}
	for format, code := range map[string]reason.Code{
		"folder": reason.ExportNoRoom, "markdown": reason.ExportNoRoom, "zip": reason.ExportNoRoom, "zim": reason.ExportNoRoom,
		"warc": reason.ExportNoRoom, "app": reason.ExportNoRoom, "html": reason.ExportTooBigForHTML,
	} {
		dir := t.TempDir()
		request := Request{Format: format, Dest: filepath.Join(dir, "new", "out"), Progress: func(int, int) { t.Errorf("%s began", format) }}
		if _, err := formats()[format](t.Context(), layout, request); !code.Is(err) || len(filesIn(t, dir)) != 1 {
			t.Errorf("%s: %v", format, err)
		}
	}
	if !reason.ExportTooBigForDrive.Is(checkFileSize("x", 1<<32, true)) || checkFileSize("x", 1<<32-1, true) != nil || checkFileSize("x", 1<<40, false) != nil {
		t.Error("only FAT limits a file, at 4 GiB")
	}
}
