package share

import (
	"context"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
)

// A format is a download on offer. None of these holds a bookmark, a note or an earlier version, as a backup would.
type format struct {
	name, label string
	purpose     reason.Code
}

func formats() []format {
	return []format{{"epub", "EPUB", reason.ShareEPUB}, {"zip", "ZIP", reason.ShareZip}, {"zim", "ZIM", reason.ShareZIM}}
}

// downloads makes each export when it is first asked for.
type downloads struct {
	library *library.Library
	folder  string
	made    *madeOnce[string]
}

func (d *downloads) serve(v *view, name string) error {
	if !slices.ContainsFunc(formats(), func(f format) bool { return f.name == name }) {
		v.tell(http.StatusNotFound, reason.ShareNotHeld)
		return nil
	}
	id, language := v.site.ID, v.language()
	made := d.made.get(v.site, name, 5*time.Second, func(ctx context.Context) (string, error) {
		result, err := d.library.Export(ctx, id, export.Request{Format: name, Dest: filepath.Join(d.folder, id+"."+name), Language: language})
		return result.Path, err
	})
	if made == nil {
		v.w.Header().Set("Refresh", "2")
		v.tell(http.StatusAccepted, reason.SharePreparing)
		return nil
	}
	if made.err != nil {
		return made.err
	}
	file, err := os.Open(made.value)
	if err != nil {
		return err
	}
	defer file.Close()
	mediaType := "application/octet-stream"
	if name == "epub" {
		mediaType = "application/epub+zip" // a phone offers its reading app by this
	}
	v.w.Header().Set("Content-Type", mediaType)
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": export.SuggestName(v.site.Label(), name)}))
	http.ServeContent(v.w, v.request, "", made.ended, file)
	return nil
}
