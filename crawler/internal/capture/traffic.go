package capture

import (
	"context"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// traffic is the state of a page's requests. The visit's lock guards it.
type traffic struct {
	awaited    int                 // requests that the page is not quiet without
	ignored    int                 // open requests for data that poll or hang
	finished   int                 // awaited requests that have ended
	repeats    map[string]int      // answers to each request for data, since the agent last began to wait
	modules    map[string][]string // by frame: scripts that may be modules, answered since its agent last asked
	unanswered []string
	progress   time.Time
	waiting    []chan struct{}
}

// An allowance says which of the page's requests are sent.
type allowance int

const (
	allowAll    allowance = iota // while the page runs by itself
	allowGet                     // once our presses have begun
	allowStatic                  // while a control is pressed on a guess: only files that can't be a command
)

// harmful matches addresses that do something even by GET. No click of ours may cause one.
var harmful = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)[/=?&._](log|sign)[-_]?(out|off)\b|[/=?&](delete|destroy|remove|unsubscribe|(up|down)?vote|add[-_]?to[-_]?(cart|basket))(\.\w+)?([/?&=]|$)`)
})

// take decides about a request. It runs in the order of the browser's events and must not wait.
func (v *visit) take(p *paused, inTopFrame bool) {
	if strings.HasPrefix(p.Request.URL, MadeOrigin) {
		go v.answerAgent(p, inTopFrame)
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	switch isPage := inTopFrame && p.ResourceType == "Document"; {
	case isPage && !v.served:
		v.served = true
		go func() { p.fulfil(v.open, http.StatusOK, documentHeader(v.page), withOpenShadows(v.page.Body)) }()
	case isPage:
		// The agent stops all but a few of these, such as a frame that sends the whole window elsewhere.
		go p.fail(v.open)
	case !v.served || v.refuses(p):
		go p.fail(v.open)
	case p.isIcon():
		// After a 404 the browser stops asking. The crawl finds the icon in the markup.
		go p.fulfil(v.open, http.StatusNotFound, http.Header{}, nil)
	case p.ResourceType == "Media":
		go p.fulfil(v.open, http.StatusOK, http.Header{"Content-Type": {"audio/wav"}, "Access-Control-Allow-Origin": {"*"}}, silence())
	case v.allowed == allowStatic && !isStaticFile(p):
		go v.withhold(p)
	default:
		key := p.key()
		polling := p.isData() && v.traffic.repeats[key] >= 2
		if polling {
			v.traffic.ignored++
		} else {
			v.traffic.awaited++
		}
		v.data = v.data || p.isData()
		go v.relay(p, key, polling)
	}
}

func (v *visit) refuses(p *paused) bool {
	switch p.ResourceType {
	case "Ping", "Prefetch", "CSPViolationReport", "Manifest":
		return true
	case "EventSource":
		v.warn(reason.CaptureLiveData.With())
		return true
	default:
	}
	header := p.header()
	if strings.Contains(header.Get("Sec-Purpose")+header.Get("Purpose"), "prefetch") || gate.IsTracker(p.Request.URL) {
		return true
	}
	method := p.Request.Method
	if asked := header.Get("Access-Control-Request-Method"); method == http.MethodOptions && asked != "" {
		method = asked
	}
	return v.allowed != allowAll && (method != http.MethodGet || harmful().MatchString(p.Request.URL) && !looksLikePicture(p.Request.URL))
}

func looksLikePicture(address string) bool {
	return slices.Contains([]string{".png", ".gif", ".svg", ".jpg", ".jpeg", ".webp", ".avif"}, strings.ToLower(path.Ext(weburl.Path(address))))
}

// isStaticFile knows a file by its name. A picture with a query may be a counter or a vote.
func isStaticFile(p *paused) bool {
	switch p.ResourceType {
	case "Font":
		return true
	case "Image":
		return looksLikePicture(p.Request.URL) && !strings.Contains(p.Request.URL, "?")
	case "Script", "Stylesheet":
		return slices.Contains([]string{".js", ".mjs", ".css"}, path.Ext(weburl.Path(p.Request.URL)))
	default:
		return false
	}
}

// withhold answers a request that is not sent. If the copy shows that picture or frame, the crawl fetches it.
func (v *visit) withhold(p *paused) {
	if p.ResourceType == "Image" {
		v.giveUp(p)
	} else {
		p.fail(v.open)
	}
}

// relay answers a request from the gate, and stops holding the page up for it once it has stalled.
func (v *visit) relay(p *paused, key string, ignored bool) {
	done := make(chan struct{})
	var response *gate.Response
	go func() {
		defer close(done)
		response = v.fetch(p)
		if response != nil {
			v.stalled.set(key, false)
		}
	}()
	if !ignored && !v.await(done, v.patience(p, key)) {
		if v.open.Err() != nil {
			return
		}
		v.stalled.set(key, true)
		if !p.isData() {
			v.giveUp(p)
			v.finish(p, key, false)
			return
		}
		ignored = true
		v.ignore(p)
	}
	<-done
	v.deliver(p, response)
	v.finish(p, key, ignored)
}

func (v *visit) fetch(p *paused) *gate.Response {
	ctx := v.open
	if slices.Contains([]proto.NetworkResourceType{"Image", "Font", "Stylesheet"}, p.ResourceType) {
		ctx = v.caller
	}
	return fetchFor(ctx, v.page.Fetch, p)
}

func fetchFor(ctx context.Context, fetch Fetch, p *paused) *gate.Response {
	header := p.header()
	referer := header.Get("Referer")
	header.Del("Referer")
	response, err := fetch(ctx, gate.Request{
		URL: p.Request.URL, Method: p.Request.Method, Header: header, Body: p.body(),
		Purpose: gate.Resource, OneHop: true,
		Referer: referer, ReferrerPolicy: "unsafe-url", // the browser has applied the page's
	})
	if err != nil {
		return nil
	}
	return response
}

func (v *visit) patience(p *paused, key string) time.Duration {
	needed := p.ResourceType == "Script" || p.ResourceType == "Stylesheet"
	switch {
	case needed && v.isOwn(p):
		return v.limits.ownScript
	case v.stalled.has(key):
		return v.limits.picture / 10
	case needed:
		return v.limits.otherScript
	case p.ResourceType == "Image" || p.ResourceType == "Font":
		return v.limits.picture
	}
	return v.limits.data
}

func (v *visit) isOwn(p *paused) bool { return weburl.Site(p.Request.URL) == weburl.Site(v.page.URL) }

// await counts patience from the last arrival, since at a gentle pace a request queues behind the others.
func (v *visit) await(done <-chan struct{}, patience time.Duration) bool {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	for {
		select {
		case <-done:
			return true
		case <-v.open.Done():
			return false
		case <-timer.C:
		}
		v.mu.Lock()
		left := patience - time.Since(v.traffic.progress)
		v.mu.Unlock()
		if left <= 0 {
			return false
		}
		timer.Reset(left)
	}
}

func (v *visit) deliver(p *paused, response *gate.Response) {
	if response == nil || response.Status >= http.StatusInternalServerError || response.Status == http.StatusTooManyRequests {
		v.miss(p)
	}
	switch {
	case response == nil && p.ResourceType != "Image":
		p.fail(v.open)
	case response == nil || len(response.Body) > largestFile:
		v.giveUp(p)
	case p.ResourceType == "Document":
		p.fulfil(v.open, response.Status, replyHeader(response.Header, false), withOpenShadows(response.Body))
	default:
		shared := !p.isData() && response.Status == http.StatusOK
		p.fulfil(v.open, response.Status, replyHeader(response.Header, shared), response.Body)
	}
}

func (v *visit) giveUp(p *paused) {
	if p.ResourceType == "Image" {
		p.fulfil(v.open, http.StatusOK, http.Header{"Content-Type": {"image/svg+xml"}, "Cache-Control": {"no-store"}}, []byte(blankPicture))
		return
	}
	v.miss(p)
	p.fail(v.open)
}

// miss warns of what builds a page. The crawl itself reports the pictures, styles and frames that it cannot get.
func (v *visit) miss(p *paused) {
	if p.isData() || p.ResourceType == "Script" {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.warn(reason.CaptureDataMissing.With("address", shortAddress(p)))
	}
}

// shortAddress has no query, which may hold a token.
func shortAddress(p *paused) string {
	address, _, _ := strings.Cut(p.Request.URL, "?")
	return weburl.Blank(address)
}

func (v *visit) ignore(p *paused) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.traffic.ignored++
	v.traffic.unanswered = append(v.traffic.unanswered, shortAddress(p))
	v.traffic.release()
}

func (v *visit) finish(p *paused, key string, ignored bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	t := &v.traffic
	if p.isData() && p.Request.Method != http.MethodOptions {
		t.repeats[key]++
	}
	if ignored {
		t.ignored--
		if i := slices.Index(t.unanswered, shortAddress(p)); i >= 0 {
			t.unanswered = slices.Delete(t.unanswered, i, i+1)
		}
		return
	}
	if p.ResourceType == "Script" && p.header().Get("Origin") != "" {
		t.modules[string(p.FrameID)] = append(t.modules[string(p.FrameID)], p.Request.URL)
	}
	t.finished++
	t.progress = time.Now()
	t.release()
}

func (t *traffic) release() {
	if t.awaited--; t.awaited == 0 {
		for _, waiter := range t.waiting {
			close(waiter)
		}
		t.waiting = nil
	}
}
