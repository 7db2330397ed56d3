package api

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyWhatTheReaderShowsIsSavedAsAFile(t *testing.T) {
	serve := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/file" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, "a plum")
	})
	reader, other := httptest.NewServer(serve), httptest.NewServer(serve)
	defer reader.Close()
	defer other.Close()
	for address, want := range map[string]string{
		reader.URL + "/file": "a plum", "data:,a%20plum": "a plum", "data:text/plain;base64,YSBwbHVt": "a plum",
		reader.URL + "/lost": "before", other.URL + "/file": "before", "data:;base64,YSBw!!!!": "before",
	} {
		path := filepath.Join(t.TempDir(), "saved")
		_ = os.WriteFile(path, []byte("before"), 0o600)
		content, err := openShown(t.Context(), address, reader.URL)
		if err == nil {
			err = writeWhole(path, content)
			_ = content.Close()
		}
		if got, _ := os.ReadFile(path); string(got) != want || (err == nil) == (want == "before") {
			t.Errorf("%s left %q, with %v", address, got, err)
		}
	}
}
