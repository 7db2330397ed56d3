package export

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/warc"
	"sitekeep/crawler/weburl"
)

const waczArchive = "archive/data.warc.gz"

// A wacz follows https://specs.webrecorder.net/wacz/1.1.1/
type wacz struct {
	zip       *archive
	resources []waczResource
}

type waczResource struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Hash  string `json:"hash"`
	Bytes int64  `json:"bytes"`
}

func writeWACZ(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	return oneFile{least: packedSize(layout), isOurs: endsWith(signature(layout, request)), write: func(out *output) (result Result, err error) {
		w := &wacz{zip: newArchive(out, savedAt(layout))}
		var index []string
		// The archive is stored as it is, so that a reader can fetch one record of it.
		err = w.add(waczArchive, false, func(to io.Writer) (err error) {
			result, err = writeRecords(ctx, layout, request, to, func(place warc.Place) { index = append(index, place.IndexLine(path.Base(waczArchive))) })
			return err
		})
		if err != nil {
			return Result{}, err
		}
		slices.Sort(index)
		err = cmp.Or(
			w.add("indexes/index.cdx", true, func(to io.Writer) error {
				_, err := io.WriteString(to, strings.Join(index, ""))
				return err
			}),
			w.add("pages/pages.jsonl", true, func(to io.Writer) error { return listPages(layout, jsonLines(to)) }),
			w.describe(layout, request),
		)
		return result, cmp.Or(err, w.zip.close(signature(layout, request)))
	}}.save(ctx, layout, request)
}

func (w *wacz) add(name string, compress bool, write func(io.Writer) error) error {
	member, err := w.zip.writer.CreateHeader(w.zip.header(name, compress))
	if err != nil {
		return err
	}
	sum := sha256.New()
	counted := &countingWriter{to: io.MultiWriter(member, sum)}
	err = write(counted)
	w.resources = append(w.resources, waczResource{path.Base(name), name, fmt.Sprintf("sha256:%x", sum.Sum(nil)), counted.count})
	return err
}

func listPages(layout *bind.Layout, lines *json.Encoder) error {
	err := lines.Encode(map[string]string{"format": "json-pages-1.0", "id": "pages", "title": "All Pages"})
	for i, entry := range layout.Entries {
		if entry.Role == bind.Page {
			address := weburl.Blank(entry.URL)
			err = cmp.Or(err, lines.Encode(map[string]string{
				"id": strconv.Itoa(i + 1), "url": address, "ts": timestamp(entry.ObservedAt), "title": cmp.Or(entry.Title, address),
			}))
		}
	}
	return err
}

func (w *wacz) describe(layout *bind.Layout, request Request) error {
	description := map[string]any{
		"profile": "data-package", "wacz_version": "1.1.1", "software": "Sitekeep", "resources": w.resources,
		"title": layout.Site.Label(), "description": strings.Join(aboutCopy(layout, request), " "), "created": timestamp(savedAt(layout)),
	}
	if start := layout.Start; start != nil {
		description["mainPageUrl"], description["mainPageDate"] = weburl.Blank(start.URL), timestamp(start.ObservedAt)
	}
	const name = "datapackage.json"
	var text bytes.Buffer
	if err := jsonLines(&text).Encode(description); err != nil {
		return err
	}
	digest := fmt.Appendf(nil, `{"path":%q,"hash":"sha256:%x"}`, name, sha256.Sum256(text.Bytes()))
	return cmp.Or(w.zip.put(w.zip.pack(name, text.Bytes(), true)), w.zip.put(w.zip.pack("datapackage-digest.json", digest, true)))
}

type countingWriter struct {
	to    io.Writer
	count int64
}

func (c *countingWriter) Write(p []byte) (int, error) {
	n, err := c.to.Write(p)
	c.count += int64(n)
	return n, err
}
