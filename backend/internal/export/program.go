package export

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/backend/internal/export/payload"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/importer"
	"sitekeep/backend/internal/indexer"
	"sitekeep/backend/internal/notify"
	"sitekeep/crawler/reason"
)

// writeApp writes a Sitekeep program with a library of the one site behind it, index and all.
func writeApp(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	base, notes, err := openBase(request.Base)
	if err != nil {
		return Result{}, err
	}
	defer base.Close()
	program, series := payload.Program(base), signature(layout, request)
	isOurs := func(file *io.SectionReader) bool {
		earlier, _ := payload.Find(file)
		return earlier != nil && earlier.InSeries(series)
	}
	// A name with no ending asks for the bare program.
	app, bundled := newBundle(request.Dest, series, program), isForMac(base) && filepath.Ext(request.Dest) != ""
	if bundled {
		isOurs = app.isEarlier
	}
	return oneFile{least: program.Size() + packedSize(layout), isOurs: isOurs, program: !bundled, write: func(out *output) (Result, error) {
		scratch := cmp.Or(request.Scratch, os.TempDir())
		if err := os.MkdirAll(scratch, 0o700); err != nil {
			return Result{}, writeFailure(scratch, err)
		}
		dir, err := os.MkdirTemp(scratch, "sitekeep-app-")
		if err != nil {
			return Result{}, writeFailure(scratch, err)
		}
		defer os.RemoveAll(dir)
		if err := cmp.Or(checkRoom(dir, packedSize(layout)), makeLibrary(ctx, layout, request, dir)); err != nil {
			return Result{}, writeFailure(scratch, err)
		}
		if bundled {
			return Result{Notes: notes}, app.write(ctx, out, os.DirFS(dir), scratch)
		}
		return Result{Notes: notes}, payload.Write(ctx, out.file, program, series, os.DirFS(dir))
	}}.save(ctx, layout, request)
}

// systemOf tells which system a program is for, where that decides its export's name.
func systemOf(path string) string {
	if strings.EqualFold(filepath.Ext(path), ".exe") {
		return "windows"
	}
	file, _, err := openBase(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	if isForMac(file) {
		return "darwin"
	}
	return ""
}

// openBase opens the program to build on, by default this one, and says what its reader should know.
func openBase(path string) (_ *os.File, notes []*reason.Reason, err error) {
	if path == "" {
		path, err = os.Executable()
	}
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(path)
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, nil, reason.AppBaseForeign.With("path", path)
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return nil, nil, reason.AppBaseUnreadable.Wrap(cmp.Or(errors.Unwrap(err), err), "path", path)
	}
	build, err := buildinfo.Read(file)
	if err != nil || build.Main.Path != "sitekeep" || strings.HasPrefix(build.Path, "sitekeep/build") {
		return nil, nil, errors.Join(reason.AppBaseForeign.With("path", path), file.Close())
	}
	settings := map[string]string{}
	for _, setting := range build.Settings {
		settings[setting.Key] = setting.Value
	}
	if system := map[string]string{"windows": "Windows", "darwin": "macOS"}[settings["GOOS"]]; system != "" {
		notes = append(notes, reason.AppUnsigned.With("system", system))
	} else if settings["CGO_ENABLED"] == "1" {
		notes = append(notes, reason.AppNeedsLibraries.With())
	}
	return file, notes, nil
}

// makeLibrary imports the layout's folder export, which is never written, into a new library.
// So the program holds what a folder would: no session id, earlier version or reply of the server's.
func makeLibrary(ctx context.Context, layout *bind.Layout, request Request, dir string) (err error) {
	exported, err := copyOf(layout, request)
	if err != nil {
		return err
	}
	sites, err := catalog.Open(ctx, filepath.Join(dir, home.Catalog))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sites.Close()) }()
	blobs, err := blob.Open(filepath.Join(dir, home.Files))
	if err != nil {
		return err
	}
	files, count := blobs.NewWriter(), len(layout.Entries)
	defer files.Close()
	if err := exported.Unpack(ctx, blobs, files, func(done, _ int) { request.Progress(done, 2*count) }); err != nil {
		return err
	}
	if err := exported.Record(ctx, sites, blobs); err != nil {
		return err
	}
	var advanced notify.Signal
	index := indexer.New(filepath.Join(dir, home.Index), sites, blobs, &advanced)
	finished := make(chan error, 1)
	go func() { finished <- index.CatchUp(ctx) }()
	for {
		select {
		case err := <-finished:
			request.Progress(2*count, 2*count)
			return errors.Join(err, index.Close())
		case <-advanced.Next():
			if done, total := index.Progress(); total > 0 {
				request.Progress(count+int(int64(count)*done/total), 2*count)
			}
		}
	}
}

func copyOf(layout *bind.Layout, request Request) (*importer.Copy, error) {
	t, entries := tree{layout: layout, words: wordsIn(request.Language)}, map[string]*bind.Entry{}
	var list []*manifest.Record
	for _, entry := range layout.Entries {
		entries[entry.Path], list = entry, append(list, recordOf(&treeFile{path: entry.Path, entry: entry}))
	}
	return importer.New(request.Dest, headerOf(layout, request), list, func(r *manifest.Record) (io.ReadCloser, error) {
		file, err := t.file(entries[r.Path])
		if err != nil {
			return nil, err
		}
		return file.open()
	})
}
