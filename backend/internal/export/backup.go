package export

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/backend/internal/export/warc"
	"sitekeep/crawler/weburl"
)

// writeBackup writes all that the library holds of a site. Cookies are in no row and no stored file, so they are not in it.
func writeBackup(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	return oneFile{least: packedSize(layout), isOurs: endsWith(signature(layout, request)), write: func(out *output) (Result, error) {
		site := layout.Site
		files, err := filesOf(ctx, site)
		if err != nil {
			return Result{}, err
		}
		held := site.Blobs.NewWriter()
		defer held.Close()
		hashes := slices.Sorted(maps.Keys(files))
		held.Hold(hashes...)
		header := manifest.BackupHeader{Catalog: catalog.Format(), StartURL: weburl.Blank(site.StartURL), Title: site.Label()}
		rows, err := spoolRows(ctx, out, site, &header)
		if err != nil {
			return Result{}, err
		}
		zip, step := newArchive(out, savedAt(layout)), counter(request, len(hashes))
		for _, hash := range hashes {
			file := files[hash]
			whole, err := site.Holds(&file)
			if whole {
				header.Files++
				err = addStored(zip, site, &file)
			} else if !slices.ContainsFunc(layout.Lost, func(entry bind.Entry) bool { return entry.Hash == hash }) {
				layout.Lost = append(layout.Lost, bind.Entry{File: file})
			}
			if step(); cmp.Or(err, ctx.Err()) != nil {
				return Result{}, cmp.Or(err, ctx.Err())
			}
		}
		var first bytes.Buffer
		if err := cmp.Or(jsonLines(&first).Encode(header), zip.stream(manifest.BackupName, true, io.MultiReader(&first, rows))); err != nil {
			return Result{}, err
		}
		return Result{}, zip.close(signature(layout, request))
	}}.save(ctx, layout, request)
}

// filesOf lists by hash the stored files of all a site's versions.
func filesOf(ctx context.Context, site *bind.Site) (map[string]bind.File, error) {
	files := map[string]bind.File{}
	for use, err := range site.Catalog.FileUses(ctx) {
		if err != nil {
			return nil, err
		}
		if use.Site == site.ID && files[use.Hash].Hash == "" {
			files[use.Hash] = bind.File{URL: use.URL, Hash: use.Hash}
		}
	}
	return files, nil
}

func spoolRows(ctx context.Context, out *output, site *bind.Site, header *manifest.BackupHeader) (io.Reader, error) {
	spool, err := out.spool()
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewWriter(spool)
	lines := jsonLines(buffered)
	for row, err := range site.Catalog.SiteRows(ctx, site.ID) {
		// An address as it was found may hold a session id, which is as good as a cookie.
		for _, column := range []string{"raw", "found_in"} {
			if address, isText := row.Values[column].(string); isText && address != "" {
				row.Values[column] = weburl.Blank(address)
			}
		}
		if stored, isText := row.Values["header"].(string); isText {
			row.Values["header"] = withoutCredentials(stored)
		}
		if header.Rows++; cmp.Or(err, lines.Encode(row)) != nil {
			return nil, cmp.Or(err, buffered.Flush())
		}
	}
	return io.NewSectionReader(spool, 0, 1<<62), buffered.Flush()
}

// withoutCredentials filters a header as the catalog stores it.
func withoutCredentials(stored string) string {
	var header http.Header
	if json.Unmarshal([]byte(stored), &header) != nil || header == nil {
		return "null" // which, unlike an empty header, says that no server sent the page
	}
	public := warc.PublicHeader(header)
	if mark := header.Get(catalog.SignedInHeader); mark != "" {
		public.Set(catalog.SignedInHeader, mark)
	}
	text, _ := json.Marshal(public) // strings always encode
	return string(text)
}

func addStored(zip *archive, site *bind.Site, file *bind.File) error {
	content, err := site.Reader(file)
	if err != nil {
		return err
	}
	defer content.Close()
	buffered := bufio.NewReader(content)
	opening, _ := buffered.Peek(512)
	name, isText := manifest.BackupFiles+"/"+file.Hash, strings.HasPrefix(http.DetectContentType(opening), "text/")
	if isText {
		name += manifest.TextSuffix
	}
	return zip.stream(name, isText, buffered)
}
