package markup

import (
	"strings"
	"testing"

	"sitekeep/crawler/weburl"
)

func TestAPaintWorkletMasksNothing(t *testing.T) {
	sheet := `.card{--shape:PAINT(squircle);-webkit-mask:var(--shape)}@supports (background:paint(id)){p{color:#fff}}`
	got := string(RewriteCSS([]byte(sheet), weburl.NewBase("http://site.test/", ""), func(ref Ref) string { return ref.URL }))
	if strings.Contains(strings.ToLower(got), "paint(") || !strings.Contains(got, "-webkit-mask:var(--shape)") {
		t.Errorf("got %s", got)
	}
}
