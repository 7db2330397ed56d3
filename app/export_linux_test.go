package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// inOwnMounts runs a script where it may mount small and read-only drives.
func inOwnMounts(t *testing.T, p *program, script string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", script}, args...)...)
	cmd.Env = append(os.Environ(), actAsProgram+"=1", "SITEKEEP_LIBRARY="+p.library)
	return cmd
}

func savedTree(t *testing.T, pages int) (*program, string) {
	p, site := newProgram(t), newTreeSite(t, pages, "")
	if got := p.run("mirror", site.URL, "--pace", "fast"); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	return p, site.URL
}

func TestAnExportedAppRunsFromReadOnlyMediaAndOnlyReads(t *testing.T) {
	p, address := savedTree(t, 5)
	drive, temporary := t.TempDir(), t.TempDir()
	if got := p.run("export", address, filepath.Join(drive, "tree"), "--format", "app"); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	// Its cache is on the read-only drive too, so it falls back on a temporary folder.
	const script = `mount --bind "$0" "$0" && mount -o remount,ro,bind "$0" && cd "$0" || exit
		export XDG_CACHE_HOME="$0" TMPDIR="$1"; ./tree remove x; exec ./tree serve --no-open`
	cmd := inOwnMounts(t, newProgram(t), script, drive, temporary)
	var log strings.Builder
	cmd.Stderr = &log
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	origin, secret, _ := strings.Cut(strings.TrimSpace(line), "/#secret=")
	for route, want := range map[string]string{
		"GET /api/about":                `"standalone":true`,
		"GET /api/sites":                `"pages":5`,
		"GET /api/search?q=" + spelt(3): "/3.html",
		"DELETE /api/sites/127.0.0.1":   "app_only_reads",
		"POST /api/sites":               "app_only_reads",
		"GET /api/preview":              "app_only_reads",
	} {
		method, path, _ := strings.Cut(route, " ")
		request, _ := http.NewRequestWithContext(t.Context(), method, origin+path, nil)
		request.Header.Set("X-Sitekeep-Secret", secret)
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err, cmd.Wait(), log.String())
		}
		body, _ := io.ReadAll(reply.Body)
		if _ = reply.Body.Close(); !strings.Contains(string(body), want) {
			t.Errorf("%s gave %s", route, body)
		}
	}
	_, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait()
	if left, _ := os.ReadDir(temporary); len(left) > 0 || !strings.Contains(log.String(), "one saved site") {
		t.Errorf("it left %v, and said %s", left, log.String())
	}
}

func TestEveryFormatExplainsAFullOrReadOnlyDriveAndLeavesNothing(t *testing.T) {
	p, address := savedTree(t, 100)
	const script = `for options in size=4k ro; do mount -t tmpfs -o $options none "$2" || exit
		for format in $3; do "$0" export "$1" "$2/new/out" --format $format --quiet; ls -A "$2"; done; done`
	const formats = "folder zip zim epub html app markdown jsonl csv warc"
	output, _ := inOwnMounts(t, p, script, os.Args[0], address, t.TempDir(), formats).CombinedOutput()
	lines, count := strings.Split(strings.TrimSpace(string(output)), "\n"), len(strings.Fields(formats))
	for i, line := range lines {
		explained := strings.Contains(line, "read-only")
		if i < count {
			explained = strings.Contains(line, "room") || strings.Contains(line, "full")
		}
		if !explained || len(lines) != 2*count {
			t.Fatalf("line %d of:\n%s", i+1, output)
		}
	}
}
