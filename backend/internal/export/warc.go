package export

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/warc"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// archived is the records of one entry.
type archived struct {
	packed   bytes.Buffer
	large    []warc.Record // to be streamed
	withheld reason.Code   // why the server's own bytes are not among them
}

func writeWARC(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	mark := "isPartOf: " + signature(layout, request) + "\r\n"
	isOurs := func(file *io.SectionReader) bool { return bytes.Contains(warc.Opening(file), []byte(mark)) }
	return oneFile{least: packedSize(layout), isOurs: isOurs, write: func(out *output) (result Result, err error) {
		fields := "software: Sitekeep\r\nformat: WARC File Format 1.1\r\n" + mark +
			"description: " + strings.Join(aboutCopy(layout, request), " ") + "\r\n"
		info := warc.Record{Kind: "warcinfo", Date: savedAt(layout), Type: "application/warc-fields", Head: []byte(fields)}
		if err := info.Write(out); err != nil {
			return Result{}, err
		}
		step, withheld := counter(request, len(layout.Entries)), map[reason.Code]int{}
		err = parallel.InOrder(ctx, layout.Entries, func(entry *bind.Entry) (*archived, error) {
			a := &archived{}
			records, err := a.recordsOf(ctx, layout, entry, info)
			if entry.Size > packAhead {
				a.large, records = records, nil
			}
			for _, record := range records {
				err = cmp.Or(err, record.Write(&a.packed))
			}
			return a, err
		}, func(a *archived) error {
			step()
			withheld[a.withheld]++
			_, err := a.packed.WriteTo(out)
			for _, record := range a.large {
				err = cmp.Or(err, record.Write(out))
			}
			return err
		})
		for _, code := range []reason.Code{reason.ExportSignedIn, reason.ExportSessionPages, reason.ExportNoOriginals} {
			if withheld[code] > 0 {
				result.Notes = append(result.Notes, code.With("count", strconv.Itoa(withheld[code])))
			}
		}
		return result, err
	}}.save(ctx, layout, request)
}

// recordsOf gives a response for what the server sent, a conversion for what was made of it,
// and a resource for a file whose reply's header isn't held.
func (a *archived) recordsOf(ctx context.Context, layout *bind.Layout, entry *bind.Entry, info warc.Record) ([]warc.Record, error) {
	site := layout.Site
	stored := func(file *bind.File) func() (io.ReadSeekCloser, error) {
		return func() (io.ReadSeekCloser, error) { return site.Reader(file) }
	}
	ours := warc.Record{
		Kind: "resource", Target: weburl.Blank(entry.URL), Date: info.Date, Type: cmp.Or(entry.Type, binaryType), Version: entry.Hash + entry.Path,
	}
	converted := needsBinding(entry)
	hasSession := false
	if converted {
		var err error
		if ours.Head, hasSession, err = inert(layout, entry); err != nil {
			return nil, err
		}
		ours.Type += "; charset=utf-8"
	} else {
		ours.Body = stored(&entry.File)
	}
	if entry.Role == bind.Resource {
		return []warc.Record{ours}, nil
	}
	if ours.Date = entry.ObservedAt; converted {
		ours.Kind = "conversion"
	}
	held, err := site.Catalog.Copy(ctx, site.ID, entry.Capture)
	switch {
	case err != nil:
		return nil, err
	case held == nil || held.Header == nil || !hasOriginal(site, entry):
		if entry.Role == bind.Page {
			a.withheld = reason.ExportNoOriginals
		}
	case converted && (site.SignedIn || held.Header.Get(catalog.SignedInHeader) != ""):
		a.withheld = reason.ExportSignedIn
	case hasSession:
		a.withheld = reason.ExportSessionPages
	default:
		response := warc.Record{
			Kind: "response", Target: ours.Target, Date: ours.Date, Version: held.OriginalHash + entry.Path,
			Header: publicHeader(held.Header), Body: stored(&bind.File{URL: entry.URL, Hash: held.OriginalHash}),
		}
		if ours.RefersTo = response.ID(); converted {
			return []warc.Record{response, ours}, nil
		}
		return []warc.Record{response}, nil
	}
	return []warc.Record{ours}, nil
}

func hasOriginal(site *bind.Site, entry *bind.Entry) bool {
	if entry.OriginalHash == entry.Hash {
		return true
	}
	whole, _ := site.Holds(&bind.File{Hash: entry.OriginalHash, Size: entry.Size}) // a note counts those without
	return whole
}

// inert is a page, style sheet or drawing as stripped, with web addresses. It reports whether one held a session id.
func inert(layout *bind.Layout, entry *bind.Entry) (content []byte, hasSession bool, err error) {
	stored, err := layout.Site.Read(&entry.File)
	if err != nil {
		return nil, false, err
	}
	blank := func(address string) string {
		blanked := weburl.Blank(address)
		hasSession = hasSession || blanked != address
		return blanked
	}
	binder := absoluteBinder(layout, entry)
	binder.Link, binder.Locate = blank, func(file *bind.File) string { return blank(file.URL) }
	if blank(entry.URL); entry.Type != bind.PageType {
		content = binder.Asset(&entry.File, stored)
		return content, hasSession, nil
	}
	document, err := binder.Page(&entry.File, stored)
	if err != nil {
		return nil, false, err
	}
	protect(document, archivedPolicy)
	return document.Render(), hasSession, nil
}

// publicHeader drops what could be a credential, and the codings, which were undone when the reply was read.
func publicHeader(header http.Header) http.Header {
	holds := func(text string, words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(text), word) })
	}
	public := http.Header{}
	for name, values := range header {
		if !holds(name, "cookie", "auth", "token", "session", "secret", "key", "csrf", "xsrf", "nonce", "jwt", "-encoding", "sitekeep-") &&
			!holds(strings.Join(values, " "), "sid=", "sessid", "sessionid", "token=") {
			public[name] = values
		}
	}
	return public
}
