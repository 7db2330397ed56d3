package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"
)

//go:embed packaging
var packaging embed.FS

// fill renders one of the templates in packaging/.
func fill(name string, values map[string]any) ([]byte, error) {
	form, err := template.New(name).Option("missingkey=error").ParseFS(packaging, "packaging/"+name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = form.Execute(&text, values)
	return text.Bytes(), err
}

// A fileSet is the contents of a package, by slash-separated path. It remembers the failures of
// what it was given, so that a list of files reads as one; writing it returns them.
type fileSet struct {
	files map[string][]byte
	err   error
}

// put returns a function so that it can take a call's two results: set.put(path)(os.ReadFile(name)).
func (s *fileSet) put(path string) func([]byte, error) {
	return func(content []byte, err error) {
		if s.files == nil {
			s.files = map[string][]byte{}
		}
		s.files[path], s.err = content, errors.Join(s.err, err)
	}
}

// modeOf makes the programs, which are called sitekeep on every system that has modes, executable.
func modeOf(path string) fs.FileMode {
	if strings.HasSuffix(path, "/sitekeep") && !strings.Contains(path, "share/") {
		return 0o755
	}
	return 0o644
}

// writeUnder replaces each file in one move, so a running program is left undisturbed.
func (s *fileSet) writeUnder(root string) error {
	if s.err != nil {
		return s.err
	}
	for path, content := range s.files {
		target := filepath.Join(root, filepath.FromSlash(path))
		if err := writeIfChanged(target, content); err != nil {
			return err
		}
		if err := os.Chmod(target, modeOf(path)); err != nil {
			return err
		}
	}
	return nil
}

// stage writes the files into a new folder that anyone may read, whatever the umask, and lends it to use.
func (s *fileSet) stage(use func(folder string) error) error {
	folder, err := os.MkdirTemp("", "sitekeep-package-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := s.writeUnder(folder); err != nil {
		return err
	}
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return os.Chmod(path, 0o755)
	})
	if err != nil {
		return err
	}
	return use(folder)
}

func (s *fileSet) writeTarball(path string) error {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	err := s.err
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		header := &tar.Header{Name: name, Size: int64(len(s.files[name])), Mode: int64(modeOf(name)), ModTime: time.Now()}
		headerErr := archive.WriteHeader(header)
		_, writeErr := archive.Write(s.files[name])
		err = errors.Join(err, headerErr, writeErr)
	}
	if err = errors.Join(err, archive.Close(), zipped.Close()); err != nil {
		return err
	}
	return writeIfChanged(path, packed.Bytes())
}
