package textapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"mime"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const (
	largestBody = 64 << 10
	longestURL  = 2048
)

// parameters are a call's, as text. Reading them keeps the first that is wrong in err.
type parameters struct {
	values url.Values
	err    error
}

// readParameters takes the body's over the query's.
func readParameters(w http.ResponseWriter, r *http.Request) (*parameters, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refuse(http.StatusBadRequest, "the body is larger than the limit of %d KB", largestBody>>10)
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "the body did not arrive whole")
	}
	fromBody, err := parseBody(r, body)
	if err != nil {
		return nil, err
	}
	values := parseForm(r.URL.RawQuery)
	for name, value := range fromBody {
		if value[0] != "" {
			values[name] = value
		}
	}
	return &parameters{values: values}, nil
}

// parseBody knows JSON by its brace too, since curl and fetch label it otherwise unless told.
func parseBody(r *http.Request, body []byte) (url.Values, error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch text := bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))); {
	case len(text) == 0:
		return nil, nil
	case mediaType == "multipart/form-data":
		r.Body = io.NopCloser(bytes.NewReader(body))
		if err := r.ParseMultipartForm(largestBody); err != nil && r.MultipartForm == nil {
			return nil, refuse(http.StatusBadRequest, "the body is not a valid form")
		}
		return r.MultipartForm.Value, nil
	case text[0] == '{' || strings.HasSuffix(mediaType, "json"):
		return parseJSON(text)
	default:
		return parseForm(string(text)), nil
	}
}

// parseForm is lenient where url.ParseQuery would silently drop a value, as at a semicolon in an address.
func parseForm(text string) url.Values {
	values := url.Values{}
	for pair := range strings.SplitSeq(text, "&") {
		name, value, _ := strings.Cut(pair, "=")
		if decoded, err := url.QueryUnescape(value); err == nil {
			value = decoded
		}
		values.Add(name, value)
	}
	return values
}

func parseJSON(body []byte) (url.Values, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(body, &fields); err != nil {
		return nil, refuse(http.StatusBadRequest, "the body is not a valid JSON object")
	}
	values := url.Values{}
	for name, raw := range fields {
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		values.Set(name, text)
	}
	return values, nil
}

func (p *parameters) text(name string) string { return strings.TrimSpace(p.values.Get(name)) }

func (p *parameters) fail(name, format string, args ...any) {
	if p.err == nil {
		p.err = refuse(http.StatusBadRequest, name+" "+format, args...)
	}
}

func (p *parameters) required(name string) string {
	if p.text(name) == "" {
		p.fail(name, "is required")
	}
	return p.text(name)
}

func (p *parameters) number(name string, usual, least, most int) int {
	if p.text(name) == "" {
		return usual
	}
	n, err := strconv.ParseFloat(p.text(name), 64)
	if err != nil || n != math.Trunc(n) || n < float64(least) || n > float64(most) {
		p.fail(name, "must be a whole number from %d to %d", least, most)
		return usual
	}
	return int(n)
}

// choice defaults to the first that is allowed.
func (p *parameters) choice(name string, allowed ...string) string {
	text := strings.ToLower(p.text(name))
	if slices.Contains(allowed, text) {
		return text
	}
	if text != "" {
		p.fail(name, "must be one of %s", strings.Join(allowed, ", "))
	}
	return allowed[0]
}

// start refuses a private IP address at once. A name is judged by what it resolves to, when the task runs.
func (p *parameters) start(name string, confinement crawler.Confinement) string {
	text := p.required(name)
	if utf8.RuneCountInString(text) > longestURL {
		p.fail(name, "is longer than %d characters", longestURL)
		return ""
	}
	address, err := weburl.Resolve("", text)
	if err != nil || strings.ContainsFunc(text, unicode.IsControl) {
		p.fail(name, "must be a whole http or https address")
		return ""
	}
	address, _, _ = strings.Cut(address, "#")
	_, notLiteral := netip.ParseAddr(weburl.Host(address))
	if err := confinement.Check(address); err != nil && (notLiteral == nil || !reason.AddressRefused.Is(err)) {
		p.fail(name, "is refused: %v", err)
	}
	return address
}
