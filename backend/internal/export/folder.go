package export

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"sync"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/weburl"
)

// A folder is the sink for the formats that are folders. It stages the files that differ from what is there.
type folder struct {
	*destination
	manifest *manifestWriter
	bytes    int64
	wanted   map[string]bool

	mu      sync.Mutex
	changed map[string]bool
	made    map[string]bool // folders in the staging area
}

// A filler streams a layout's files into a sink.
type filler func(ctx context.Context, layout *bind.Layout, request Request, to sink) error

func writeFolder(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	return fillFolder(ctx, layout, request, writeTree)
}

func fillFolder(ctx context.Context, layout *bind.Layout, request Request, fill filler) (result Result, err error) {
	dest, err := openDestination(request.Dest, layout.Site.ID, formOf(request))
	if err != nil {
		return Result{}, err
	}
	defer func() { dest.close(err == nil) }()
	if err := dest.check(layout); err != nil {
		return Result{}, err
	}
	f := &folder{destination: dest, wanted: map[string]bool{}, changed: map[string]bool{}, made: map[string]bool{}}
	if err := f.stage(ctx, layout, request, fill); err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	notes, err := dest.commit(f.wanted, f.changed)
	return Result{Bytes: f.bytes, Notes: notes}, err
}

func (f *folder) stage(ctx context.Context, layout *bind.Layout, request Request, fill filler) (err error) {
	list, err := f.root.Create(stagedManifest)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, list.Close()) }()
	buffered := bufio.NewWriter(list)
	if f.manifest, err = newManifestWriter(ctx, buffered, layout, request); err != nil {
		return err
	}
	if err := fill(ctx, layout, request, f); err != nil {
		return err
	}
	if err := f.keepLost(layout.Lost); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil || len(f.ours) == 0 {
		return err
	}
	return list.Sync()
}

// keepLost leaves in place an earlier export's copies of what the library has lost, which may be the last.
func (f *folder) keepLost(lost []bind.Entry) error {
	if len(lost) == 0 {
		return nil
	}
	earlier, err := f.root.Open(manifest.Name)
	if err != nil {
		return nil // there is no earlier export
	}
	defer earlier.Close()
	addresses := map[string]bool{}
	for _, entry := range lost {
		addresses[weburl.Blank(entry.URL)] = true
	}
	_, err = manifest.Read(earlier, func(r *manifest.Record) error {
		if !addresses[r.URL] || r.Role == manifest.Waiting || f.wanted[r.Path] || f.hashOf(r.Path) != r.SHA256 {
			return nil
		}
		f.wanted[r.Path] = true
		return f.manifest.lines.Encode(r)
	})
	return err
}

func (f *folder) prepare(file *treeFile) error {
	_, replaces := f.ours[file.path]
	if replaces && f.hashOf(file.path) == file.hash {
		return nil
	}
	staged := stagedFiles + "/" + file.path
	if err := f.note(file.path, path.Dir(staged)); err != nil {
		return err
	}
	from, err := file.open()
	if err != nil {
		return err
	}
	defer from.Close()
	// The staging area is new and ours alone, so it needs none of os.Root's slower checks.
	to, err := os.OpenFile(f.pathOf(staged), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = io.Copy(to, from); err == nil && replaces {
		err = to.Sync() // a power cut must not leave an empty file in place of a good one
	}
	return errors.Join(err, to.Close())
}

// note records that a file changed, and makes its folder in the staging area.
func (f *folder) note(name, stagedFolder string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changed[name] = true; f.made[stagedFolder] {
		return nil
	}
	f.made[stagedFolder] = true
	return f.root.MkdirAll(stagedFolder, 0o777)
}

func (f *folder) add(file *treeFile) error {
	f.wanted[file.path] = true
	f.bytes += file.size
	return f.manifest.add(file)
}
