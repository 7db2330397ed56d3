//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// exports saves a large site once, and measures each export of it as a command of its own.
func (b *bench) exports(ctx context.Context) error {
	site := generatedSite{vocabulary: newVocabulary(), pages: 10 * b.pages}
	saved, err := b.copySite(ctx, b.sitekeep("never"), site)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("%d generated pages", site.pages)
	rows := table{{"Export", "Wall time", "CPU time", "Peak memory", "Size"}}
	for _, each := range []struct{ name, format, dest string }{
		{"folder", "folder", "site"}, {"the same folder again", "folder", "site"}, {"zip", "zip", "site.zip"}, {"ZIM", "zim", "site.zim"},
	} {
		spent, size, err := b.export(ctx, saved.folder, each.format, each.dest, site.pages)
		if err != nil {
			return fmt.Errorf("%s: %w", each.name, err)
		}
		rows = append(rows, []string{each.name, seconds(spent.wall), seconds(spent.cpu), mebibytes(spent.peak()), mebibytes(size)})
		b.judgeMemory(work+" as "+each.name, 300, spent.peak())
	}
	b.print(work+", exported", rows)
	return b.discard(saved.folder)
}

func (b *bench) export(ctx context.Context, folder, format, dest string, pages int) (spent cost, size int64, err error) {
	printed, err := os.Create(filepath.Join(folder, "result.json"))
	if err != nil {
		return spent, 0, err
	}
	defer printed.Close()
	cmd := command(ctx, folder, b.program, "export", "127.0.0.1", dest, "--format", format, "--quiet", "--json", "--library", libraryFolder)
	cmd.Stdout, cmd.Stderr = printed, os.Stderr
	progress("Exporting %s", dest)
	if spent, err = measure(cmd); err != nil {
		return spent, 0, err
	}
	var result struct {
		Pages int
		Bytes int64
	}
	content, err := os.ReadFile(printed.Name())
	if err == nil {
		err = json.Unmarshal(content, &result)
	}
	if err == nil && result.Pages != pages {
		err = fmt.Errorf("the export has %d pages of %d", result.Pages, pages)
	}
	return spent, result.Bytes, err
}
