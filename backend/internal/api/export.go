package api

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/danielgtaylor/huma/v2"

	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
)

// An ExportRequest says what to export, and where.
type ExportRequest struct {
	Format  string `json:"format,omitempty" enum:"folder,zip,zim,epub,html,app,markdown,jsonl,csv,warc,wacz,backup"`
	Dest    string `json:"dest,omitempty" doc:"An absolute path; empty for a download"`
	Inside  bool   `json:"inside,omitempty" doc:"Dest is a folder to put the export in, under the site's name"`
	Section string `json:"section,omitempty" doc:"Only this path and below"`
	Type    string `json:"type,omitempty" doc:"For jsonl and csv, only this kind of record"`
	Base    string `json:"base,omitempty" doc:"For app, a Sitekeep built for another system"`
}

// An ImportRequest names a folder, zip or web archive.
type ImportRequest struct {
	Path string `json:"path"`
}

type exported struct {
	export.Result
	download string
}

type importedSite string

func (r *routes) exports() {
	handleSite(r, "POST /api/sites/{site}/export", "exportSite", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body ExportRequest
	},
	) (Task, error) {
		asked := in.Body
		request := export.Request{
			Format: cmp.Or(asked.Format, "folder"), Dest: asked.Dest, Section: asked.Section, Type: asked.Type, Base: asked.Base, Language: language(ctx),
		}
		download := asked.Dest == ""
		if download {
			var err error
			if request.Dest, err = r.Downloads.folder(); err != nil {
				return Task{}, err
			}
		}
		if !filepath.IsAbs(request.Dest) {
			return Task{}, reason.BadRequest.With("detail", "dest")
		}
		if download || asked.Inside {
			request.Dest = filepath.Join(request.Dest, request.SuggestName(site.Label()))
		}
		return taskView(ctx, r.Library.Tasks.Start("export", site.ID, func(ctx context.Context, progress func(int, int)) (any, error) {
			request.Progress = progress
			result, err := r.Library.Export(ctx, site.ID, request)
			if err != nil || !download {
				return exported{Result: result}, err
			}
			return exported{result, r.Downloads.offer(result.Path)}, nil
		})), nil
	})
}

func (r *routes) imports() {
	start := func(ctx context.Context, path, name string, after func()) Task {
		return taskView(ctx, r.Library.Tasks.Start("import", "", func(ctx context.Context, progress func(int, int)) (any, error) {
			defer after()
			id, err := r.Library.Import(ctx, path, progress)
			if why := reason.Of(err); why != nil && why.Args["path"] == path {
				why.Args["path"] = name // where an upload is kept means nothing to its sender
			}
			return importedSite(id), err
		}))
	}

	handle(r, "POST /api/import", "importPath", func(ctx context.Context, in *struct{ Body ImportRequest }) (Task, error) {
		return start(ctx, in.Body.Path, in.Body.Path, func() {}), nil
	})

	upload := huma.Operation{
		OperationID: "importUpload", Method: http.MethodPost, Path: "/api/import/upload",
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{"application/zip": {Schema: &huma.Schema{Type: "string", Format: "binary"}}}},
	}
	huma.Register(r.huma, upload, func(ctx context.Context, in *uploaded) (*reply[Task], error) {
		folder, err := r.Downloads.folder()
		path := filepath.Join(folder, "upload.zip")
		if err == nil {
			err = in.saveAs(path)
		}
		if err != nil {
			return nil, refusal(ctx, upload.OperationID, err)
		}
		return &reply[Task]{start(ctx, path, in.Name, func() { _ = os.RemoveAll(folder) })}, nil
	})
}

// uploaded is a body that is too large to hold in memory.
type uploaded struct {
	Name string `query:"name" default:"upload.zip" doc:"The file's own, for messages"`
	body io.Reader
}

func (u *uploaded) Resolve(ctx huma.Context) []error {
	u.body = ctx.BodyReader()
	return nil
}

func (u *uploaded) saveAs(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, u.body)
	return errors.Join(err, file.Close())
}
