package crawler_test

import (
	"bytes"
	"encoding/json"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func ffmpeg(t testing.TB, dir, program, arguments string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, strings.Fields("-loglevel error "+arguments)...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = dir, &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s %s: %v\n%s", program, arguments, err, &complaints)
	}
	return out
}

// lecture serves a folder that holds six seconds of picture, with reordered frames, and sound.
func lecture(t *testing.T) (*testSite, string) {
	dir := t.TempDir()
	ffmpeg(t, dir, "ffmpeg", "-f lavfi -i testsrc=d=6:s=96x64:r=10 -f lavfi -i sine=d=6:r=22050 -pix_fmt yuv420p -c:v libx264 -g 10 -bf 2 -c:a aac in.mp4")
	s := serveSite(t, map[string]string{})
	s.fallback = http.FileServer(http.Dir(dir)).ServeHTTP
	return s, dir
}

func (s *testSite) resource(page, route string) crawler.Resource {
	s.t.Helper()
	for _, resource := range s.copyOf(page).Resources {
		if resource.URL == s.URL+route {
			return resource
		}
	}
	s.t.Fatalf("%s does not show %s, after %v:\n%s", page, route, s.asked, s.content(page))
	return crawler.Resource{}
}

// probe decodes a saved stream, and names its tracks: a picture by its frames and key frames.
func (s *testSite) probe(dir string, saved crawler.Resource) (tracks string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(dir, "saved.mp4"), s.store.blobs[saved.Hash], 0o600); err != nil || saved.Hash == "" {
		s.t.Fatalf("%s: %v %v", saved.URL, saved.Missing, err)
	}
	var found struct {
		Streams []struct {
			Codec  string `json:"codec_name"`
			Frames string `json:"nb_read_frames"`
			Height int
		}
		Packets []struct {
			Type  string `json:"codec_type"`
			Flags string
		}
		Format struct{ Duration string }
	}
	out := ffmpeg(s.t, dir, "ffprobe", "-count_frames -show_streams -show_packets -show_format -of json saved.mp4")
	if err := json.Unmarshal(out, &found); err != nil {
		s.t.Fatal(err)
	}
	if seconds, _ := strconv.ParseFloat(found.Format.Duration, 64); math.Abs(seconds-6) > 0.15 {
		s.t.Errorf("%s lasts %v s", saved.URL, seconds)
	}
	for _, track := range found.Streams {
		if tracks += track.Codec + " "; track.Height > 0 {
			tracks += track.Frames + " frames "
		}
	}
	for _, packet := range found.Packets {
		if packet.Type == "video" && strings.HasPrefix(packet.Flags, "K") {
			tracks += "K"
		}
	}
	return strings.TrimSpace(tracks)
}

func TestAStreamInAnyPackagingIsSavedAsOneFile(t *testing.T) {
	const both, hls, dash = "h264 60 frames aac KKKKKK", "-hls_time 2 -hls_playlist_type vod ", "-f dash -seg_duration 2 "
	s, dir := lecture(t)
	packagings := map[string][2]string{
		"ts.m3u8":       {hls + "ts.m3u8", both},
		"ranges.m3u8":   {hls + "-hls_flags single_file ranges.m3u8", both},
		"mp4.m3u8":      {hls + "-hls_segment_type fmp4 mp4.m3u8", both},
		"mp4range.m3u8": {hls + "-hls_segment_type fmp4 -hls_flags single_file mp4range.m3u8", both},
		"sound.m3u8":    {hls + "-vn sound.m3u8", "aac"},
		"mp3.m3u8":      {hls + "-vn -c:a libmp3lame -ar 44100 mp3.m3u8", "mp3"},
		"packed.m3u8":   {"-vn -f segment -segment_time 2 -segment_list packed.m3u8 packed%d.aac", "aac"},
		"timeline.mpd":  {dash + "-hls_playlist 1 timeline.mpd", both},
		"numbers.mpd":   {dash + "-use_timeline 0 -init_seg_name n$RepresentationID$.mp4 -media_seg_name n$RepresentationID$-$Number%03d$.m4s numbers.mpd", both},
		"single.mpd":    {dash + "-single_file 1 single.mpd", both},
		"master.m3u8":   {"", both}, // picture and sound apart, written beside timeline.mpd
	}
	page := ""
	for name, how := range packagings {
		if page += `<video src="/` + name + `"></video>`; how[0] != "" {
			ffmpeg(t, dir, "ffmpeg", "-i in.mp4 -c:v copy "+map[bool]string{false: "-c:a copy "}[name == "mp3.m3u8"]+how[0])
		}
	}
	s.set("/", page)
	s.crawl("/", crawler.Options{})
	if first := s.store.captured; len(first) != 2 {
		t.Errorf("the page was recorded %d times, and not before and after its videos", len(first))
	}
	for name, how := range packagings {
		if got := s.probe(dir, s.resource("/", "/"+name)); got != how[1] {
			t.Errorf("%s holds %q, want %q", name, got, how[1])
		}
	}
	s.store.requeue()
	s.forget()
	if s.crawl("/", crawler.Options{}); s.hits("/ts0.ts") > 0 || len(s.store.captured) > 0 {
		t.Errorf("an update asked for %v", s.asked)
	}
}

func TestAStreamThatCannotBeHadWholeSaysWhy(t *testing.T) {
	s, dir := lecture(t)
	ffmpeg(t, dir, "ffmpeg", "-i in.mp4 -c copy -hls_time 2 -hls_playlist_type vod ts.m3u8")
	list, _ := os.ReadFile(filepath.Join(dir, "ts.m3u8"))
	segment, _ := os.ReadFile(filepath.Join(dir, "ts1.ts"))
	s.set("/cut.ts", string(segment[:len(segment)/2+7]))
	s.set("/page.ts", "<p>Try again later")
	edits := map[string][2]string{
		"/lacking.m3u8": {"ts1.ts", "none.ts"}, "/cut.m3u8": {"ts1.ts", "cut.ts"}, "/odd.m3u8": {"ts1.ts", "page.ts"},
		"/live.m3u8": {"#EXT-X-PLAYLIST-TYPE:VOD\n", ""}, "/locked.m3u8": {"#EXTINF", "#EXT-X-KEY:METHOD=SAMPLE-AES,URI=\"skd://k\"\n#EXTINF"},
	}
	page := ""
	for route, edit := range edits {
		s.set(route, strings.Replace(strings.Replace(string(list), edit[0], edit[1], 1), "#EXT-X-ENDLIST", map[bool]string{false: "#EXT-X-ENDLIST"}[route == "/live.m3u8"], 1))
		page += `<video poster=/in.png><source src="` + route + `" type="application/x-mpegURL"></video>`
	}
	s.set("/", page)
	s.crawl("/", crawler.Options{})
	for route, code := range map[string]reason.Code{"/lacking.m3u8": reason.StreamIncomplete, "/cut.m3u8": reason.StreamDamaged, "/odd.m3u8": reason.StreamDamaged} {
		if saved := s.resource("/", route); saved.Hash != "" || !code.Is(saved.Missing) {
			t.Errorf("%s is missing for %v, want %s", route, saved.Missing, code)
		}
	}
	s.wantText("/", reason.StreamLive.With().Error())
	s.wantText("/", reason.StreamProtected.With().Error())
	if warnings := s.copyOf("/").Warnings; len(warnings) != 2 || s.hits("/?*") > 0 {
		t.Errorf("the warnings are %v, after %v", warnings, s.asked)
	}
}

func TestALaterRunCarriesOnWithAStream(t *testing.T) {
	s, dir := lecture(t)
	ffmpeg(t, dir, "ffmpeg", "-i in.mp4 -c copy -hls_time 2 -hls_playlist_type vod ts.m3u8")
	s.set("/", `<video src="/ts.m3u8"></video>`)
	s.set("/ts2.ts", "! 500")
	config := crawler.Config{Partial: t.TempDir()}
	for range 2 {
		s.store = newMemoryStore()
		s.forget()
		if err := crawler.New(config).Run(t.Context(), s.job("/", crawler.Options{Render: crawler.RenderNever})); err != nil {
			t.Fatal(err)
		}
		delete(s.routes, "/ts2.ts")
	}
	if got := s.probe(dir, s.resource("/", "/ts.m3u8")); got != "h264 60 frames aac KKKKKK" || s.hits("/ts0.ts") > 0 {
		t.Errorf("it holds %q, after %v", got, s.asked)
	}
}

func TestAPlayersStreamComesInTheChosenQualityWithItsSubtitles(t *testing.T) {
	s, dir := lecture(t)
	ffmpeg(t, dir, "ffmpeg", "-i in.mp4 -c copy -hls_time 2 -hls_playlist_type vod ts.m3u8")
	s.set("/all.m3u8", "#EXTM3U\n#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID=\"s\",NAME=\"English\",LANGUAGE=\"en\",DEFAULT=YES,URI=\"en.m3u8\"\n"+
		"#EXT-X-STREAM-INF:BANDWIDTH=900,RESOLUTION=1920x1080\nts.m3u8?1080\n#EXT-X-STREAM-INF:BANDWIDTH=500,RESOLUTION=1280x720\nts.m3u8?720\n"+
		"#EXT-X-STREAM-INF:BANDWIDTH=100,RESOLUTION=640x360\nts.m3u8?360\n")
	s.set("/en.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:60\n#EXTINF:60,\nen.vtt\n#EXT-X-ENDLIST\n")
	s.set("/en.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nGood morning\n\n00:42.500 --> 00:44.000\n<i>Photosynthesis</i> &lt;b&gt;\n")
	s.set("/zh.srt", "1\r\n00:00:01,000 --> 00:00:02,000\r\n早上好\r\n")
	s.set("/", `<video><track src=/zh.srt srclang=zh></video><script>
		document.querySelector("video").src = URL.createObjectURL(new MediaSource()); fetch("/all.m3u8")</script>`+linksTo("/unnamed"))
	s.set("/list?id=1", s.routes["/all.m3u8"])
	s.set("/unnamed", `<video></video><script>document.querySelector("video").src = URL.createObjectURL(new MediaSource()); fetch("/list?id=1")</script>`)
	for video, asked := range map[crawler.Video]string{"": "/ts.m3u8?720", crawler.VideoBest: "/ts.m3u8?1080", crawler.VideoNone: "/ts.m3u8?720"} {
		s.store = newMemoryStore()
		s.forget()
		s.crawl("/", crawler.Options{Video: video})
		saved := s.resource("/", "/all.m3u8")
		if s.hits(asked) != 1 || s.hits("/ts.m3u8*") != 1 || (saved.Type == "video/mp4") == (video == crawler.VideoNone) {
			t.Errorf("with %q it is %+v, after %v", video, saved, s.asked)
		}
	}
	s.wantText("/", `label="English" default=`)
	s.wantText("/unnamed", `src="`+s.URL+`/list?id=1"`)
	s.wantText("/", `<h6 id="t=42&amp;track=2"><a href="#t=42&amp;track=2">0:42</a></h6><p>Photosynthesis &lt;b&gt;</p>`)
	for route, want := range map[string]string{"/en.m3u8": "00:00:42.500 --> 00:00:44.000\n<i>Photo", "/zh.srt": "WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n早上好"} {
		if saved := s.resource("/", route); saved.Type != "text/vtt" || !strings.Contains(string(s.store.blobs[saved.Hash]), want) {
			t.Errorf("%s is saved as %s: %s", route, saved.Type, s.store.blobs[saved.Hash])
		}
	}
}
