package capture

import (
	"context"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const home = "http://site.test"

// shared spares most tests the start of a browser.
var shared = sync.OnceValues(func() (*Renderer, error) {
	browser, err := chrome.Find("")
	return New(Config{Browser: browser, Tabs: 2}), err
})

func TestMain(m *testing.M) {
	code := m.Run()
	if renderer, err := shared(); err == nil {
		_ = renderer.Close()
	}
	os.Exit(code)
}

func sharedRenderer(t testing.TB) *Renderer {
	t.Helper()
	renderer, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return renderer
}

func ownRenderer(t testing.TB) *Renderer {
	t.Helper()
	renderer := New(sharedRenderer(t).config)
	t.Cleanup(func() { _ = renderer.Close() })
	return renderer
}

// files are a site's answers, by path or by whole address. A query is ignored unless it is named.
type files map[string]string

// never is a file that does not arrive.
const never = "\x00never"

// A site answers the browser without any network, and remembers what it was asked.
type site struct {
	files files
	mu    sync.Mutex
	asked []string
}

func (s *site) fetch(ctx context.Context, request gate.Request) (*gate.Response, error) {
	name := strings.TrimPrefix(request.URL, home)
	s.mu.Lock()
	s.asked = append(s.asked, request.Method+" "+name)
	s.mu.Unlock()
	body, found := s.files[name]
	if name, _, _ = strings.Cut(name, "?"); !found {
		body, found = s.files[name]
	}
	if body == never {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	response := &gate.Response{URL: request.URL, Status: http.StatusOK, Body: []byte(body), Header: http.Header{"Content-Type": {typeOf(name)}}}
	if !found {
		response.Status = http.StatusNotFound
	}
	return response, nil
}

func typeOf(name string) string {
	if known := mime.TypeByExtension(path.Ext(name)); known != "" {
		return known
	}
	return "text/html; charset=utf-8"
}

func (s *site) page(address, markup string) Page {
	return Page{URL: home + address, Body: []byte(markup), Encoding: "utf-8", Fetch: s.fetch}
}

func (s *site) count(prefix string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.asked), func(line string) bool { return !strings.HasPrefix(line, prefix) }))
}

// A frozen is a rendered page under test.
type frozen struct {
	*Result
	t    *testing.T
	site *site
}

func render(t *testing.T, markup string, others files) frozen {
	t.Helper()
	s := &site{files: others}
	return renderPage(t, sharedRenderer(t), s, s.page("/", "<!doctype html><title>Test</title>"+markup))
}

func renderPage(t *testing.T, renderer *Renderer, s *site, page Page) frozen {
	t.Helper()
	result, err := renderer.Render(t.Context(), page)
	if err != nil {
		t.Fatal(err)
	}
	f := frozen{Result: result, t: t, site: s}
	if f.warns(reason.CaptureStepFailed) {
		t.Errorf("a step failed: %v", result.Warnings)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("warnings: %v\nrequests: %v\n%.9000s", result.Warnings, s.asked, result.HTML)
		}
	})
	return f
}

func (f frozen) has(texts ...string) {
	f.t.Helper()
	for _, text := range texts {
		if !strings.Contains(string(f.HTML), text) {
			f.t.Errorf("the copy lacks %q", text)
		}
	}
}

func (f frozen) hasNo(texts ...string) {
	f.t.Helper()
	for _, text := range texts {
		if strings.Contains(string(f.HTML), text) {
			f.t.Errorf("the copy has %q", text)
		}
	}
}

func (f frozen) warns(code reason.Code) bool {
	return slices.ContainsFunc(f.Warnings, func(warning *reason.Reason) bool { return warning.Code == code })
}

func (f frozen) mustWarn(code reason.Code) {
	f.t.Helper()
	if !f.warns(code) {
		f.t.Errorf("no warning %s", code)
	}
}

func (f frozen) made(mediaType string) []Made {
	return slices.DeleteFunc(slices.Clone(f.Made), func(file Made) bool { return file.Type != mediaType })
}

// A reader has a copy open in a tab with scripts off.
type reader struct {
	t       *testing.T
	session chrome.Session
}

func (f frozen) open() reader {
	t := f.t
	t.Helper()
	browser, profile, err := sharedRenderer(t).running(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	target, session, err := createTarget(t.Context(), browser, hiddenTarget{proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: profile, Background: true}, true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = browser.Root().Call(context.Background(), proto.TargetCloseTarget{TargetID: target}, nil)
	})
	err = load(t.Context(), session, home+"/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, mediaType := []byte(f.site.files[r.URL.Path]), typeOf(r.URL.Path)
		if i := slices.IndexFunc(f.Made, func(file Made) bool { return file.URL == r.URL.String() }); i >= 0 {
			body, mediaType = f.Made[i].Body, f.Made[i].Type
		} else if weburl.Path(r.URL.String()) == "/" {
			body = regexp.MustCompile(` on\w+="`).ReplaceAll(f.HTML, []byte(` data-handler="`))
		}
		w.Header().Set("Content-Type", mediaType)
		_, _ = w.Write(body)
	}))
	if err != nil {
		t.Fatal(err)
	}
	return reader{t: t, session: session}
}

func (r reader) eval(expression string) string {
	r.t.Helper()
	var answer struct {
		Result struct {
			Value       json.RawMessage
			Description string
		}
		ExceptionDetails *struct{}
	}
	err := r.session.Call(r.t.Context(), proto.RuntimeEvaluate{Expression: expression, ReturnByValue: true}, &answer)
	if err != nil || answer.ExceptionDetails != nil {
		r.t.Fatalf("%.80s: %v %s", expression, err, answer.Result.Description)
	}
	return string(answer.Result.Value)
}

func (r reader) holds(expression string) {
	r.t.Helper()
	if got := r.eval(expression); got != "true" {
		r.t.Errorf("%s gave %s", expression, got)
	}
}

// topmost is an expression for what a click on a text would hit, or null if the text cannot be read.
func (r reader) topmost(text string) string {
	source, err := os.ReadFile("testdata/topmost.js")
	if err != nil {
		r.t.Fatal(err)
	}
	return fmt.Sprintf("%s(%q)", strings.TrimRight(string(source), ";\n"), text)
}

func (r reader) sees(texts ...string) reader {
	r.t.Helper()
	for _, text := range texts {
		if r.eval("!!"+r.topmost(text)) != "true" {
			r.t.Errorf("%q cannot be read", text)
		}
	}
	return r
}

func (r reader) lacks(texts ...string) reader {
	r.t.Helper()
	for _, text := range texts {
		if r.eval("!!"+r.topmost(text)) != "false" {
			r.t.Errorf("%q can be read", text)
		}
	}
	return r
}

func (r reader) click(text string) reader {
	r.t.Helper()
	r.sees(text).eval(r.topmost(text) + "?.click()")
	return r
}

func (r reader) resize(width int) reader {
	r.t.Helper()
	if err := setViewport(r.t.Context(), r.session, width); err != nil {
		r.t.Fatal(err)
	}
	for r.eval("innerWidth") != strconv.Itoa(width) { // each question lets the browser get on
		if r.t.Context().Err() != nil {
			break
		}
	}
	return r
}

func (r reader) focusWindow() reader {
	r.t.Helper()
	if err := r.session.Call(r.t.Context(), proto.EmulationSetFocusEmulationEnabled{Enabled: true}, nil); err != nil {
		r.t.Fatal(err)
	}
	return r
}
