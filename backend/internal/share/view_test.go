package share

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func TestAGuestIsSpokenToInTheirOwnLanguage(t *testing.T) {
	for asked, want := range map[string][2]string{
		"it,ar;q=0.8,en;q=0.5": {`lang="ar" dir="rtl"`, "انتهت مشاركة"},
		"it":                   {`lang="en" dir="ltr"`, "no longer shared"},
	} {
		reply, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
		request.Header.Set("Accept-Language", asked)
		(&view{w: reply, request: request}).tell(http.StatusNotFound, reason.ShareWithdrawn)
		if page := reply.Body.String(); !strings.Contains(page, want[0]) || !strings.Contains(page, want[1]) {
			t.Errorf("%s was answered with %s", asked, page)
		}
	}
}
