package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTextOfAFileOrAnAddress(t *testing.T) {
	const page = "<meta charset=gbk><title>\xb2\xe8</title><nav><a href=/>Menu</a></nav><p>\xc2\xcc\xb2\xe8</p>"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path != "/tea" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write([]byte(page))
	}))
	defer server.Close()
	dir := t.TempDir()
	file := func(name, content string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}

	for _, c := range []struct {
		args []string
		want pageText
	}{
		{[]string{file("tea.html", page)}, pageText{"茶", "绿茶"}},
		{[]string{file("tea", page), "--mode", "all"}, pageText{"茶", "Menu\n\n绿茶"}},
		{[]string{server.URL + "/tea"}, pageText{"茶", "绿茶"}},
		{[]string{strings.TrimPrefix(server.URL, "http://") + "/tea"}, pageText{"茶", "绿茶"}},
		{[]string{file("notes.txt", "a <b>\r\nc\n")}, pageText{"", "a <b>\nc"}},
	} {
		var got pageText
		if askWithoutLibrary(t, &got, append([]string{"text"}, c.args...)...); got != c.want {
			t.Errorf("%q gave %q, want %q", c.args, got, c.want)
		}
	}

	for argument, want := range map[string]string{
		server.URL + "/gone":                     "404",
		"missing.html":                           "no file named missing.html",
		dir:                                      "can't be read",
		file("ruined.pdf", "%PDF-1.4\n1 0"):      "damaged",
		file("picture", "\x89PNG\r\n\x1a\n\x00"): "image/png",
	} {
		var out, log bytes.Buffer
		code := run(t.Context(), []string{"text", argument, "--library", dir}, &env{out: &out, log: &log})
		if code != exitFailed || out.Len() > 0 || !strings.Contains(log.String(), want) {
			t.Errorf("%s exited with %d, saying %q", argument, code, log.String())
		}
	}
}
