package textapi

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"
)

//go:embed openapi.json
var openAPI []byte

type envelope struct {
	Code      int    `json:"code"`
	Message   string `json:"message"`
	Cached    bool   `json:"cached"`
	Stale     bool   `json:"stale"`
	UpdatedAt string `json:"updatedAt"`
	Data      any    `json:"data"`
}

// A refusal is an error that the client is told in full.
type refusal struct {
	status     int
	message    string
	retryAfter time.Duration
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) *refusal {
	return &refusal{status: status, message: fmt.Sprintf(format, args...)}
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

type routes struct {
	Config
	tasks *tasks
}

func newRoutes(config Config) *routes { return &routes{config, newTasks()} }

func (a *routes) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Access-Control-Expose-Headers", "X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset, Retry-After")
	header.Set("Cache-Control", "no-store")
	if r.Method == http.MethodOptions {
		header.Set("Access-Control-Allow-Methods", "GET, POST, OPTIONS")
		header.Set("Access-Control-Allow-Headers", "Content-Type, X-API-Key, Authorization, *")
		header.Set("Access-Control-Allow-Private-Network", "true")
		header.Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
		return
	}
	header.Set("Content-Type", "application/json; charset=utf-8")
	header.Set("X-Content-Type-Options", "nosniff")
	if r.URL.Path == "/openapi.json" && r.Method == http.MethodGet {
		_, _ = w.Write(openAPI)
		return
	}
	data, err := a.answer(w, r)
	reply := envelope{Code: http.StatusOK, Message: "ok", UpdatedAt: stamp(time.Now()), Data: data}
	if refused, ok := errors.AsType[*refusal](err); ok {
		reply.Code, reply.Message, reply.Data = refused.status, refused.message, nil
		if refused.retryAfter > 0 {
			header.Set("Retry-After", strconv.Itoa(int((refused.retryAfter+time.Second-1)/time.Second)))
		}
	} else if err != nil {
		slog.Error("the text API failed a call", "error", err) // it names paths, which are not the client's business
		reply.Code, reply.Message, reply.Data = http.StatusInternalServerError, "the server cannot use its file of keys or of counts", nil
	}
	w.WriteHeader(reply.Code)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // only a client that has gone makes it fail
}

func (a *routes) answer(w http.ResponseWriter, r *http.Request) (any, error) {
	method, handle := http.MethodPost, a.create
	switch strings.TrimSuffix(r.URL.Path, "/") {
	case "/api/crawl":
	case "/api/crawl/result":
		method, handle = http.MethodGet, a.result
	default:
		return nil, refuse(http.StatusNotFound, "unknown route %.100q: there are POST /api/crawl and GET /api/crawl/result", r.URL.Path)
	}
	if r.Method != method {
		w.Header().Set("Allow", method+", OPTIONS")
		return nil, refuse(http.StatusMethodNotAllowed, "wrong method: this route takes %s", method)
	}
	c, err := a.Access.identify(r)
	if err != nil {
		return nil, err
	}
	defer func() { a.Access.describeQuota(w.Header(), c, time.Now()) }()
	given, err := readParameters(w, r)
	if err != nil {
		return nil, err
	}
	return handle(c, given)
}

func (a *routes) create(c client, given *parameters) (any, error) {
	confinement := confine(a.AllowHosts)
	start := given.start("url", confinement)
	chosen := options{
		MaxPages: min(given.number("max_pages", mostPagesWithoutKey, 1, c.pages), c.pageCap),
		MaxDepth: given.number("max_depth", 3, 0, 10),
		Scope:    given.choice("scope", "site", "path"),
		Mode:     given.choice("mode", "main", "all"),
	}
	if given.err != nil {
		return nil, given.err
	}
	now := time.Now()
	if remaining, err := a.Access.remaining(c, now); err != nil {
		return nil, err
	} else if remaining == 0 {
		return nil, overQuota(c, now)
	}
	t := newTask(c.id, start, chosen, now)
	created := t.summary()
	return created, a.tasks.start(t, c.tasks, func() error { return a.Access.charge(c, now) }, a.Crawler, confinement)
}

func (a *routes) result(_ client, given *parameters) (any, error) {
	id := given.required("task_id")
	offset, limit := given.number("offset", 0, 0, mostCalls), given.number("limit", 20, 1, 50)
	includeText := given.choice("include_text", "true", "false", "1", "0")
	if given.err != nil {
		return nil, given.err
	}
	t := a.tasks.find(strings.ToLower(id))
	if t == nil {
		return nil, refuse(http.StatusNotFound, "task_id names no task, or one that has expired")
	}
	return t.result(offset, limit, includeText == "true" || includeText == "1"), nil
}
