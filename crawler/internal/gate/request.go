package gate

import (
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"time"
)

// A Purpose decides which manners apply to a request.
type Purpose int

// Pages and files obey robots.txt and are spaced out. A resource loads as it would in any browser.
const (
	Page Purpose = iota
	File
	Resource
	Sitemap
	rulesFile
)

const defaultLimit = 50 << 20

// A Request is one thing to fetch.
type Request struct {
	URL     string
	Method  string      // GET by default
	Header  http.Header // a Cookie header is merged with the gate's own cookies
	Body    []byte
	Purpose Purpose
	Referer string // the page that asks
	// ReferrerPolicy says how much of Referer is sent. By default another origin sees only the page's own.
	ReferrerPolicy string

	// ETag and LastModified make the request conditional, so that it may end in a 304.
	// They are sent on the hop that asks for ValidFor, which is URL by default, or on every hop for "*".
	ETag, LastModified, ValidFor string

	Limit     int64         // bytes unpacked; 50 MB by default
	PageLimit int64         // in place of Limit for HTML; 32 MB by default, or Limit if that is less and this is a page
	Timeout   time.Duration // for each try, queueing aside. By default only a reply that stalls is ended
	Tries     int           // 3 by default; only GET and HEAD are tried again
	Redirects int           // 10 by default

	NoCache bool // nobody will ask again, so the reply is not kept
	Fresh   bool // nothing remembered may answer, and the new outcome takes the old one's place
	// Spill lets a large body stay on disk, unless it is HTML, CSS or SVG. The reply must then be closed.
	Spill bool

	// NoCookies sends none of the gate's own. SiftCookies may take Set-Cookie lines out of a reply before they are kept.
	NoCookies   bool
	SiftCookies func(http.Header)

	Hop    func(next string) error        // may refuse a redirect
	OneHop bool                           // hand a redirect back instead of following it
	Accept func(contentType string) error // may refuse a 2xx reply before its body is read
}

// A Response is a whole reply, whatever its status. Body may be shared: do not change it.
type Response struct {
	URL    string // after redirects
	Status int
	Header http.Header // without Content-Encoding and Content-Length
	Body   []byte      // unpacked; only the first bytes if Spilled
	Hops   []string    // the addresses that redirected, in order; URL is not among them

	spill *bodyFile
	free  func()
}

// A Stream is a reply whose body is still to be read and closed.
type Stream struct {
	Response
	io.ReadCloser
	// Sent is how many bytes of the body have crossed the network so far.
	Sent func() int64

	expected int64 // the length of the body, if known
}

// Close ends the request.
func (s *Stream) Close() error { return s.ReadCloser.Close() }

// MediaType is the declared type in lower case, without parameters.
func (r *Response) MediaType() string { return mediaType(r.Header.Get("Content-Type")) }

func mediaType(contentType string) string {
	if name, _, err := mime.ParseMediaType(contentType); err == nil {
		return name
	}
	name, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}

func (r *Request) spaced() bool { return r.Purpose == Page || r.Purpose == File }

func (r *Request) repeatable() bool {
	return r.Method == http.MethodGet || r.Method == http.MethodHead
}

// mayBePoll reports that a page's script asked, so that the server may be holding its answer back on purpose.
func (r *Request) mayBePoll() bool {
	accept := r.Header.Get("Accept")
	return r.Purpose == Resource &&
		(accept == "*/*" || strings.Contains(accept, "json") || strings.Contains(accept, "event-stream"))
}

// scriptMarks are the headers by which a server can tell a script's request for data from a visit, or "" if it is none.
func (r *Request) scriptMarks() string {
	accept := r.Header.Get("Accept")
	var marks []string
	for name, values := range r.Header {
		if name = strings.ToLower(name); strings.HasPrefix(name, "x-") || strings.HasPrefix(name, "hx-") || strings.HasPrefix(name, "turbo") || name == "rsc" {
			marks = append(marks, name+":"+strings.Join(values, ","))
		}
	}
	if len(marks) == 0 && !r.mayBePoll() {
		return ""
	}
	slices.Sort(marks)
	return accept + "\n" + strings.Join(marks, "\n")
}

func (r *Request) fillDefaults() {
	if r.Method == "" {
		r.Method = http.MethodGet
	}
	if r.Limit <= 0 {
		r.Limit = defaultLimit
	}
	if r.PageLimit <= 0 {
		r.PageLimit = 32 << 20
		if r.Purpose == Page {
			r.PageLimit = min(r.PageLimit, r.Limit)
		}
	}
	if r.Tries <= 0 {
		r.Tries = 3
	}
	if !r.repeatable() {
		r.Tries = 1
	}
	if r.Redirects <= 0 {
		r.Redirects = 10
	}
	if r.ValidFor == "" {
		r.ValidFor = r.URL
	}
}

func (r *Request) limitFor(contentType string) int64 {
	if kind := mediaType(contentType); r.Purpose <= Resource && (kind == "text/html" || kind == "application/xhtml+xml") {
		return r.PageLimit
	}
	if isParsed(mediaType(contentType)) { // it must fit in memory, however large a file may be
		return min(r.Limit, max(r.PageLimit, defaultLimit))
	}
	return r.Limit
}
