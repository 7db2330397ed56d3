package payload

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/gofrs/flock"

	"sitekeep/backend/internal/home"
)

const (
	contentFolder = home.Files + "/"
	// unpacked is written last.
	unpacked = "unpacked"
)

// Unpack makes dir the library, or puts back what has gone from it: systems clear their caches file by file.
func (p *Payload) Unpack(ctx context.Context, dir string) error {
	archive, err := zip.NewReader(p.zip, p.zip.Size())
	if err != nil {
		return ErrDamaged
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(dir + ".lock") // against a second double click
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	_, noMark := root.Stat(unpacked)
	_, noCatalog := root.Stat(home.Catalog)
	fresh := noMark != nil || noCatalog != nil
	if fresh {
		if err := empty(root); err != nil {
			return err
		}
	}
	for _, member := range archive.File {
		if !fresh {
			// The catalog and the index change as they are used, and the index mends itself.
			if info, err := root.Stat(member.Name); !isContent(member.Name) || err == nil && uint64(info.Size()) == member.UncompressedSize64 {
				continue
			}
		}
		if err := cmp.Or(ctx.Err(), extract(root, member)); err != nil {
			if fresh {
				_ = empty(root) // or else the next start does
			}
			return err
		}
	}
	return root.WriteFile(unpacked, nil, 0o600)
}

func empty(root *os.Root) error {
	entries, err := fs.ReadDir(root.FS(), ".")
	for _, entry := range entries {
		err = errors.Join(err, root.RemoveAll(entry.Name()))
	}
	return err
}

func extract(root *os.Root, member *zip.File) error {
	from, err := member.Open()
	if err != nil || !fs.ValidPath(member.Name) {
		return ErrDamaged
	}
	defer from.Close()
	if err := root.MkdirAll(path.Dir(member.Name), 0o700); err != nil {
		return err
	}
	to, err := root.OpenFile(member.Name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if _, err = io.Copy(to, checked{from}); err == nil && !isContent(member.Name) {
		err = to.Sync() // its size won't be checked again
	}
	if err = errors.Join(err, to.Close()); err != nil {
		_ = root.Remove(member.Name)
	}
	return err
}

// checked tells a failure to read from a failure to write.
type checked struct{ io.Reader }

func (c checked) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = ErrDamaged
	}
	return n, err
}
