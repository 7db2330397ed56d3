package capture

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func startDisplay(t *testing.T) {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("WAYLAND_DISPLAY", "")
}

func TestTheSignInWindowIsAnOrdinaryBrowser(t *testing.T) {
	startDisplay(t)
	told := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/told" {
			told <- r.URL.RawQuery + " " + r.UserAgent()
		}
		fmt.Fprint(w, `<script>fetch("/told?" + navigator.webdriver)</script>`)
	}))
	defer server.Close()
	window, err := SignIn(t.Context(), sharedRenderer(t).config.Browser, home, func(_ context.Context, hostport string) (net.Conn, error) {
		if hostport != "site.test:80" {
			return nil, net.ErrClosed
		}
		return net.Dial("tcp", server.Listener.Addr().String())
	})
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	select {
	case got := <-told:
		if !strings.HasPrefix(got, "false Mozilla/") || strings.Contains(got, "Sitekeep") || strings.Contains(got, "Headless") {
			t.Errorf("the site was told %q", got)
		}
	case <-time.After(2 * time.Minute):
		t.Error("the page never loaded")
	}
}
