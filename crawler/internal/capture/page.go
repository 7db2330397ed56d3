// Package capture runs a page in a browser and freezes what a visitor would have seen,
// in a form that still works once its scripts are gone.
package capture

import (
	"context"
	"net/http"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
)

// MadeOrigin starts the address of everything in Result.Made. The name can never resolve.
const MadeOrigin = "https://sitekeep.invalid/"

// A Fetch answers one request of the browser. It is called from many goroutines.
// Requests have Purpose Resource and OneHop set.
type Fetch func(ctx context.Context, request gate.Request) (*gate.Response, error)

// A Page is a document that has been fetched and is to be rendered.
type Page struct {
	URL      string // where it ended up; it may have a hash route
	Header   http.Header
	Body     []byte // the server's bytes
	Encoding string // what the browser is told that Body is in; its own guess if empty
	Fetch    Fetch
	// Cookies are the session's cookies for URL, for scripts that read them. Those in Header are added.
	Cookies []*http.Cookie
	// Alone gives the page the browser to itself, and twice the time. It is for a second try.
	Alone bool
	// IsStart lets the page's scripts choose a language, a skin or the like for the pages after it.
	IsStart bool
	// RefusesConsent asks for no copy, but for the page's most private choice to be pressed. See Result.Answer.
	RefusesConsent bool
}

// A Result is a frozen page.
type Result struct {
	// HTML is UTF-8 and not yet stripped. It is always in HTML syntax, even for an XHTML page.
	// Its relative addresses resolve against Page.URL and its base element, with queries in Page.Encoding.
	HTML []byte
	// RedirectTo is set when the page sent the reader elsewhere. That address was not fetched, and HTML is empty.
	RedirectTo string
	// Answer is set if Page.RefusesConsent found a choice to press.
	Answer   *Answer
	Made     []Made
	Warnings []*reason.Reason
	// OutOfTime says that a deadline cut the work short, so that a try with Page.Alone may get more. An endless feed does not count.
	OutOfTime bool
	// Cookies are those that the page's scripts set, to be filed under Page.URL.
	Cookies []*http.Cookie

	// FetchedData says that a script asked for data, AddedFrame that one added a frame, and Reworked that
	// a step revealed, loaded or removed something, or froze state that markup does not carry.
	FetchedData, AddedFrame, Reworked bool
}

// An Answer is what a press would have sent. It is empty if the page's script dealt with it.
type Answer struct {
	URL  string
	Form string // the encoded fields, if it is to be posted
}

// A Made is a file that existed only in the browser: a canvas, a blob, a font, a shared sheet or a frozen frame.
type Made struct {
	URL  string // MadeOrigin, the SHA-256 of Base and Body, and an extension
	Type string // a media type without parameters; text is UTF-8
	Body []byte
	Base string // resolves the addresses inside it
}
