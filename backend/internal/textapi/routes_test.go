package textapi

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
)

func TestParametersComeInAnyForm(t *testing.T) {
	multipart := ""
	for _, field := range []string{"url\"\r\n\r\nHTTP://Site.test:80/a/../b;c#d", "max_pages\"\r\n\r\n7", "max_depth\"\r\n\r\n0", "scope\"\r\n\r\npath", "mode\"\r\n\r\nall"} {
		multipart += "--x\r\nContent-Disposition: form-data; name=\"" + field + "\r\n"
	}
	const form = "url=HTTP://Site.test:80/a/../b;c%23d&max_pages=7&max_depth=0&scope=path&mode=all"
	const object = `{"url": " HTTP://Site.test:80/a/../b;c#d", "max_pages": "7", "max_depth": 0, "scope": "path", "mode": "all", "other": [1]}`
	onBench(t, site{}, func(b *bench) {
		for _, c := range []struct{ query, contentType, body string }{
			{"", "application/json", object},
			{"", "application/x-www-form-urlencoded", "\uFEFF" + object},
			{"", "application/x-www-form-urlencoded", form},
			{"", "multipart/form-data; boundary=x", multipart + "--x--\r\n"},
			{form, "", ""},
			{strings.Replace(form, "=7", "=3", 1), "application/json", `{"max_pages": 7.0, "mode": null}`},
		} {
			got := b.await(b.call(http.MethodPost, "/api/crawl?"+c.query, c.body, "Content-Type", c.contentType))
			if got.StartURL != home+"/b;c" || got.Options != (options{7, 0, "path", "all"}) {
				t.Errorf("%+v gave %+v", c, got.summary)
			}
		}
	})
}

func TestANewTask(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		got := b.post(home, "").Data.summary
		want := summary{got.TaskID, "running", home + "/", options{20, 3, "site", "main"}, "2000-01-01T00:00:00.000Z", "2000-01-01T00:30:00.000Z"}
		if id, err := uuid.Parse(got.TaskID); got != want || err != nil || id.Version() != 4 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAWrongParameterIsNamed(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		for _, address := range []string{"", "site.test", "ftp://site.test/", "http://", "http://me:pw@site.test/", "http://site.test/a\nb", home + "/" + strings.Repeat("a", 2048-len(home))} {
			b.expect(b.post(address, ""), 400, "url ")
		}
		for wrong := range strings.FieldsSeq("max_pages=0 max_pages=21 max_pages=1.5 max_pages=many max_pages=NaN max_depth=-1 max_depth=11 scope=page mode=html") {
			name, _, _ := strings.Cut(wrong, "=")
			b.expect(b.post(home, wrong), 400, name)
		}
		for wrong := range strings.FieldsSeq("offset=-1 offset=1e99 limit=0 limit=51 include_text=maybe") {
			name, _, _ := strings.Cut(wrong, "=")
			b.expect(b.read("any", wrong), 400, name)
		}
		b.expect(b.read("", ""), 400, "task_id")
		b.expect(b.read(uuid.NewString(), ""), 404, "task_id")
		for body, naming := range map[string]string{
			`{"url": ["http://site.test"]}`: "url", `{"url": "http://site.test", "max_depth": true}`: "max_depth", `{"url": `: "JSON", `[]`: "JSON",
			strings.Repeat(" ", largestBody+1): "larger than",
		} {
			b.expect(b.call(http.MethodPost, "/api/crawl", body, "Content-Type", "application/json"), 400, naming)
		}
		b.expect(b.call(http.MethodGet, "/api/sites", ""), 404, "/api/sites")
		b.expect(b.call(http.MethodGet, "/api/crawl", ""), 405, "POST")
		b.await(b.post(home+"/"+strings.Repeat("a", 2047-len(home)), "max_pages=20&max_depth=10"))
	})
}

func TestCrossOriginCallsAreAllowed(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		preflight := httptest.NewRecorder()
		b.routes.ServeHTTP(preflight, httptest.NewRequestWithContext(b.t.Context(), http.MethodOptions, "/api/crawl", nil))
		allowed := preflight.Header().Get("Access-Control-Allow-Headers")
		if preflight.Code != http.StatusNoContent || !strings.Contains(allowed, "X-API-Key") || !strings.Contains(allowed, "Authorization") {
			t.Errorf("preflight: %d %v", preflight.Code, preflight.Header())
		}
		if header := b.post("", "").header; header.Get("Access-Control-Allow-Origin") != "*" || !strings.Contains(header.Get("Access-Control-Expose-Headers"), "X-RateLimit-Reset") {
			t.Errorf("an error's header: %v", header)
		}
	})
}

func TestPagingAndText(t *testing.T) {
	onBench(t, site{"*": linking(numbered(24)...)}, func(b *bench) {
		id := b.crawl(home, "max_pages=50", "X-API-Key", b.newKey()).TaskID
		if got := b.read(id, "").Data; got.Total != 25 || got.Offset != 0 || got.Limit != 20 || len(got.Pages) != 20 {
			t.Errorf("by default: %d of %d", len(got.Pages), got.Total)
		}
		b.expectPages(b.read(id, "offset=2&limit=2").Data, "/leaf-ab", "/leaf-ac")
		if got := b.read(id, "offset=99"); !strings.Contains(string(got.raw), `"pages":[]`) {
			t.Errorf("past the end: %s", got.raw)
		}
		for value, want := range map[string]bool{"": true, "true": true, "1": true, "false": false, "0": false} {
			if got := b.read(id, "include_text="+value); strings.Contains(string(got.raw), `"text":`) != want || got.Data.Pages[0].Length == 0 {
				t.Errorf("include_text=%s: %.400s", value, got.raw)
			}
		}
	})
}

func TestATaskExpiresHalfAnHourAfterItsEnd(t *testing.T) {
	onBench(t, site{"/": hang}, func(b *bench) {
		created := b.post(home, "")
		time.Sleep(5 * time.Second)
		if got := b.read(created.Data.TaskID, "").Data; got.Status != "running" || got.FinishedAt != nil || got.ExpiresAt != created.Data.ExpiresAt {
			t.Errorf("while it runs: %+v", got)
		}
		got := b.await(created)
		finished, _ := time.Parse(time.RFC3339, text(got.FinishedAt))
		if got.ExpiresAt != stamp(finished.Add(30*time.Minute)) {
			t.Errorf("finished at %v, expires at %s", finished, got.ExpiresAt)
		}
		time.Sleep(time.Until(finished.Add(30*time.Minute - time.Second)))
		b.expect(b.read(got.TaskID, ""), 200, "ok")
		time.Sleep(2 * time.Second)
		b.expect(b.read(got.TaskID, ""), 404, "expired")
		if all := b.routes.tasks; len(all.byID)+len(all.expiries)+len(all.running)+all.keptBytes != 0 {
			t.Errorf("something is still held: %+v", all)
		}
	})
}

func TestTheOpenAPIDocumentNamesEveryField(t *testing.T) {
	var document struct {
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}
	served := httptest.NewRecorder()
	newRoutes(Config{}).ServeHTTP(served, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/openapi.json", nil))
	if err := json.Unmarshal(served.Body.Bytes(), &document); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]any{
		"Created": envelope{}, "Read": envelope{}, "Refused": envelope{},
		"Task": summary{}, "Options": options{}, "Result": result{}, "Progress": progress{}, "Page": page{Text: new("")},
	} {
		var fields map[string]any
		encoded, _ := json.Marshal(value)
		_ = json.Unmarshal(encoded, &fields)
		if got, want := slices.Sorted(maps.Keys(document.Components.Schemas[name].Properties)), slices.Sorted(maps.Keys(fields)); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}
