package backend

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sitekeep/backend/internal/export/payload"
	"sitekeep/crawler/reason"
)

// A Standalone is the site inside a program that was exported as an app.
type Standalone struct {
	program   *os.File
	payload   *payload.Payload
	damaged   bool
	temporary string
}

// FindStandalone returns nil unless this program carries a site.
func FindStandalone() *Standalone {
	path, err := os.Executable()
	if err != nil {
		return nil
	}
	program, err := os.Open(payload.Carrier(path))
	if err != nil {
		return nil
	}
	carried, err := payload.Find(payload.Whole(program))
	if carried == nil {
		_ = program.Close() // it was only read
		return nil
	}
	return &Standalone{program: program, payload: carried, damaged: err != nil}
}

// Unpack returns the site's library. Nothing is written beside the program, which may be on read-only media:
// the library goes in the person's cache, or failing that in a temporary folder until Close.
func (s *Standalone) Unpack(ctx context.Context) (dir string, err error) {
	if s.damaged {
		return "", reason.AppDamaged.With()
	}
	if dir, err = os.UserCacheDir(); err == nil {
		dir = filepath.Join(dir, "sitekeep", "apps", s.payload.Name())
		err = s.payload.Unpack(ctx, dir)
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, payload.ErrDamaged) {
		if s.temporary, err = os.MkdirTemp("", "sitekeep-app-"); err == nil {
			dir = filepath.Join(s.temporary, "library")
			err = s.payload.Unpack(ctx, dir)
		}
	}
	switch {
	case err == nil || ctx.Err() != nil:
		return dir, err
	case errors.Is(err, payload.ErrDamaged):
		return "", reason.AppDamaged.With()
	}
	return "", reason.AppCannotUnpack.Wrap(err, "needed", fmt.Sprintf("%d MB", s.payload.Unpacked/1e6+1))
}

// Close removes a temporary library.
func (s *Standalone) Close() error { return errors.Join(s.program.Close(), os.RemoveAll(s.temporary)) }
