package export

import (
	"strings"
	"testing"
)

func TestAnExportsOwnPagesRunInTheirLanguagesDirection(t *testing.T) {
	_, site, dest := orchard(t)
	export(t, site, Request{Dest: dest, Language: "it, ar-EG;q=0.8"})
	files := filesIn(t, dest)
	for _, name := range []string{contentsName, searchName} {
		if page := files[name]; !strings.Contains(page, `<html lang="ar" dir="rtl">`) || !strings.Contains(page, "ابحث في هذه النسخة") {
			t.Errorf("%s is not in Arabic", name)
		}
	}
	if !strings.Contains(files[contentsName], "\u2068"+site.StartURL+"\u2069") {
		t.Error("the site's address is not isolated")
	}
	if page := files["index.html"]; strings.Count(page, `dir="rtl"`) != 1 || !strings.Contains(page, `aria-label="Sitekeep" lang="ar" dir="rtl"`) {
		t.Errorf("only Sitekeep's links should turn round: %s", page)
	}
}
