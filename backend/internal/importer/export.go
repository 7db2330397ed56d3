package importer

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"io/fs"
	"mime"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const binaryType = "application/octet-stream"

// readExport reads the list of an exported folder or zip.
func readExport(from *container) (Source, error) {
	c := &Copy{origin: from.path, container: from, open: from.openListed, isDated: true}
	return c, from.list(c)
}

// list reads the manifest, and refuses before anything is unpacked what would be too large.
func (c *container) list(into *Copy) error {
	file, err := c.open(manifest.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return reason.ImportNotAnExport.With("path", c.path)
	case reason.ImportUnsafe.Is(err):
		return err
	case err != nil:
		return c.unreadable(err)
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file, N: min(c.budget, largestList)}
	tooLarge := reason.ImportTooLarge.With("path", c.path)
	into.header, err = manifest.Read(bufio.NewReader(limited), func(r *manifest.Record) error {
		if r.Role == "" {
			return nil
		}
		if err := check(r); err != nil {
			return err
		}
		if c.budget -= r.Size; c.budget < 0 || r.Size > largestMarkup && r.HoldsMarkup() {
			return tooLarge
		}
		r.SHA256 = cmp.Or(r.SHA256, "unlisted") // which no content matches
		return into.add(r)
	})
	if stray, ok := errors.AsType[manifest.StrayPath](err); ok {
		return c.unsafe(string(stray))
	}
	switch {
	case limited.N == 0 || errors.Is(err, tooLarge):
		return tooLarge
	case into.header.Format > manifest.Format:
		return reason.ImportTooNew.With("path", c.path)
	case into.header.Form != "":
		return reason.ImportNotAnExport.With("path", c.path)
	case err == nil:
		err = into.chooseStart()
	}
	if err != nil {
		return reason.ImportListDamaged.Wrap(err, "path", c.path)
	}
	return nil
}

// check refuses what no export says, and puts addresses and types in the form that the library relies on.
func check(r *manifest.Record) (err error) {
	if r.Type != "" {
		if r.Type, _, err = mime.ParseMediaType(r.Type); err != nil {
			r.Type = binaryType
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

func webAddress(written string) (string, error) {
	address, err := weburl.Resolve(written, written)
	return weburl.WithoutCredentials(address), err
}

// openListed gives no more than the listed size, whatever the file holds, and fails at its end unless it is as listed.
func (c *container) openListed(r *manifest.Record) (io.ReadCloser, error) {
	damaged := reason.ImportFileDamaged.With("path", c.path, "file", r.Path)
	file, err := c.open(r.Path)
	switch {
	case reason.ImportUnsafe.Is(err):
		return nil, err
	case errors.Is(err, fs.ErrPermission):
		return nil, c.unreadable(err)
	case err != nil:
		return nil, damaged
	}
	return &checkedFile{ReadCloser: file, left: r.Size, want: r.SHA256, sum: sha256.New(), damaged: damaged}, nil
}

// openSized is openListed for a file with no listed hash.
func (c *container) openSized(name string, size int64) (io.ReadCloser, error) {
	return c.openListed(&manifest.Record{Path: name, Size: size})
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
	if f.left -= int64(n); f.left < 0 || err != nil && (!errors.Is(err, io.EOF) || f.left > 0 || f.want != "" && hex.EncodeToString(f.sum.Sum(nil)) != f.want) {
		return 0, f.damaged
	}
	return n, err
}
