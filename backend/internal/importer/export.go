package importer

import (
	"archive/zip"
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"io/fs"
	"mime"
	"os"
	"path"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// What an import may unpack. Markup is held in memory and parsed, and other files are streamed.
const (
	largestMarkup   = 128 << 20
	largestManifest = 1 << 30
	// Real sites pack to between a half and a twentieth.
	mostExpansion = 200
	freeExpansion = 64 << 20
)

// A source is the files of an exported folder or zip, none of which is trusted.
type source struct {
	path string
	open func(name string) (io.ReadCloser, error)
	// budget is how many more bytes may be unpacked.
	budget int64
	io.Closer
}

// Open reads the list of an exported folder or zip. The copy must be closed.
func Open(path string) (*Copy, error) {
	s := &source{path: path}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, s.unreadable(err)
	case info.IsDir():
		err = s.openFolder()
	case info.Mode().IsRegular():
		err = s.openZip(info.Size())
	default:
		err = reason.ImportNotAnExport.With("path", path)
	}
	c := &Copy{origin: path, open: s.openListed, closer: s.Closer}
	if err == nil {
		err = s.list(c)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (s *source) unreadable(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return reason.ImportUnreadable.Wrap(err, "path", s.path)
}

func (s *source) unsafe(name string) error {
	return reason.ImportUnsafe.With("path", s.path, "file", name)
}

func (s *source) openFolder() error {
	root, err := os.OpenRoot(s.path)
	if err != nil {
		return s.unreadable(err)
	}
	s.Closer, s.budget = root, 1<<62
	s.open = func(name string) (io.ReadCloser, error) {
		if info, err := root.Lstat(name); err == nil && !info.Mode().IsRegular() {
			return nil, s.unsafe(name)
		}
		return root.Open(name)
	}
	return nil
}

func (s *source) openZip(size int64) error {
	archive, err := zip.OpenReader(s.path)
	if errors.Is(err, fs.ErrPermission) {
		return s.unreadable(err)
	} else if archive == nil {
		return reason.ImportNotAnExport.With("path", s.path)
	}
	s.Closer, s.budget = archive, freeExpansion+mostExpansion*size
	// Someone who zips an exported folder themselves puts the folder's name in front.
	members, list := map[string]*zip.File{}, ""
	for _, member := range archive.File {
		name := strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(member.Name, `\`, "/"), "./"), "/")
		if name != "" && !fs.ValidPath(name) || member.Mode()&fs.ModeSymlink != 0 {
			return s.unsafe(member.Name)
		}
		if members[name] = member; path.Base(name) == manifest.Name && (list == "" || len(name) < len(list)) {
			list = name
		}
	}
	s.open = func(name string) (io.ReadCloser, error) {
		if member := members[path.Join(path.Dir(list), name)]; member != nil {
			return member.Open()
		}
		return nil, fs.ErrNotExist
	}
	return nil
}

// list reads the manifest, and refuses before anything is unpacked what would be too large.
func (s *source) list(c *Copy) error {
	file, err := s.open(manifest.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return reason.ImportNotAnExport.With("path", s.path)
	case reason.ImportUnsafe.Is(err):
		return err
	case err != nil:
		return s.unreadable(err)
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file, N: min(s.budget, largestManifest)}
	tooLarge := reason.ImportTooLarge.With("path", s.path)
	c.header, err = manifest.Read(bufio.NewReader(limited), func(r *manifest.Record) error {
		if r.Role == "" {
			return nil
		}
		if err := check(r); err != nil {
			return err
		}
		if s.budget -= r.Size; s.budget < 0 || r.Size > largestMarkup && holdsAddresses(r) {
			return tooLarge
		}
		return c.add(r)
	})
	if stray, ok := errors.AsType[manifest.StrayPath](err); ok {
		return s.unsafe(string(stray))
	}
	switch {
	case limited.N == 0 || errors.Is(err, tooLarge):
		return tooLarge
	case c.header.Format > manifest.Format:
		return reason.ImportTooNew.With("path", s.path)
	case c.header.Form != "":
		return reason.ImportNotAnExport.With("path", s.path)
	case err == nil:
		err = c.chooseStart()
	}
	if err != nil {
		return reason.ImportListDamaged.Wrap(err, "path", s.path)
	}
	return nil
}

// check refuses what no export says, and puts addresses and types in the form that the library relies on.
func check(r *manifest.Record) (err error) {
	if r.Type != "" {
		if r.Type, _, err = mime.ParseMediaType(r.Type); err != nil {
			r.Type = "application/octet-stream"
		}
	}
	known := r.Role == bind.Page && r.Type == bind.PageType || r.Role == bind.Linked && r.Type != bind.PageType ||
		r.Role == bind.Resource || r.Role == manifest.Waiting
	if !known || r.Size < 0 {
		return errors.New("an unknown kind of file: " + r.Path)
	}
	if r.URL, err = webAddress(r.URL); err == nil && r.Requested != "" {
		r.Requested, err = webAddress(r.Requested)
	}
	for i := 0; err == nil && i < len(r.Aliases); i++ {
		r.Aliases[i], err = webAddress(r.Aliases[i])
	}
	return err
}

func holdsAddresses(r *manifest.Record) bool { return (&bind.File{Type: r.Type}).HoldsAddresses() }

func webAddress(written string) (string, error) {
	address, err := weburl.Resolve(written, written)
	return weburl.WithoutCredentials(address), err
}

// openListed gives no more than the listed size, whatever the file holds, and fails at its end unless it is as listed.
func (s *source) openListed(r *manifest.Record) (io.ReadCloser, error) {
	damaged := reason.ImportFileDamaged.With("path", s.path, "file", r.Path)
	file, err := s.open(r.Path)
	switch {
	case reason.ImportUnsafe.Is(err):
		return nil, err
	case errors.Is(err, fs.ErrPermission):
		return nil, s.unreadable(err)
	case err != nil:
		return nil, damaged
	}
	return &checkedFile{ReadCloser: file, left: r.Size, want: r.SHA256, sum: sha256.New(), damaged: damaged}, nil
}

type checkedFile struct {
	io.ReadCloser
	left    int64
	want    string
	sum     hash.Hash
	damaged error
}

func (f *checkedFile) Read(p []byte) (int, error) {
	n, err := f.ReadCloser.Read(p)
	f.sum.Write(p[:n])
	if f.left -= int64(n); f.left < 0 || err != nil && (!errors.Is(err, io.EOF) || f.left > 0 || hex.EncodeToString(f.sum.Sum(nil)) != f.want) {
		return 0, f.damaged
	}
	return n, err
}
