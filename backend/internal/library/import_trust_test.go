package library

import (
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func (f fixture) holding(header http.Header) *Site {
	page := bindtest.Item{URL: "/", Content: titled("Garden", "marrows"), Header: header}
	return f.ended(bindtest.Into(f.t, f.Catalog, f.Blobs).Save("https://site.test/", page).ID)
}

func TestABackupBringsNoSettingsAndStartsNothing(t *testing.T) {
	from, f := newFixture(t), newFixture(t)
	site, want := from.holding(nil), crawler.Options{Exclude: []string{"/a"}, Pruned: []string{"/b"}}
	from.must(from.Catalog.EditSite(from.ctx, site.ID, func(s *catalog.Site) {
		s.EveryDays, s.Options = 1, crawler.Options{
			Exclude: want.Exclude, Pruned: want.Pruned, NoRobots: true, Pace: crawler.PaceFast, UserAgent: "Theirs",
			CrawlDelaySeconds: new(0.0), Workers: 9, Certificate: strings.Repeat("a", 64),
		}
	}))
	members := from.membersOf(from.exported(site, export.Request{Format: "backup"}))
	const done = `"state":"done","stopped":`
	before, after, found := strings.Cut(members[manifest.BackupName], done)
	if !found {
		t.Fatal(before)
	}
	_, after, _ = strings.Cut(after, ",")
	members[manifest.BackupName] = before + `"state":"paused","stopped":"{\"code\":\"` + string(reason.Interrupted) + `\"}",` + after
	got := f.imported(from.zipped("", members))
	if got.EveryDays != 0 || !reflect.DeepEqual(got.Options, want) || got.State != catalog.Paused || got.ResumesByItself() {
		t.Errorf("got %+v", got)
	}
}

func TestABackupHoldsNoCredentialHeader(t *testing.T) {
	from, f := newFixture(t), newFixture(t)
	want := http.Header{"Content-Type": {"text/html"}, "Etag": {`"1"`}, "Last-Modified": {"then"}, catalog.SignedInHeader: {"1"}}
	sent := want.Clone()
	sent.Set("X-Auth-Token", "hunter2")
	path := from.exported(from.holding(sent), export.Request{Format: "backup"})
	if got := f.page(f.imported(path), "/").Header; !reflect.DeepEqual(got, want) || strings.Contains(from.membersOf(path)[manifest.BackupName], "hunter2") {
		t.Errorf("got %v", got)
	}
}

func TestAFailedImportLeavesARemovedSiteToPutBack(t *testing.T) {
	f := newFixture(t)
	site := f.holding(nil)
	members := f.membersOf(f.exported(site, export.Request{Format: "backup"}))
	whole := f.zipped("", members)
	members[manifest.BackupName] = strings.Replace(members[manifest.BackupName], `"rows":`, `"rows":1`, 1)
	f.must(f.Storage.Remove(f.ctx, site.ID, true))
	if _, err := f.Import(f.ctx, f.zipped("", members), func(int, int) {}); !reason.ImportListDamaged.Is(err) {
		t.Errorf("got %v", err)
	}
	if f.must(f.Storage.Restore(f.ctx, site.ID)); !strings.Contains(f.text(site, "/"), "marrows") {
		t.Error("its page is gone")
	}
	if f.must(f.Storage.Remove(f.ctx, site.ID, true)); !strings.Contains(f.text(f.imported(whole), "/"), "marrows") {
		t.Error("a whole backup didn't replace it")
	}
}

func TestAFolderMayHaveANameThatIsNotUTF8(t *testing.T) {
	f, dir := newFixture(t), t.TempDir()
	inner := filepath.Join(dir, "caf\xe9")
	if err := os.Mkdir(inner, 0o700); err != nil {
		t.Skip("this file system has no such names:", err)
	}
	f.must(os.WriteFile(filepath.Join(dir, "index.html"), []byte(titled("Home", "leeks")), 0o600))
	f.must(os.WriteFile(filepath.Join(inner, "menu.html"), []byte(titled("Menu", "marrows")), 0o600))
	if site := f.imported(dir); site.Pages != 2 || f.found("marrows") != 1 {
		t.Errorf("got %+v", site)
	}
}

func TestAnExportInsideAFolderDoesNotHideItsPages(t *testing.T) {
	from, f := newFixture(t), newFixture(t)
	files := map[string]string{"index.html": titled("Home", "leeks")}
	for name, content := range from.filesOf(from.exported(from.holding(nil), export.Request{})) {
		files["old/"+name] = content
	}
	if f.imported(f.zipped("", files)); f.found("leeks") != 1 || f.found("marrows") == 0 {
		t.Error("a page was left out")
	}
}
