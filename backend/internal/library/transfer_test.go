package library

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
)

// account is all that a person can learn of a site, with no id in it.
func (f fixture) account(site *Site) string {
	var text strings.Builder
	fmt.Fprintln(&text, site.Label(), site.State, site.Run, site.Pages, site.Bytes, manifest.ChoicesIn(site.Options), site.CreatedAt, f.differences(site))
	for row, err := range f.Catalog.Addresses(f.ctx, site.ID) {
		f.must(err)
		fmt.Fprintln(&text, row.URL, row.Outcome, row.Reason, row.SameAs, row.ObservedAt)
		versions, err := f.Catalog.Versions(f.ctx, row.ID)
		f.must(err)
		for _, version := range versions {
			shown, err := f.Catalog.Manifest(f.ctx, version.ID)
			f.must(err)
			fmt.Fprintln(&text, version.ID == row.Capture, version.Hash, version.OriginalHash, version.Header, version.CapturedAt)
			for _, resource := range shown {
				fmt.Fprintln(&text, resource.Resource)
			}
		}
	}
	marks, err := f.Catalog.Marks(f.ctx, site.ID)
	f.must(err)
	for _, mark := range marks {
		mark.ID = 0
		fmt.Fprintln(&text, mark)
	}
	return text.String()
}

func (f fixture) membersOf(path string) map[string]string {
	archive, err := zip.OpenReader(path)
	f.must(err)
	defer archive.Close()
	members := map[string]string{}
	for _, member := range archive.File {
		content, err := fs.ReadFile(archive, member.Name)
		f.must(err)
		members[member.Name] = string(content)
	}
	return members
}

func TestABackupGivesAnEqualSite(t *testing.T) {
	live, from, f := awkwardSite(t), newFixture(t), newFixture(t)
	site := from.save(quickly(live.URL))
	live.change(func() { live.files["/1.html"] += " It flowers in May." })
	site = from.update(site, false)
	_, err := from.Catalog.AddMark(from.ctx, site.ID, catalog.Annotation{Kind: "bookmark", URL: live.URL + "/1.html", Title: "Mine", Note: "12"})
	from.must(err)
	path := from.exported(site, export.Request{Format: "backup"})

	other := f.save(quickly(newLiveSite(t, 3).URL)) // whose rows have the same ids
	otherBefore, got := f.account(other), f.imported(path)
	if want := from.account(site); f.account(got) != want || f.account(other) != otherBefore {
		t.Errorf("got\n%s\nwant\n%s", f.account(got), want)
	}
	if f.found("flowers in May") != 1 || len(f.verify(false).Faults) > 0 {
		t.Error("it is not whole and searchable")
	}
	if f.must(f.History.Undo(f.ctx, got.ID)); f.found("flowers in May") != 0 {
		t.Error("its update can't be undone")
	}
}

func TestADamagedBackupIsRefusedWhole(t *testing.T) {
	from, f := newFixture(t), newFixture(t)
	path := from.exported(from.save(quickly(newLiveSite(t, 1).URL)), export.Request{Format: "backup"})
	for i, c := range []struct {
		want     reason.Code
		old, new string
	}{
		{reason.ImportTooNew, `"catalogFormat":`, `"catalogFormat":9`},
		{reason.ImportTooNew, `"table":"captures"`, `"table":"library"`},
		{reason.ImportListDamaged, `"rows":`, `"rows":1`},
		{reason.ImportListDamaged, `"capture":`, `"capture":-`},
		{reason.ImportListDamaged, `"options":"`, `"options":"junk`},
		{reason.ImportFileDamaged, `"files":`, `"files":1`},
	} {
		members := from.membersOf(path)
		members[manifest.BackupName] = strings.Replace(members[manifest.BackupName], c.old, c.new, 1)
		_, err := f.Import(f.ctx, from.zipped("", members), func(int, int) {})
		sites, _ := f.Catalog.Sites(f.ctx)
		if stored, _ := f.Blobs.List(); !c.want.Is(err) || len(sites)+len(stored) > 0 {
			t.Errorf("case %d: got %v, want %s; %d sites and %d files are left", i, err, c.want, len(sites), len(stored))
		}
	}
}

func TestANewerExportBecomesAnUpdate(t *testing.T) {
	live, from := newLiveSite(t, 3), newFixture(t)
	long := strings.Repeat("<p>Orchids want shade, bark and very little water, and are best left alone through the winter.", 12)
	live.change(func() { live.files["/2.html"] += long })
	older := from.exported(from.save(quickly(live.URL)), export.Request{})
	live.change(func() {
		live.files["/1.html"] += ` It flowers in May. <a href="/new.html">New</a>`
		live.files["/new.html"], live.files["/2.html"] = titled("New", "seedlings"), titled("Chapter 2", "")
	})
	from = newFixture(t)
	site := from.save(quickly(live.URL))
	for _, format := range []string{"zip", "backup", "wacz"} {
		t.Run(format, func(t *testing.T) {
			f := newFixture(t)
			f.imported(older)
			got := f.imported(from.exported(site, export.Request{Format: format}))
			if differences := fmt.Sprint(f.differences(got)); f.found("flowers in May") != 1 || f.found("seedlings") != 1 || f.found("want shade") != 1 ||
				strings.Contains(differences, "0.html") || !strings.Contains(differences, "heldBack") {
				t.Errorf("it differs by %s", differences)
			}
			if _, err := f.Import(f.ctx, older, func(int, int) {}); !reason.ImportSiteExists.Is(err) {
				t.Errorf("the older one again: %v", err)
			}
			if f.must(f.History.Undo(f.ctx, got.ID)); f.found("flowers in May") != 0 || len(f.verify(false).Faults) > 0 {
				t.Error("it can't be undone")
			}
		})
	}
}
