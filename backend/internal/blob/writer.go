package blob

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"sitekeep/backend/internal/disk"
)

// A Writer adds files. Until it is closed they are safe from a sweep, although no catalog row names them yet.
type Writer struct {
	store *Store

	syncing  sync.Mutex
	mu       sync.Mutex
	held     map[string]func() error // each waits for that file's one write, or is nil
	unsynced []string
}

// NewWriter returns a writer that is safe for concurrent use.
func (s *Store) NewWriter() *Writer {
	w := &Writer{store: s, held: map[string]func() error{}}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writers[w] = struct{}{}
	return w
}

// Close ends the hold on the writer's files.
func (w *Writer) Close() {
	w.store.sweeping.RLock()
	defer w.store.sweeping.RUnlock()
	w.store.mu.Lock()
	defer w.store.mu.Unlock()
	delete(w.store.writers, w)
}

// Put keeps content and returns its hash. The file is readable at once, and durable after Sync.
func (w *Writer) Put(content []byte, mediaType string) (string, error) {
	hash, suffix := Hash(content), ""
	if isText(mediaType) {
		suffix = packedSuffix
	}
	return hash, w.keep(hash, suffix, func() (string, error) {
		if suffix == packedSuffix {
			content = w.store.encoder().EncodeAll(content, make([]byte, 0, len(content)/3))
		}
		draft, _, err := w.store.draft(bytes.NewReader(content))
		return draft, err
	})
}

// Hold keeps files that are already stored safe from a sweep, until the writer is closed.
func (w *Writer) Hold(hashes ...string) {
	w.store.sweeping.RLock()
	defer w.store.sweeping.RUnlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, hash := range hashes {
		if _, held := w.held[hash]; !held {
			w.held[hash] = nil
		}
	}
}

// keep holds a hash and sees to it, once, that its file is there. Only if it isn't is a draft asked for.
func (w *Writer) keep(hash, suffix string, draft func() (string, error)) error {
	w.store.sweeping.RLock()
	w.mu.Lock()
	write := w.held[hash]
	if write == nil {
		write = sync.OnceValue(func() error { return w.write(hash, suffix, draft) })
		w.held[hash] = write
	}
	w.mu.Unlock()
	w.store.sweeping.RUnlock()

	err := write()
	if err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.held[hash] = nil
	}
	return err
}

func (w *Writer) write(hash, suffix string, draft func() (string, error)) error {
	plain, _ := w.store.path(hash)
	path, twin := plain, plain+packedSuffix
	if suffix == packedSuffix {
		path, twin = twin, path
	}
	// A file that is there already may be the torn remains of a power cut, so its name isn't proof.
	switch err := w.store.Check(hash); err {
	case nil:
		if _, err := os.Stat(path); err != nil {
			path = twin
		}
	default:
		if !errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(twin) // at most one of the two exists
		}
		name, err := draft()
		if err == nil {
			err = place(name, path)
		}
		if err != nil {
			return err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unsynced = append(w.unsynced, path)
	return nil
}

// Sync makes every file put so far durable.
func (w *Writer) Sync() error {
	w.syncing.Lock()
	defer w.syncing.Unlock()
	w.mu.Lock()
	paths := w.unsynced
	w.unsynced = nil
	w.mu.Unlock()
	if len(paths) == 0 {
		return nil
	}
	err := flush(w.store.dir, paths)
	if err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.unsynced = append(w.unsynced, paths...)
	}
	return err
}

func (w *Writer) holds(hash string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, held := w.held[hash]
	return held
}

// draft writes content to a file of the scratch folder, and returns its path.
func (s *Store) draft(content io.Reader) (path string, size int64, err error) {
	if s.BeforeWrite != nil {
		if err := s.BeforeWrite(); err != nil {
			return "", 0, err
		}
	}
	file, err := os.CreateTemp(s.scratch(), "")
	if err != nil {
		return "", 0, err
	}
	size, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(file.Name()) // Open clears it otherwise
	}
	return file.Name(), size, err
}

func place(draft, path string) error {
	err := disk.Rename(draft, path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = disk.Rename(draft, path)
		}
	}
	if errors.Is(err, fs.ErrNotExist) && isGone(draft) {
		return ErrQuarantined
	}
	if err != nil {
		_ = os.Remove(draft) // Open clears it otherwise
	}
	return err
}

// ErrQuarantined says that a file was taken away as soon as it was written, as an antivirus does.
var ErrQuarantined = errors.New("the file was taken away")

// isGone tells a file that has vanished on Windows from a whole drive that has.
func isGone(path string) bool {
	_, file := os.Stat(path)
	_, folder := os.Stat(filepath.Dir(path))
	return runtime.GOOS == "windows" && errors.Is(file, fs.ErrNotExist) && folder == nil
}

func isText(mediaType string) bool {
	return strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "xml") || strings.HasSuffix(mediaType, "json")
}
