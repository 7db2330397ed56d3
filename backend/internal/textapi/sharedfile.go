package textapi

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"sitekeep/backend/internal/disk"
	"sitekeep/crawler/reason"
)

// A sharedFile is a JSON value that several processes read and change.
type sharedFile[T any] struct {
	path    string
	initial func() T
	// expendable says that the value is not worth a sync, and starts afresh if the file is damaged.
	expendable bool

	mu     sync.Mutex
	seen   fs.FileInfo // of the file that latest came from
	latest T
}

// read returns the present value, which the caller must not change.
func (f *sharedFile[T]) read() (T, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	info, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return f.initial(), nil
	}
	if err == nil && f.seen != nil && os.SameFile(info, f.seen) && info.ModTime().Equal(f.seen.ModTime()) && info.Size() == f.seen.Size() {
		return f.latest, nil
	}
	f.seen = nil
	err = f.locked(func() (err error) {
		if f.latest, err = f.load(); err == nil {
			f.seen, _ = os.Stat(f.path)
		}
		return err
	})
	return f.latest, err
}

// update changes the value as one step. An error from edit leaves it as it was.
func (f *sharedFile[T]) update(edit func(*T) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.seen = nil
	var refusal error
	err := f.locked(func() error {
		value, err := f.load()
		if err != nil {
			return err
		}
		if refusal = edit(&value); refusal != nil {
			return nil
		}
		return f.save(value)
	})
	if err != nil {
		return err
	}
	return refusal
}

func (f *sharedFile[T]) locked(work func() error) error {
	lock := flock.New(f.path + ".lock")
	err := os.MkdirAll(filepath.Dir(f.path), 0o700)
	if err == nil {
		err = lock.Lock()
	}
	if err == nil {
		err = errors.Join(work(), lock.Unlock())
	}
	if err != nil {
		return reason.TextAPIFileUnusable.Wrap(err, "path", f.path)
	}
	return nil
}

func (f *sharedFile[T]) load() (T, error) {
	value := f.initial()
	content, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	} else if err != nil {
		return value, err
	}
	if err = json.Unmarshal(content, &value); err != nil && f.expendable {
		return f.initial(), nil
	}
	return value, err
}

func (f *sharedFile[T]) save(value T) error {
	file, err := os.OpenFile(f.path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err = json.NewEncoder(file).Encode(value); err == nil && !f.expendable {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return disk.Rename(file.Name(), f.path)
}
