package export

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/disk"
	"sitekeep/crawler/reason"
)

const (
	unfinished = bind.OwnPrefix + "unfinished-"
	// abandoned is how long after its last write an unfinished file is taken to be left by a crash.
	abandoned = 12 * time.Hour
)

// A oneFile is an export that is a single file.
type oneFile struct {
	// least is a size that it will surely reach, so that no export that would fit is refused.
	least int64
	// isOurs recognises an earlier export of the same site, the only kind of file that is replaced.
	isOurs  func(*io.SectionReader) bool
	program bool
	write   func(*output) (Result, error)
}

// An output is a file being written beside its destination.
type output struct {
	*bufio.Writer
	file   *os.File
	spools []*os.File
}

// spool returns a file for what must wait until the rest is written. It is removed with the output.
func (o *output) spool() (*os.File, error) {
	file, err := createUnfinished(filepath.Dir(o.file.Name()), 0o600)
	if err == nil {
		o.spools = append(o.spools, file)
	}
	return file, err
}

func createUnfinished(folder string, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(filepath.Join(folder, unfinished+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
}

// save writes the file whole under another name, and then renames it.
func (f oneFile) save(ctx context.Context, layout *bind.Layout, request Request) (result Result, err error) {
	if err := f.checkPlace(layout, request); err != nil {
		return Result{}, err
	}
	folder := filepath.Dir(request.Dest)
	created, err := makeFolders(folder)
	defer func() {
		for i := 0; err != nil && i < len(created); i++ {
			_ = os.Remove(created[i]) // fails if someone has put something there
		}
	}()
	if err != nil {
		return Result{}, err
	}
	removeAbandoned(folder)
	if err := errors.Join(checkFileSize(request.Dest, f.least, isFAT(folder)), checkRoom(folder, f.least)); err != nil {
		return Result{}, reason.Of(err)
	}
	mode := fs.FileMode(0o666)
	if f.program {
		mode = 0o777
	}
	file, err := createUnfinished(folder, mode)
	if err != nil {
		return Result{}, err
	}
	out := &output{Writer: bufio.NewWriterSize(file, 256<<10), file: file}
	defer func() {
		for _, temporary := range append(out.spools, file) {
			_, _ = temporary.Close(), os.Remove(temporary.Name())
		}
	}()
	if result, err = f.write(out); err == nil {
		result.Bytes, err = out.finish()
	}
	if isTooLarge(err) {
		return Result{}, reason.ExportTooBigForDrive.Wrap(err, "path", request.Dest)
	}
	if err == nil {
		err = ctx.Err()
	}
	if err == nil {
		err = f.checkPlace(layout, request) // it may have been taken meanwhile
	}
	if err != nil {
		return Result{}, err
	}
	return result, disk.Rename(file.Name(), request.Dest)
}

func (o *output) finish() (size int64, err error) {
	if err := o.Flush(); err != nil {
		return 0, err
	}
	size, err = o.file.Seek(0, io.SeekEnd)
	return size, errors.Join(err, o.file.Sync(), o.file.Close())
}

func (f oneFile) checkPlace(layout *bind.Layout, request Request) error {
	info, err := os.Lstat(request.Dest)
	switch {
	case err != nil:
		return nil // whatever is wrong with the place shows when it is written to
	case info.IsDir():
		example := filepath.Join(request.Dest, SuggestName(layout.Site.Label(), request.Format))
		return reason.ExportIsAFolder.With("path", request.Dest, "example", example)
	case info.Mode().IsRegular():
		file, err := os.Open(request.Dest)
		if err != nil {
			return err
		}
		defer file.Close()
		if f.isOurs(io.NewSectionReader(file, 0, info.Size())) {
			return nil
		}
	}
	return reason.ExportFileTaken.With("path", request.Dest)
}

// makeFolders returns those that it made, deepest first.
func makeFolders(path string) (created []string, err error) {
	for folder := path; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil && !info.IsDir() {
			return nil, reason.ExportNotAFolder.With("path", folder)
		} else if err == nil {
			break
		}
		if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
			created = append(created, folder)
		}
	}
	return created, os.MkdirAll(path, 0o777)
}

func removeAbandoned(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if random, found := strings.CutPrefix(entry.Name(), unfinished); found && len(random) == len(rand.Text()) {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > abandoned {
				_ = os.Remove(filepath.Join(folder, entry.Name()))
			}
		}
	}
}

func checkFileSize(dest string, size int64, onFAT bool) error {
	if onFAT && size >= 1<<32 {
		return reason.ExportTooBigForDrive.With("path", dest)
	}
	return nil
}

// packedSize is the least that a layout comes to when compressed.
func packedSize(layout *bind.Layout) int64 {
	least := disk.Tally{}
	for _, entry := range layout.Entries {
		least.Add(entry.Type, entry.Hash, entry.Size)
	}
	return least.Bytes
}

// signature marks a file as an export of one site in one format.
func signature(layout *bind.Layout, request Request) string {
	return "Sitekeep " + request.Format + " export of site " + layout.Site.ID
}

// savedAt is when a layout's newest page was saved. Exports carry this time, so the same site gives the same bytes.
func savedAt(layout *bind.Layout) time.Time {
	latest := time.Date(1980, 1, 2, 0, 0, 0, 0, time.UTC) // the first that a zip can hold
	for _, entry := range layout.Entries {
		if entry.Provenance != nil && entry.ObservedAt.After(latest) {
			latest = entry.ObservedAt
		}
	}
	return latest.UTC()
}

// pagesOf lists a layout's pages, for formats that hold nothing without them.
func pagesOf(layout *bind.Layout) (pages []*bind.Entry, err error) {
	for _, entry := range layout.Entries {
		if entry.Role == bind.Page {
			pages = append(pages, entry)
		}
	}
	if len(pages) == 0 {
		return nil, reason.ExportNoPages.With()
	}
	return pages, nil
}

// counter returns a function that reports one more of total steps.
func counter(request Request, total int) func() {
	done := 0
	request.Progress(done, total)
	return func() {
		done++
		request.Progress(done, total)
	}
}

// stage is counter for one of several passes, numbered from 0, which each take as long whatever their number of steps.
func stage(request Request, number, stages, steps int) func() {
	const length = 1000
	done := 0
	return func() {
		done++
		request.Progress(number*length+done*length/steps, stages*length)
	}
}

// opening returns the first bytes of a file.
func opening(file *io.SectionReader, size int64) []byte {
	content, _ := io.ReadAll(io.NewSectionReader(file, 0, size))
	return content
}
