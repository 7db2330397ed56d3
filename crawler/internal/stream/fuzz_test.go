package stream

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
)

// FuzzStream takes any manifest, and any segment for all that it names, to a file or to a reason.
func FuzzStream(f *testing.F) {
	box := func(name, content string) string {
		return string([]byte{0, 0, 0, byte(8 + len(content))}) + name + content
	}
	const list = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:0.01\na\n#EXT-X-ENDLIST"
	const mpd = `<MPD mediaPresentationDuration="PT1S"><Period><AdaptationSet mimeType="audio/mp4"><SegmentTemplate media="$Time%03d$" timescale="9">` +
		`<SegmentTimeline><S t="0" d="4" r="-1"/></SegmentTimeline></SegmentTemplate><Representation id="a"/></AdaptationSet></Period></MPD>`
	for _, manifest := range []string{list, mpd, "WEBVTT\n\n0:01.0 --> 0:02,5\nWords"} {
		f.Add(manifest, "ID3\x04\x00\x00\x00\x00\x00\x00\xff\xf1\x50\x80\x01\x3f\xfc\x21\x10")
		f.Add(manifest, "\x47\x40\x00\x10"+strings.Repeat("\x00", packetSize-4))
		f.Add(manifest, box("ftyp", "isom\x00\x00\x00\x00")+box("moov", "")+box("moof", box("traf", box("trun", "\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x08"))))
	}
	scratch := f.TempDir()
	f.Fuzz(func(t *testing.T, manifest, segment string) {
		source := Source{Fetch: func(_ context.Context, request gate.Request) (*gate.Response, error) {
			body := segment
			if strings.HasSuffix(request.URL, "/list") {
				body = manifest
			}
			return &gate.Response{URL: request.URL, Status: http.StatusOK, Body: []byte(body)}, nil
		}}
		const address = "http://site.example/list"
		if cues, _ := source.Cues(t.Context(), address); len(parseCues(&gate.Response{URL: address, Body: WebVTT(cues)})) < len(cues) {
			t.Error("cues are lost when they are written")
		}
		found, err := source.Open(t.Context(), address)
		var file *File
		if err == nil {
			file, err = found.Fetch(t.Context(), Download{Scratch: scratch, Limit: 1 << 16, Progress: func(int64, int64) {}})
		}
		if err == nil {
			defer file.Close()
			err = file.Write(io.Discard)
		}
		if _, large := err.(TooLarge); err != nil && !large && reason.Of(err).Code == reason.Unexpected { //nolint:errorlint // it is not wrapped
			t.Errorf("no reason for %v", err)
		}
	})
}
