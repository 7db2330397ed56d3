package reader

import (
	"strings"
	"testing"

	"sitekeep/backend/internal/bind/bindtest"
)

func TestANoticeRunsInItsLanguagesDirectionAndASavedPageInItsOwn(t *testing.T) {
	library := bindtest.NewLibrary(t)
	r, site := newReader(library), library.Save(start, item{Content: `<a href="https://elsewhere.test/">`})
	r.config.Language = func() string { return "ar" }
	saved := get(r, r.Path(site.ID, start, 0))
	if strings.Contains(saved.Body.String(), `dir="rtl"`) {
		t.Error("the saved page was turned round")
	}
	notice := get(r, addressIn(t, saved, "a")).Body.String()
	for _, want := range []string{`lang="ar"`, `dir="rtl"`, "هذه الصفحة ليست في نسختك", `dir="ltr">https://elsewhere.test/<`} {
		if !strings.Contains(notice, want) {
			t.Errorf("the notice lacks %s", want)
		}
	}
}
