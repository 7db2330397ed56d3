package stream

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"sitekeep/crawler/internal/gate"
)

// A broadcast is six segments of one AAC frame each, which names its edition and number.
type broadcast struct {
	edition byte
	fourth  func() (*gate.Response, error) // in place of the segment of that number, from 0

	mu    sync.Mutex
	asked []string
}

func (b *broadcast) fetch(_ context.Context, request gate.Request) (*gate.Response, error) {
	reply := &gate.Response{URL: request.URL, Status: http.StatusOK}
	number, err := strconv.ParseUint(path.Base(request.URL), 10, 8)
	if err != nil {
		reply.Body = []byte("#EXTM3U\n#EXT-X-TARGETDURATION:1\n")
		for i := range 6 {
			reply.Body = fmt.Appendf(reply.Body, "#EXTINF:0.02,\n%d\n", i)
		}
		reply.Body = append(reply.Body, "#EXT-X-ENDLIST\n"...)
		return reply, nil //nolint:nilerr // what is no number is the list
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.asked = append(b.asked, path.Base(request.URL)); number == 4 && b.fourth != nil {
		return b.fourth()
	}
	reply.Body = append([]byte("\xff\xf1\x50\x80\x01\x3f\xfc"), b.edition, byte(number))
	return reply, nil
}

func (b *broadcast) save(t *testing.T, partial string) ([]byte, error) {
	t.Helper()
	found, err := Source{Fetch: b.fetch}.Open(t.Context(), "http://site.example/list")
	if err != nil {
		t.Fatal(err)
	}
	file, err := found.Fetch(t.Context(), Download{Scratch: t.TempDir(), Partial: partial, Limit: 1 << 16, Progress: func(int64, int64) {}})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var whole bytes.Buffer
	err = file.Write(&whole)
	return whole.Bytes(), err
}

func TestAStreamCarriesOnFromTheSegmentsThatItHas(t *testing.T) {
	paused := func() (*gate.Response, error) { return nil, context.Canceled }
	answers := func(status int) func() (*gate.Response, error) {
		return func() (*gate.Response, error) { return &gate.Response{Status: status, Body: []byte("Sorry")}, nil }
	}
	for name, c := range map[string]struct {
		fourth  func() (*gate.Response, error)
		edition byte
		harm    func(file []byte) []byte
		asks    string
	}{
		"paused":         {fourth: paused, asks: "345"},
		"a server error": {fourth: answers(http.StatusBadGateway), asks: "345"},
		"torn":           {fourth: paused, harm: func(file []byte) []byte { return file[:len(file)-1] }, asks: "2345"},
		"rotted":         {fourth: paused, harm: func(file []byte) []byte { file[len(file)*3/4-1]++; return file }, asks: "12345"},
		"replaced":       {fourth: paused, edition: 1, asks: "0123345"},
		"damaged":        {fourth: answers(http.StatusOK), asks: "012345"},
		"gone":           {fourth: answers(http.StatusNotFound), asks: "345"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			partial := filepath.Join(dir, "stream")
			if _, err := (&broadcast{fourth: c.fourth}).save(t, partial); err == nil {
				t.Fatal("it is whole without its segment")
			}
			if c.harm != nil {
				file, _ := os.ReadFile(partial + "-0")
				if err := os.WriteFile(partial+"-0", c.harm(file), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			later := &broadcast{edition: c.edition}
			got, err := later.save(t, partial)
			if want, _ := (&broadcast{edition: c.edition}).save(t, ""); err != nil || !bytes.Equal(got, want) {
				t.Errorf("it differs from an unbroken one: %v", err)
			}
			if slices.Sort(later.asked); strings.Join(later.asked, "") != c.asks {
				t.Errorf("it asked for %v, want %s", later.asked, c.asks)
			}
			if left, _ := os.ReadDir(dir); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
}
