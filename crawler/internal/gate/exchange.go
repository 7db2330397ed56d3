package gate

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"strings"
	"time"

	"sitekeep/crawler/reason"
)

const (
	// A longer rest refuses requests instead of holding them, so that a job pauses and says why.
	longestRest          = 5 * time.Minute
	longestRestElsewhere = 30 * time.Second
	errorBodyLimit       = 256 << 10
)

// A sender gives each request its turn, and tries again where that may help.
type sender struct {
	config    *Config
	manners   manners
	policy    *policy
	network   *network
	jar       *jar
	transfers *Transfers
}

// whole fetches one hop with its body.
func (s *sender) whole(ctx context.Context, h *hop) (*Response, error) {
	stream, err := s.persist(ctx, h, func(stream *Stream) (err error) {
		defer stream.Close()
		err = stream.receive(stream, stream.expected, s.config.Scratch)
		if h.Purpose == rulesFile && reason.TooLarge.Is(err) {
			return nil // its beginning still counts
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &stream.Response, nil
}

// persist tries a hop until it has an answer worth keeping. Only a 2xx reply is passed to consume.
func (s *sender) persist(ctx context.Context, h *hop, consume func(*Stream) error) (*Stream, error) {
	host := s.config.Hosts.get(h.target.site())
	for try := min(h.spent.count()+1, h.Tries); ; try++ {
		stream, err := s.attempt(ctx, h, host, try)
		if err == nil && stream.Status/100 == 2 {
			err = consume(stream)
		}
		if ctx.Err() != nil && err != nil {
			return nil, ctx.Err()
		}
		again := s.worthAnotherTry(h, stream, err)
		if again {
			h.spent.add()
			// A failing resource is more often one broken address than a host in trouble.
			if try == 1 && (h.Purpose != Resource || err == nil) {
				host.change(host.health.failed)
			}
		}
		if !again || try >= h.Tries {
			return stream, err
		}
		select {
		case <-time.After(time.Duration(try) * 500 * time.Millisecond):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *sender) worthAnotherTry(h *hop, stream *Stream, err error) bool {
	if err == nil {
		return (stream.Status == http.StatusTooManyRequests || stream.Status == http.StatusRequestTimeout || stream.Status >= 500) &&
			!isBotCheck(&stream.Response)
	}
	reachedBefore := s.network.hasReached(h.target.name)
	return reason.NoAnswer.Is(err) && !noRoute(err) || reason.ConnectionCut.Is(err) || hungUp(err) ||
		reachedBefore && (reason.ConnectionRefused.Is(err) || reason.NetworkDown.Is(err) || reason.ProxyFailed.Is(err))
}

// attempt waits for a turn and sends the request once. The turn lasts until the body is closed.
func (s *sender) attempt(ctx context.Context, h *hop, host *host, try int) (*Stream, error) {
	way, err := s.network.routeTo(ctx, h.target)
	if err != nil {
		return nil, err
	}
	turn := s.turnFor(h)
	if err := host.acquire(ctx, turn); err != nil {
		return nil, err
	}
	body := watch(ctx, h, host, turn)
	body.explain = func(err error) error { return s.network.explain(err, way) }
	ctx = body.ctx
	if turn.spaced && turn.pageGap > 0 {
		ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { host.sent(turn) }})
	}
	reply, err := s.network.roundTrip(ctx, way, h.Method, h.header, h.Body) //nolint:bodyclose // body closes it
	if err != nil {
		defer body.Close()
		return nil, body.failure(err)
	}
	if h.SiftCookies != nil {
		h.SiftCookies(reply.Header)
	}
	s.jar.receive(h.target, reply.Header)
	s.heed(h, host, reply, try, body.latency())
	stream, err := open(h, reply, body)
	if err == nil && way.relayed() && stream.Status == http.StatusProxyAuthRequired {
		return nil, proxyRefusal(way.proxy, stream.Status)
	}
	return stream, err
}

func (s *sender) turnFor(h *hop) *turn {
	t := &turn{manners: s.manners, page: h.Purpose == Page, spaced: h.spaced(), longestRest: longestRest}
	t.pageGap = max(t.pageGap, h.delay)
	elsewhere := h.Purpose != Page && s.policy.start != nil && s.policy.start.site() != h.target.site()
	if elsewhere || h.Purpose == rulesFile {
		t.longestRest = longestRestElsewhere
	}
	return t
}

// heed acts on what a reply says of the host, before the turn passes to anyone else.
func (s *sender) heed(h *hop, host *host, reply *http.Response, try int, latency time.Duration) {
	if reply.StatusCode != http.StatusTooManyRequests && reply.StatusCode != http.StatusServiceUnavailable {
		if ceiling, _ := s.policy.reach(); ceiling == loopback && s.config.Pace == Fast || h.mayBePoll() {
			latency = 0 // the wait is this computer's own work, or is meant
		}
		if reply.StatusCode < 500 {
			host.change(func(now time.Time) { host.health.answered(now, latency) })
		}
		return
	}
	wait, stated := retryAfter(reply.Header, time.Now())
	if !stated {
		wait = time.Duration(min(try, 2)) * 2 * time.Second
	}
	until := time.Now().Add(wait)
	why := reason.HostResting.With("host", h.target.url.Host, "status", strconv.Itoa(reply.StatusCode),
		"seconds", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	host.rest(until, why)
	host.change(host.health.overloaded)
	if s.config.OnWait != nil && wait > 0 {
		s.config.OnWait(why, until)
	}
}

// retryAfter reads seconds or a date. A date is set against the server's own clock.
func retryAfter(header http.Header, now time.Time) (wait time.Duration, stated bool) {
	const longest = 24 * time.Hour
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, longest.Seconds()) * float64(time.Second)), true
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	serverNow, _ := http.ParseTime(header.Get("Date"))
	wait = min(date.Sub(cmp.Or(serverNow, now)), longest)
	return wait, wait > 0
}

// open hands over a 2xx reply with its body still to read. Of any other it keeps the beginning, and ends the turn.
func open(h *hop, reply *http.Response, body *watched) (*Stream, error) {
	body.start(reply)
	encodings := reply.Header.Values("Content-Encoding")
	reply.Header.Del("Content-Encoding")
	reply.Header.Del("Content-Length")
	limit := h.limitFor(reply.Header.Get("Content-Type"))
	content := &unpacked{
		source: body, encodings: encodings, limit: limit, status: reply.StatusCode, archive: h.namesArchive(),
		framed: reply.ContentLength >= 0 || len(reply.TransferEncoding) > 0 || reply.ProtoMajor > 1,
		page:   mediaType(reply.Header.Get("Content-Type")) == "text/html",
	}
	stream := &Stream{
		Response:   Response{Status: reply.StatusCode, Header: reply.Header},
		ReadCloser: content, Sent: body.received.Load,
	}
	if reply.StatusCode/100 != 2 {
		defer content.Close()
		stream.Body, _ = readAll(io.LimitReader(content, errorBodyLimit), 0) // the status is the answer
		stream.ReadCloser = http.NoBody
		return stream, nil
	}
	err := h.admit(&stream.Response, reply.ContentLength)
	if err == nil && declaresLive(reply) {
		err = reason.LiveStream.With()
	}
	if err != nil {
		_ = content.Close()
		return nil, err
	}
	if len(encodings) == 0 && h.Method != http.MethodHead {
		stream.expected = min(reply.ContentLength, content.limit)
	}
	return stream, nil
}

// admit judges a 2xx reply by its type and size.
func (h *hop) admit(reply *Response, size int64) error {
	contentType := reply.Header.Get("Content-Type")
	if h.Accept != nil {
		if err := h.Accept(contentType); err != nil {
			return err
		}
	}
	if limit := h.limitFor(contentType); size > limit && h.Purpose != rulesFile && h.Method != http.MethodHead {
		return tooLarge(limit, size, reply.Status)
	}
	return nil
}

func setBody(request *http.Request, body []byte) {
	if len(body) > 0 {
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
}

func (h *hop) namesArchive() bool {
	path := strings.ToLower(h.target.url.Path)
	return h.spaced() && (strings.HasSuffix(path, ".gz") || strings.HasSuffix(path, ".tgz"))
}
