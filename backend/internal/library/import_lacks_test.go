package library

import (
	"maps"
	"strings"
	"testing"

	"sitekeep/backend/internal/export"
)

func TestAnImportedCopySaysWhatItLacks(t *testing.T) {
	t.Parallel()
	from, to, live := newFixture(t), newFixture(t), newLiveSite(t, 3)
	live.intercept = refusing("/0.html")
	live.files["/1.html"] += `<img src="/lost.png">`
	request := quickly(live.URL)
	request.Options.Exclude = []string{"/2.html"}
	site := to.imported(from.exported(from.save(request), export.Request{}))

	got := map[string]string{}
	for row, err := range to.Catalog.Rows(to.ctx, site.ID) {
		if to.must(err); row.Reason != nil {
			got[strings.TrimPrefix(row.URL, live.URL)] = string(row.Outcome) + " " + string(row.Reason.Code)
		}
	}
	missing, err := to.Catalog.MissingResources(to.ctx, site.ID)
	to.must(err)
	for _, resource := range missing {
		got[strings.TrimPrefix(resource.URL, live.URL)] = string(resource.Missing.Code)
	}
	want := map[string]string{"/0.html": "failed forbidden", "/2.html": "skipped not_in_import", "/lost.png": "page_not_found"}
	if !maps.Equal(got, want) || site.Lacks.Failed != 1 {
		t.Errorf("it lacks %v, and counts %+v", got, site.Lacks)
	}
}
