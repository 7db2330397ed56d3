package library

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export"
	"sitekeep/crawler/reason"
)

func (f fixture) exported(site *Site, request export.Request) string {
	f.t.Helper()
	request.Dest = filepath.Join(f.t.TempDir(), "copy")
	_, err := f.Export(f.ctx, site.ID, request)
	f.must(err)
	return request.Dest
}

func (f fixture) imported(path string) *Site {
	f.t.Helper()
	id, err := f.Import(f.ctx, path, func(int, int) {})
	f.must(err)
	return f.ended(id)
}

func (f fixture) filesOf(dir string) map[string]string {
	files := map[string]string{}
	f.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(filepath.Join(dir, name)); !entry.IsDir() {
			files[name] = string(content)
		}
		return err
	}))
	return files
}

func (f fixture) zipped(folder string, files map[string]string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range files {
		to, err := archive.Create(folder + name)
		f.must(err)
		_, err = to.Write([]byte(content))
		f.must(err)
	}
	path := filepath.Join(f.t.TempDir(), "made.zip")
	f.must(errors.Join(archive.Close(), os.WriteFile(path, packed.Bytes(), 0o666)))
	return path
}

const listName = "sitekeep-manifest.jsonl"

func TestAnImportedSiteIsWholeSearchableAndCanBeUpdated(t *testing.T) {
	live, from := newLiveSite(t, 3), newFixture(t)
	live.change(func() {
		live.files["/"] += `<a href="/花.html#top">Flower</a><a href="/notes.txt">Notes</a><a href="https://away.test/x">Away</a><iframe src=/frame.html></iframe>`
		live.files["/花.html"], live.files["/notes.txt"] = titled("花", `<img src=/leaf.svg><a href="/">Home</a>`), "mulch"
		live.files["/frame.html"] = titled("Frame", "<link rel=stylesheet href=/site.css>Beds")
		live.files["/site.css"], live.files["/leaf.svg"] = "p { background: url(leaf.svg) }", `<svg xmlns="http://www.w3.org/2000/svg"/>`
	})
	site := from.save(quickly(live.URL))
	folder := from.exported(site, export.Request{})
	want := from.filesOf(folder)
	for name, path := range map[string]string{
		"folder": folder, "zip": from.exported(site, export.Request{Format: "zip"}), "zipped by hand": from.zipped("Garden/", want),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			got := f.imported(path)
			if got.ID != site.ID || got.Pages != site.Pages || got.Label() != "Garden" || got.State != catalog.Done || f.found("orchidb") != 1 {
				t.Errorf("got %+v", got)
			}
			again := f.filesOf(f.exported(got, export.Request{}))
			for name, content := range want {
				if again[name] != content && name != listName {
					t.Errorf("%s came back as\n%s\nfrom\n%s", name, again[name], content)
				}
			}
			if _, err := f.Import(f.ctx, path, func(int, int) {}); !reason.ImportSiteExists.Is(err) {
				t.Errorf("a second time: %v", err)
			}
			f.must(f.Storage.Remove(f.ctx, got.ID, true))
			if got = f.update(f.imported(path), false); got.State != catalog.Done || len(f.differences(got)) > 0 {
				t.Errorf("an update ended %s with %v", stoppedFor(got), f.differences(got))
			}
		})
	}
}

func TestAnImportedPartialCopySaysSoAndResumes(t *testing.T) {
	live, from, f := newLiveSite(t, 6), newFixture(t), newFixture(t)
	request := quickly(live.URL)
	request.Options.MaxPages, request.Options.Exclude = 3, []string{"/5.html"}
	site := f.imported(from.exported(from.save(request), export.Request{Format: "zip"}))
	if stoppedFor(site) != "paused imported_partial" || site.Pages != 3 {
		t.Fatalf("%s with %d pages", stoppedFor(site), site.Pages)
	}
	f.must(f.Saves.Resume(f.ctx, site))
	if site = f.ended(site.ID); site.State != catalog.Done || site.Pages != 6 {
		t.Errorf("%s with %d pages", stoppedFor(site), site.Pages)
	}
}

func TestAnImportedSectionStartsAtItsOwnPage(t *testing.T) {
	live, f := newLiveSite(t, 2), newFixture(t)
	site := f.imported(f.exported(f.save(quickly(live.URL)), export.Request{Section: "/1.html"}))
	if site.StartURL != live.URL+"/1.html" || site.Pages != 1 || site.Label() != "Chapter 1" {
		t.Errorf("got %+v", site)
	}
}

func TestAPageThatWasTamperedWithIsStrippedOnImport(t *testing.T) {
	live, from, f := newLiveSite(t, 1), newFixture(t), newFixture(t)
	page := `<p onclick="run()">Hello<script>run()</script>`
	list := fmt.Sprintf(`{"sitekeep":1,"startUrl":"%s/"}`+"\n"+`{"path":"index.html","role":"page","type":"Text/HTML","url":"%[1]s/","size":%d,"sha256":"%s"}`,
		live.URL, len(page), blob.Hash([]byte(page)))
	text := f.text(f.imported(from.zipped("", map[string]string{listName: list, "index.html": page})), "/")
	if !strings.Contains(text, "Hello") || strings.Contains(text, "run()") {
		t.Error(text)
	}
}

func TestABadImportIsExplainedAndLeavesNothing(t *testing.T) {
	live, from, f := newLiveSite(t, 3), newFixture(t), newFixture(t)
	site := from.save(quickly(live.URL))
	folder := from.exported(site, export.Request{})
	changed := func(name string, change func(string) string) string {
		files := from.filesOf(folder)
		files[name] = change(files[name])
		return from.zipped("", files)
	}
	listed := func(record string) string {
		return changed(listName, func(list string) string { return list + record })
	}
	const file = `{"role":"file","type":"text/plain","url":"https://site.test/x",`
	linked := from.exported(site, export.Request{})
	f.must(errors.Join(os.Remove(filepath.Join(linked, "1.html")), os.Symlink(filepath.Join(folder, "1.html"), filepath.Join(linked, "1.html"))))
	for i, each := range []struct {
		want reason.Code
		path string
	}{
		{reason.ImportUnreadable, filepath.Join(folder, "absent")},
		{reason.ImportNotAnExport, t.TempDir()},
		{reason.ImportNotAnExport, filepath.Join(folder, "index.html")},
		{reason.ImportNotAnExport, from.exported(site, export.Request{Format: "epub"})},
		{reason.ImportNotAnExport, from.exported(site, export.Request{Format: "markdown"})},
		{reason.ImportTooNew, changed(listName, func(string) string { return `{"sitekeep":2}` })},
		{reason.ImportListDamaged, changed(listName, func(list string) string { return list[:len(list)-9] })},
		{reason.ImportListDamaged, listed(file + `"path":"index.html"}`)},
		{reason.ImportListDamaged, listed(`{"role":"page","type":"text/html","url":"file:///notes","path":"x"}`)},
		{reason.ImportFileDamaged, changed("2.html", strings.ToUpper)},
		{reason.ImportFileDamaged, changed("2.html", func(page string) string { return page + strings.Repeat(" ", 1<<20) })},
		{reason.ImportFileDamaged, listed(file + `"path":"absent"}`)},
		{reason.ImportUnsafe, changed("../outside", func(string) string { return "x" })},
		{reason.ImportUnsafe, listed(file + `"path":"../outside"}`)},
		{reason.ImportUnsafe, linked},
		{reason.ImportTooLarge, listed(file + `"path":"x","size":900000000}`)},
	} {
		if _, err := f.Import(f.ctx, each.path, func(int, int) {}); !each.want.Is(err) {
			t.Errorf("case %d: got %v, want %s", i, err, each.want)
		}
	}
	ctx, cancel := context.WithCancel(f.ctx)
	defer cancel()
	_, err := f.Import(ctx, folder, func(done, total int) {
		if done == total {
			cancel()
		}
	})
	sites, _ := f.Catalog.Sites(f.ctx)
	if stored, _ := f.Blobs.List(); !errors.Is(err, context.Canceled) || len(sites) > 0 || len(stored) > 0 {
		t.Errorf("cancelled with %v; %d sites and %d files are left", err, len(sites), len(stored))
	}
}
