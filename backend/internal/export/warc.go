package export

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/warc"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// archived is the records of one entry.
type archived struct {
	packed   bytes.Buffer
	places   []warc.Place  // in packed
	large    []warc.Record // to be streamed
	withheld reason.Code   // why the server's own bytes are not among them
}

func writeWARC(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	isOurs := func(file *io.SectionReader) bool {
		return bytes.Contains(warc.Opening(file), []byte(warcMark(layout, request)))
	}
	return oneFile{least: packedSize(layout), isOurs: isOurs, write: func(out *output) (Result, error) {
		return writeRecords(ctx, layout, request, out, func(warc.Place) {})
	}}.save(ctx, layout, request)
}

func warcMark(layout *bind.Layout, request Request) string {
	return "isPartOf: " + signature(layout, request) + "\r\n"
}

// writeRecords writes a WARC, and tells index of each record that is to be replayed.
func writeRecords(ctx context.Context, layout *bind.Layout, request Request, to io.Writer, index func(warc.Place)) (result Result, err error) {
	out := &countingWriter{to: to}
	note := func(place warc.Place, offset int64) {
		if place.Offset += offset; place.Status != 0 {
			index(place)
		}
	}
	write := func(record warc.Record) error {
		place, err := placed(record, out)
		note(place, 0)
		return err
	}
	fields := "software: Sitekeep\r\nformat: WARC File Format 1.1\r\n" + warcMark(layout, request) +
		"description: " + strings.Join(aboutCopy(layout, request), " ") + "\r\n"
	if request.Section == "" {
		fields += warc.StartField + ": " + weburl.Blank(layout.Site.StartURL) + "\r\n"
	}
	info := warc.Record{Kind: "warcinfo", Date: savedAt(layout), Type: "application/warc-fields", Head: []byte(fields)}
	if err := write(info); err != nil {
		return Result{}, err
	}
	step, withheld := counter(request, len(layout.Entries)), map[reason.Code]int{}
	err = parallel.InOrder(ctx, layout.Entries, func(entry *bind.Entry) (*archived, error) {
		a := &archived{}
		records, err := a.recordsOf(ctx, layout, entry, info)
		if err != nil {
			return a, err
		}
		redirects, err := redirectsTo(ctx, layout.Site, entry)
		if records = append(records, redirects...); entry.Size > packAhead {
			a.large, records = records, nil
		}
		for packed := (&countingWriter{to: &a.packed}); err == nil && len(records) > 0; records = records[1:] {
			var place warc.Place
			place, err = placed(records[0], packed)
			a.places = append(a.places, place)
		}
		return a, err
	}, func(a *archived) error {
		step()
		withheld[a.withheld]++
		for _, place := range a.places {
			note(place, out.count)
		}
		_, err := a.packed.WriteTo(out)
		for _, record := range a.large {
			err = cmp.Or(err, write(record))
		}
		return err
	})
	for _, code := range []reason.Code{reason.ExportSignedIn, reason.ExportSessionPages, reason.ExportNoOriginals} {
		if withheld[code] > 0 {
			result.Notes = append(result.Notes, code.With("count", strconv.Itoa(withheld[code])))
		}
	}
	if err == nil && request.Section == "" {
		err = writeFailures(ctx, layout, write)
	}
	return result, err
}

func placed(record warc.Record, out *countingWriter) (warc.Place, error) {
	offset := out.count
	place, err := record.Write(out)
	place.Offset, place.Length = offset, out.count-offset
	return place, err
}

// recordsOf gives one record that a replay shows. That is the server's response where it is all that the page needs,
// and otherwise Sitekeep's page as a resource, since replays read no conversion and would run none of the scripts.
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
	ours.Date = entry.ObservedAt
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
		sent := warc.Record{
			Kind: "response", Target: ours.Target, Date: ours.Date, Version: held.OriginalHash + entry.Path, Status: statusOf(held),
			Header: warc.PublicHeader(held.Header), Body: stored(&bind.File{URL: entry.URL, Hash: held.OriginalHash}),
		}
		switch {
		case !converted:
			return []warc.Record{sent}, nil
		case held.Rendering == crawler.NoScripts || held.Rendering == crawler.BrowserSkipped:
			ours.Kind, ours.RefersTo = "conversion", sent.ID()
			return []warc.Record{sent, ours}, nil
		}
		sent.Kind, sent.RefersTo = "metadata", ours.ID()
		return []warc.Record{ours, sent}, nil
	}
	return []warc.Record{ours}, nil
}

// statusOf is that of the reply that a copy was made from. The row's is of a later one if the page has since failed or stayed the same.
func statusOf(held *catalog.Copy) int {
	if a := held.Address; a.Outcome == crawler.Saved && a.Status >= http.StatusOK && a.Status != http.StatusNotModified {
		return a.Status
	}
	return http.StatusOK
}

// redirectsTo stands for each other address of an entry. One that led there by no status of its own, such as a twin, gets a 302.
func redirectsTo(ctx context.Context, site *bind.Site, entry *bind.Entry) (records []warc.Record, _ error) {
	if entry.Provenance == nil {
		return nil, nil
	}
	target := weburl.Blank(entry.URL)
	seen := map[string]bool{target: true}
	for _, alias := range append([]string{entry.Requested}, entry.Aliases...) {
		shown := weburl.Blank(alias)
		if seen[shown] {
			continue
		}
		seen[shown] = true
		row, err := site.Catalog.Address(ctx, site.ID, site.Key(alias))
		if err != nil {
			return nil, err
		}
		status := http.StatusFound
		if row != nil {
			status = cmp.Or(row.RedirectStatus, status)
		}
		records = append(records, warc.Record{
			Kind: "response", Target: shown, Date: entry.ObservedAt, Status: status, Header: http.Header{"Location": {target}}, IsSummary: true,
		})
	}
	return records, nil
}

// writeFailures records the status with which the site refused each address that has no copy.
func writeFailures(ctx context.Context, layout *bind.Layout, write func(warc.Record) error) error {
	for a, err := range layout.Site.Catalog.Addresses(ctx, layout.Site.ID) {
		if err == nil && a.Outcome == crawler.Failed && a.Status >= http.StatusBadRequest && layout.Find(a.URL) == nil {
			err = write(warc.Record{
				Kind: "response", Target: weburl.Blank(a.URL), Date: a.ObservedAt, Status: a.Status, Header: http.Header{}, IsSummary: true,
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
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
