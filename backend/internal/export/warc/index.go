package warc

import (
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Place is where a record lies in its file, and what an index says of it.
type Place struct {
	Target, Type, Digest string
	Date                 time.Time
	Status               int // 0 for a record that is not to be replayed
	Offset, Length       int64
}

// IndexLine is the record's line of a CDXJ index.
func (p Place) IndexLine(filename string) string {
	mediaType, _, _ := strings.Cut(p.Type, ";")
	fields, _ := json.Marshal(map[string]string{ // strings never fail
		"url": p.Target, "mime": mediaType, "status": strconv.Itoa(p.Status), "digest": p.Digest,
		"offset": strconv.FormatInt(p.Offset, 10), "length": strconv.FormatInt(p.Length, 10), "filename": filename,
	})
	return sortKey(p.Target) + " " + p.Date.UTC().Format("20060102150405") + " " + string(fields) + "\n"
}

// sortKey is an address in SURT form: org,example)/path?a=1&b=2
func sortKey(address string) string {
	parsed, err := url.Parse(strings.ToLower(address))
	if err != nil {
		return strings.ReplaceAll(address, " ", "%20")
	}
	labels := strings.Split(strings.TrimPrefix(parsed.Hostname(), "www."), ".")
	slices.Reverse(labels)
	key := strings.Join(labels, ",")
	if parsed.Port() != "" {
		key += ":" + parsed.Port()
	}
	if key += ")" + parsed.EscapedPath(); parsed.RawQuery != "" {
		key += "?" + strings.Join(slices.Sorted(strings.SplitSeq(parsed.RawQuery, "&")), "&")
	}
	return key
}
