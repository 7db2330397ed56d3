package importer

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sitekeep/crawler/reason"
)

// What an import may unpack. Markup is held in memory and parsed, and other files are streamed.
const (
	largestMarkup = 128 << 20
	largestList   = 1 << 30
	// Real sites pack to between a half and a twentieth.
	mostExpansion = 200
	freeExpansion = 64 << 20
)

// A container is the files of a folder or zip, or one file.
type container struct {
	path    string
	members []member
	// folder is the one that was entered. Names start there.
	folder string
	// budget is how many more bytes may be unpacked.
	budget   int64
	isFolder bool
	openPath func(name string) (io.ReadCloser, error)
	closer   io.Closer
}

type member struct {
	name     string
	size     int64
	modified time.Time
}

func (c *container) open(name string) (io.ReadCloser, error) {
	return c.openPath(path.Join(c.folder, name))
}

// Close closes the folder or zip.
func (c *container) Close() {
	if c.closer != nil {
		_ = c.closer.Close() // it was only read
	}
}

func (c *container) unreadable(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return reason.ImportUnreadable.Wrap(err, "path", c.path)
}

func (c *container) unknown() error  { return reason.ImportNotAnExport.With("path", c.path) }
func (c *container) tooLarge() error { return reason.ImportTooLarge.With("path", c.path) }

func (c *container) unsafe(name string) error {
	return reason.ImportUnsafe.With("path", c.path, "file", name)
}

func (c *container) openFile(info fs.FileInfo) {
	c.members, c.budget = []member{{filepath.Base(c.path), info.Size(), info.ModTime()}}, freeExpansion+mostExpansion*info.Size()
	c.openPath = func(string) (io.ReadCloser, error) { return os.Open(c.path) }
}

// openFolder lists no link, and nothing hidden.
func (c *container) openFolder(ctx context.Context) error {
	root, err := os.OpenRoot(c.path)
	if err != nil {
		return c.unreadable(err)
	}
	c.closer, c.budget, c.isFolder = root, freeExpansion, true
	c.openPath = func(name string) (io.ReadCloser, error) {
		if info, err := root.Lstat(name); err == nil && !info.Mode().IsRegular() {
			return nil, c.unsafe(name)
		}
		return root.Open(name)
	}
	if err = c.walk(ctx, root, "."); err != nil && ctx.Err() == nil {
		return c.unreadable(err)
	}
	return err
}

// walk does without fs.WalkDir, since an fs.FS refuses a name that isn't UTF-8.
func (c *container) walk(ctx context.Context, root *os.Root, folder string) error {
	dir, err := root.Open(folder)
	if err != nil {
		return err
	}
	entries, err := dir.ReadDir(-1)
	if err := cmp.Or(err, dir.Close()); err != nil {
		return err
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			err = c.walk(ctx, root, name)
		case entry.Type().IsRegular():
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				c.members = append(c.members, member{name, info.Size(), info.ModTime()})
				c.budget = min(c.budget+mostExpansion*min(info.Size(), 1<<50), 1<<62)
			}
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (c *container) openZip(size int64) error {
	archive, err := zip.OpenReader(c.path)
	if errors.Is(err, fs.ErrPermission) {
		return c.unreadable(err)
	} else if archive == nil {
		return c.unknown()
	}
	c.closer, c.budget = archive, freeExpansion+mostExpansion*size
	files := map[string]*zip.File{}
	for _, file := range archive.File {
		name := strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(file.Name, `\`, "/"), "./"), "/")
		if name != "" && !fs.ValidPath(strings.ToValidUTF8(name, "_")) || file.Mode()&fs.ModeSymlink != 0 {
			return c.unsafe(file.Name)
		}
		if name != "" && !file.FileInfo().IsDir() && files[name] == nil && !strings.Contains("/"+name, "/.") && !strings.HasPrefix(name, "__MACOSX/") {
			c.members = append(c.members, member{name, int64(min(file.UncompressedSize64, 1<<60)), file.Modified})
		}
		files[name] = file
	}
	c.openPath = func(name string) (io.ReadCloser, error) {
		if file := files[name]; file != nil {
			return file.Open()
		}
		return nil, fs.ErrNotExist
	}
	return nil
}

// spend refuses what would unpack to more than is left.
func (c *container) spend(size int64) error {
	if c.budget -= size; c.budget < 0 {
		return c.tooLarge()
	}
	return nil
}

func (c *container) has(name string) bool {
	return slices.ContainsFunc(c.members, func(m member) bool { return m.name == name })
}

// enter goes to the outermost folder that has a file of this name, since someone who zips a folder puts its name in front.
// It stays out if that would leave a page behind.
func (c *container) enter(name string) bool {
	found := ""
	for _, m := range c.members {
		if path.Base(m.name) == name && (found == "" || len(m.name) < len(found)) {
			found = m.name
		}
	}
	folder := path.Dir(found)
	if folder != "." && slices.ContainsFunc(c.members, func(m member) bool { return isPageName(m.name) && !strings.HasPrefix(m.name, folder+"/") }) {
		return false
	}
	c.folder = folder
	return found != ""
}

// opening is the start of a file, or as much of it as can be read.
func (c *container) opening(name string, size int64) []byte {
	file, err := c.open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, size))
	return start
}
