package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"sitekeep/crawler/reason"
)

// A world is a made-up network: its names, and one server that every address leads to over pipes.
// It runs on synctest's clock, so waits take no time and are exact.
type world struct {
	t       *testing.T
	handler http.HandlerFunc
	began   time.Time
	conns   chan net.Conn
	closed  chan struct{}

	mu        sync.Mutex
	names     map[string][]string // one answer for each look-up, the last for ever; an answer is addresses with spaces between
	dialError error
	dialled   []string
	visits    []visit
	open      int
	mostOpen  int
}

type visit struct {
	url    string
	at     time.Duration
	header http.Header
}

const home = "http://site.test"

func inWorld(t *testing.T, handler http.HandlerFunc, test func(w *world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, handler: handler, began: time.Now(), conns: make(chan net.Conn), closed: make(chan struct{}), names: map[string][]string{}}
		server := &http.Server{Handler: w, ReadHeaderTimeout: time.Hour}
		go func() { _ = server.Serve(w) }()
		t.Cleanup(func() { _ = server.Close(); time.Sleep(48 * time.Hour) })
		test(w)
	})
}

func (w *world) gate(config Config) *Gate {
	config.Resolver, config.Dialer = w, w
	if config.Start == "" {
		config.Start = home + "/"
	}
	g := New(config)
	w.t.Cleanup(g.Close)
	return g
}

func (w *world) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	answers := w.names[host]
	if answers == nil {
		answers = []string{"203.0.113.7"}
	} else if len(answers) > 1 {
		w.names[host] = answers[1:]
	}
	var ips []netip.Addr
	for ip := range strings.FieldsSeq(answers[0]) {
		ips = append(ips, netip.MustParseAddr(ip))
	}
	return ips, nil
}

func (w *world) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	w.mu.Lock()
	w.dialled = append(w.dialled, address)
	err := w.dialError
	w.mu.Unlock()
	if err != nil {
		return nil, &net.OpError{Op: "dial", Err: err}
	}
	near, far := net.Pipe()
	select {
	case w.conns <- far:
		return near, nil
	case <-w.closed:
		return nil, net.ErrClosed
	}
}

func (w *world) Accept() (net.Conn, error) {
	select {
	case conn := <-w.conns:
		return conn, nil
	case <-w.closed:
		return nil, net.ErrClosed
	}
}

func (w *world) Close() error   { close(w.closed); return nil }
func (w *world) Addr() net.Addr { return &net.TCPAddr{} }

func (w *world) ServeHTTP(reply http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	w.visits = append(w.visits, visit{r.Host + strings.TrimPrefix(r.RequestURI, "http://"+r.Host), time.Since(w.began), r.Header})
	w.open++
	w.mostOpen = max(w.mostOpen, w.open)
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.open--
	}()
	w.handler(reply, r)
}

// visitsTo lists the requests whose host and path hold part.
func (w *world) visitsTo(part string) []visit {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.visits), func(v visit) bool { return !strings.Contains(v.url, part) })
}

func (w *world) expectTimes(part string, milliseconds ...int) {
	w.t.Helper()
	var got []int
	for _, v := range w.visitsTo(part) {
		got = append(got, int(v.at.Round(time.Millisecond).Milliseconds()))
	}
	if !slices.Equal(got, milliseconds) {
		w.t.Errorf("%s was asked for at %v ms, want %v", part, got, milliseconds)
	}
}

func (w *world) expectCount(part string, want int) {
	w.t.Helper()
	if got := len(w.visitsTo(part)); got != want {
		w.t.Errorf("%s was asked for %d times, want %d", part, got, want)
	}
}

func (w *world) fetch(g *Gate, request Request) *Response {
	w.t.Helper()
	reply, err := g.Fetch(w.t.Context(), request)
	if err != nil {
		w.t.Errorf("%s: %v", request.URL, err)
		return &Response{}
	}
	return reply
}

func (w *world) expectRefusal(g *Gate, request Request, code reason.Code) error {
	w.t.Helper()
	_, err := g.Fetch(w.t.Context(), request)
	if !code.Is(err) {
		w.t.Errorf("%.80s: got %v, want %s", request.URL, err, code)
	}
	return err
}

func (w *world) fetchMany(g *Gate, purpose Purpose, prefix string, count int) {
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() { w.fetch(g, Request{URL: fmt.Sprint(home, prefix, i), Purpose: purpose}) })
	}
	all.Wait()
}

func say(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Add(header[i], header[i+1])
		}
		w.WriteHeader(code)
	}
}

func redirect(to string) http.HandlerFunc { return status(http.StatusFound, "Location", to) }

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func after(delay time.Duration) http.HandlerFunc {
	return func(http.ResponseWriter, *http.Request) { time.Sleep(delay) }
}

// inTurn answers with each handler once, and with the last from then on.
func inTurn(handlers ...http.HandlerFunc) http.HandlerFunc {
	var mu sync.Mutex
	return func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		handler := handlers[0]
		if len(handlers) > 1 {
			handlers = handlers[1:]
		}
		mu.Unlock()
		handler(w, r)
	}
}

// routes go by path, or by its first folder. Anything else is an empty 200.
type routes map[string]http.HandlerFunc

func (all routes) serve(w http.ResponseWriter, r *http.Request) {
	folder, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if handler := all[r.URL.Path]; handler != nil {
		handler(w, r)
	} else if handler := all["/"+folder+"/"]; handler != nil {
		handler(w, r)
	}
}

func TestRedirectsAreFollowedAndListed(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) { say(r.Method)(w, r) }
	site := routes{"/a": redirect("b"), "/b": redirect("//other.test/c#part"), "/c": echo, "/loop": redirect("/loop"),
		"/keep": status(http.StatusTemporaryRedirect, "Location", "/c")}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{})
		reply := w.fetch(g, Request{URL: home + "/a"})
		if reply.URL != "http://other.test/c#part" || !slices.Equal(reply.Hops, []string{home + "/a", home + "/b"}) {
			t.Errorf("ended at %s by %v", reply.URL, reply.Hops)
		}
		if reply := w.fetch(g, Request{URL: home + "/a", OneHop: true}); reply.Status != http.StatusFound {
			t.Errorf("one hop gave %d", reply.Status)
		}
		for path, want := range map[string]string{"/a": "GET", "/keep": "POST"} {
			if got := w.fetch(g, Request{URL: home + path, Method: "POST", Body: []byte("x"), Purpose: Resource}).Body; string(got) != want {
				t.Errorf("a POST to %s arrived as %s", path, got)
			}
		}
		_ = w.expectRefusal(g, Request{URL: home + "/loop"}, reason.TooManyRedirects)
		_ = w.expectRefusal(g, Request{URL: home + "/a", Redirects: 1}, reason.TooManyRedirects)
		no := errors.New("no")
		if _, err := g.Fetch(w.t.Context(), Request{URL: home + "/a", Hop: func(string) error { return no }}); !errors.Is(err, no) {
			t.Errorf("a refused hop gave %v", err)
		}
	})
}

func TestPathsAreSentAsABrowserSendsThem(t *testing.T) {
	inWorld(t, say(""), func(w *world) {
		g := w.gate(Config{})
		for _, path := range []string{"/a%2Fb/%e4%b8%ad?q=%zz&r=[1]", "/list[2]/(x)!", "//twice/[a]", "/empty?"} {
			w.fetch(g, Request{URL: home + path + "#fragment"})
			if visits := w.visitsTo(path); len(visits) != 1 || visits[0].url != "site.test"+path {
				t.Errorf("%s arrived as %v", path, w.visits[len(w.visits)-1].url)
			}
		}
	})
}

func TestNetworkFailuresAreNamed(t *testing.T) {
	garbage := func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(conn, "\x1b[2J nonsense\r\n\r\n")
		_ = conn.Close()
	}
	inWorld(t, routes{"/garbage": garbage, "/hello": status(200, "Connection", "close")}.serve, func(w *world) {
		g := w.gate(Config{NoRobots: true})
		w.names["typo.test"] = []string{""}
		_ = w.expectRefusal(g, Request{URL: "http://typo.test/"}, reason.HostNotFound)
		if err := w.expectRefusal(g, Request{URL: home + "/garbage"}, reason.BadReply); strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%q is not safe to print", err)
		}
		w.fetch(g, Request{URL: home + "/hello"})
		w.dialError = syscall.ECONNREFUSED
		_ = w.expectRefusal(g, Request{URL: "http://closed.test/"}, reason.ConnectionRefused)
		w.dialError = syscall.ENETUNREACH
		_ = w.expectRefusal(g, Request{URL: "http://unrouted.test/"}, reason.NoAnswer)
		_ = w.expectRefusal(g, Request{URL: home + "/later"}, reason.NetworkDown)
		w.dialError = nil
		w.fetch(g, Request{URL: home + "/later"})
	})
}

func TestStatusesAreNamed(t *testing.T) {
	page := http.Header{"Content-Type": {"text/html"}}
	for _, c := range []struct {
		reply Response
		want  reason.Code
	}{
		{Response{Status: 401}, reason.SignInNeeded},
		{Response{Status: 403}, reason.Forbidden},
		{Response{Status: 410}, reason.PageNotFound},
		{Response{Status: 418}, reason.OddStatus},
		{Response{Status: 429}, reason.TooManyRequests},
		{Response{Status: 502}, reason.ServerError},
		{Response{Status: 202, Header: http.Header{"X-Amzn-Waf-Action": {"challenge"}}}, reason.BotCheck},
		{Response{Status: 503, Header: page, Body: []byte("<script>window._cf_chl_opt={}</script>")}, reason.BotCheck},
	} {
		if got := StatusReason(&c.reply); got == nil || got.Code != c.want || !strings.HasSuffix(got.Error(), fmt.Sprintf("(HTTP %d)", c.reply.Status)) {
			t.Errorf("%d: got %v, want %s", c.reply.Status, got, c.want)
		}
	}
	if got := StatusReason(&Response{Status: 200, Header: page, Body: []byte("<p>What is <code>_cf_chl_opt</code>?")}); got != nil {
		t.Errorf("an article about bot checks: %v", got)
	}
}

func TestTrackers(t *testing.T) {
	for address, want := range map[string]bool{
		"https://www.google-analytics.com/analytics.js": true,
		"https://hm.baidu.com/hm.js?1":                  true,
		"https://plausible.io/js/script.js":             true,
		"https://plausible.io/docs/":                    false,
		"https://www.baidu.com/":                        false,
		"https://notdoubleclick.net/":                   false,
		"https://doubleclick.net.example.org/":          false,
	} {
		if IsTracker(address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
