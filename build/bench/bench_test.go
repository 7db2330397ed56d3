//go:build linux

package main

import (
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func get(site http.Handler, path string) (int, string) {
	reply := httptest.NewRecorder()
	site.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
	return reply.Code, reply.Body.String()
}

func TestAGeneratedSiteIsWholeVariedAndClosed(t *testing.T) {
	site := generatedSite{vocabulary: newVocabulary(), pages: 300}
	addresses := regexp.MustCompile(`(?:href|src)="([^"]*)"`)
	queue, pages, words := []string{"/"}, 0, map[string]bool{}
	for i := 0; i < len(queue); i++ {
		status, body := get(site, queue[i])
		if status != http.StatusOK {
			t.Fatalf("%s: status %d", queue[i], status)
		}
		if !strings.HasPrefix(body, "<!doctype") {
			continue
		}
		pages++
		for word := range strings.FieldsSeq(body) {
			words[word] = true
		}
		for _, match := range addresses.FindAllStringSubmatch(body, -1) {
			if !strings.HasPrefix(match[1], "/") || strings.HasPrefix(match[1], "//") {
				t.Fatalf("%s leads off the site, to %s", queue[i], match[1])
			}
			if !slices.Contains(queue, match[1]) {
				queue = append(queue, match[1])
			}
		}
	}
	if pages != site.pages || len(words) < 20_000 {
		t.Errorf("reached %d pages with %d distinct words", pages, len(words))
	}

	site.scripted = true
	_, shell := get(site, site.path(7))
	_, data := get(site, "/data/article-7.json")
	if strings.Contains(shell, lastWord(7)) || !strings.Contains(data, lastWord(7)) {
		t.Error("a scripted page's text must come from its data alone")
	}
}

func TestTheServerCountsRequestsAndAddresses(t *testing.T) {
	s := serve(http.NotFoundHandler(), 0)
	for _, path := range []string{"/a", "/a", "/a?b"} {
		reply, err := http.Get(s.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		reply.Body.Close()
	}
	s.Close()
	if s.requests != 3 || len(s.firsts) != 2 {
		t.Errorf("%d requests, %d addresses", s.requests, len(s.firsts))
	}
}

func TestWhiteEarnsNoParity(t *testing.T) {
	inked := func(width int) image.Image {
		picture := image.NewGray(image.Rect(0, 0, 100, 100))
		draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(picture, image.Rect(0, 0, width, 1), image.NewUniform(color.Black), image.Point{}, draw.Src)
		return picture
	}
	for width, want := range map[int]float64{0: 0, 5: 0.5, 10: 1} {
		if got := sharedInk(inked(10), inked(width)); got != want {
			t.Errorf("%d of 10 pixels: got %v", width, got)
		}
	}
}

func TestAnOrphanIsMeasuredToo(t *testing.T) {
	if err := adoptOrphans(); err != nil {
		t.Fatal(err)
	}
	// The inner shell is orphaned at once, then holds 32 MB for two seconds; cat waits for it.
	spent, err := measure(exec.Command("sh", "-c", `(sh -c 'held=$(yes | head -c 32000000); sleep 2; true' &) | cat`))
	if err != nil || spent.peak() < 30*mebibyte || spent.cpu < clockTick {
		t.Errorf("peak %s, CPU %s, error %v", mebibytes(spent.peak()), spent.cpu, err)
	}
}

func TestLapsShowASlowingRun(t *testing.T) {
	r := result{cost: cost{began: time.Unix(0, 0), wall: 100 * time.Second}}
	for i := range int64(10) {
		r.firsts = append(r.firsts, request{"/p.json", time.Unix(i*i, 0)}, request{"/other.css", time.Unix(i, 0)})
		r.memory = append(r.memory, reading{time.Unix(i*i, 0), i})
	}
	parts, _ := lapsOf(r, ".json")
	if len(parts) != laps || parts[0] != (lap{time.Second, 1}) || parts[laps-1] != (lap{32 * time.Second, 9}) {
		t.Errorf("laps: %v", parts)
	}
}

func TestKageIsLabelledWhenEstimated(t *testing.T) {
	c := comparison{manual: manual{kageToWget: 10}, peers: []result{{name: "wget", cost: cost{wall: time.Second}}}}
	if wall, label := c.kage(); wall != 10*time.Second || label == "" {
		t.Errorf("without kage: %s%s", wall, label)
	}
	c.peers = append(c.peers, result{name: "kage", cost: cost{wall: time.Minute}})
	if wall, label := c.kage(); wall != time.Minute || label != "" {
		t.Errorf("with kage: %s%s", wall, label)
	}
}

func TestAManualIsNotServedOnAnOpenNetwork(t *testing.T) {
	if _, err := new(bench).compare(t.Context(), manual{folder: t.TempDir()}); err == nil {
		t.Error("it was served")
	}
}

func TestCopiesDifferByWhatAReaderCouldSeeOrFollow(t *testing.T) {
	const page = `<p>Low <b>tide</b> <a href="a.html">now</a>`
	one, other := map[string]copiedPage{}, map[string]copiedPage{}
	for address, content := range map[string]string{
		"/same":  `<style>p{}</style><p class=x>Low tide<i hidden>x</i> <a href="a.html">now</a><p style="display: none">y`,
		"/text":  strings.Replace(page, "Low", "High", 1),
		"/links": strings.Replace(page, "a.html", "b.html", 1),
	} {
		one[address], other[address] = readPage([]byte(page)), readPage([]byte(content))
	}
	other["/only"] = copiedPage{}
	if got := differingPages(one, other); !slices.Equal(got, []string{"/links", "/only", "/text"}) {
		t.Errorf("got %v", got)
	}
}

func TestAServerIsLeftOutOfTheAccountAndLeftRunning(t *testing.T) {
	server := exec.Command("sleep", "600")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	_, err := measure(exec.Command("true"), server.Process.Pid)
	if others := family([]int{server.Process.Pid}); err != nil || len(others) > 0 || len(family(nil)) != 1 {
		t.Errorf("%v, with %v", err, others)
	}
	_ = server.Process.Kill()
	_ = server.Wait()
}
