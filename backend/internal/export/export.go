// Package export writes a saved site in the forms that people take away.
//
// Every format starts from a bind.Layout. Those that are a tree of pages pass a sink to writeTree.
package export

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
	"sitekeep/search/portable"
)

// A Request says what to export, and where to.
type Request struct {
	Format   string // "folder" by default
	Dest     string
	Section  string // only this path and below
	Type     string // only records of this type, for formats that are records
	Base     string // the program to build on, for formats that are programs
	Language string // of Sitekeep's own pages; English by default
	Scratch  string // a folder for work in hand; the system's by default
	// Index, if set, spares reading pages again for the search page.
	Index portable.Index
	// Progress, if set, is called from one goroutine at a time.
	Progress func(done, total int)
}

// A Result is a finished export.
type Result struct {
	Path  string
	Pages int
	Bytes int64
	Notes []*reason.Reason
}

// A format writes a layout to request.Dest, whole or not at all. It fills in Bytes and any Notes.
type format func(ctx context.Context, layout *bind.Layout, request Request) (Result, error)

func formats() map[string]format {
	return map[string]format{
		"folder":   writeFolder,
		"zip":      writeZip,
		"zim":      writeZIM,
		"markdown": writeMarkdown,
		"jsonl":    writeJSONL,
		"csv":      writeCSV,
		"warc":     writeWARC,
		"wacz":     writeWACZ,
		"backup":   writeBackup,
		"html":     writeHTML,
		"app":      writeApp,
		"epub":     writeEPUB,
	}
}

// Formats lists the names that Request.Format takes.
func Formats() []string { return slices.Sorted(maps.Keys(formats())) }

// SuggestName returns a legal name for a site's export, with the extension that the format has.
func SuggestName(siteTitle, format string) string {
	name := bind.FileName(cmp.Or(strings.TrimSpace(siteTitle), "site"))
	switch format {
	case "", "folder":
		return name
	case "markdown":
		return name + " (Markdown)"
	case "warc":
		return name + ".warc.gz"
	case "backup":
		return name + " (backup).zip"
	case "app":
		return programName(name, runtime.GOOS)
	}
	return name + "." + bind.FileName(format)
}

// SuggestName also names a program for the system that its base is for.
func (r Request) SuggestName(siteTitle string) string {
	if r.Format == "app" && r.Base != "" {
		return programName(SuggestName(siteTitle, "folder"), systemOf(r.Base))
	}
	return SuggestName(siteTitle, r.Format)
}

func programName(name, system string) string {
	switch system {
	case "windows":
		return name + ".exe"
	case "darwin":
		return name + " (app).zip"
	}
	return name + " (app)"
}

// Write exports a site. If it fails or is cancelled, what was at the destination is left as it was.
func Write(ctx context.Context, site *bind.Site, request Request) (Result, error) {
	if request.Format == "" {
		request.Format = "folder"
	}
	if request.Progress == nil {
		request.Progress = func(int, int) {}
	}
	write := formats()[request.Format]
	if write == nil {
		return Result{}, reason.ExportNoFormat.With("format", request.Format, "formats", strings.Join(Formats(), ", "))
	}
	if request.Type != "" && request.Format != "jsonl" && request.Format != "csv" {
		return Result{}, reason.ExportWrongOption.With("option", "type", "format", request.Format, "formats", "jsonl, csv")
	}
	if request.Base != "" && request.Format != "app" {
		return Result{}, reason.ExportWrongOption.With("option", "base", "format", request.Format, "formats", "app")
	}
	if request.Section != "" && request.Format == "backup" {
		others := slices.DeleteFunc(Formats(), func(name string) bool { return name == request.Format })
		return Result{}, reason.ExportWrongOption.With("option", "section", "format", request.Format, "formats", strings.Join(others, ", "))
	}
	if strings.TrimSpace(request.Dest) == "" {
		return Result{}, reason.ExportNoDestination.With()
	}
	dest, err := filepath.Abs(request.Dest)
	if err != nil {
		return Result{}, writeFailure(request.Dest, err)
	}
	request.Dest = dest
	layout, release, err := site.Snapshot(ctx, request.Section)
	if err != nil {
		return Result{}, err
	}
	defer release()
	result, err := write(ctx, layout, request)
	if err != nil {
		return Result{}, writeFailure(dest, err)
	}
	result.Path = dest
	if result.Pages == 0 {
		result.Pages = countPages(layout)
	}
	if layout.Shortfall != nil {
		result.Notes = append(result.Notes, reason.ExportPartial.With())
	}
	if len(layout.Lost) > 0 {
		result.Notes = append(result.Notes, lostNote(layout.Lost))
	}
	return result, nil
}

func lostNote(lost []bind.Entry) *reason.Reason {
	const named = 5
	var addresses []string
	for _, entry := range lost[:min(len(lost), named)] {
		addresses = append(addresses, weburl.Blank(entry.URL))
	}
	if len(lost) > named {
		addresses = append(addresses, "…")
	}
	return reason.ExportLostLeftOut.With("count", strconv.Itoa(len(lost)), "addresses", strings.Join(addresses, ", "))
}

func countPages(layout *bind.Layout) int {
	pages := 0
	for _, entry := range layout.Entries {
		if entry.Role == bind.Page {
			pages++
		}
	}
	return pages
}
