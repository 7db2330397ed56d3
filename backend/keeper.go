package backend

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/library"
	"sitekeep/backend/internal/notify"
	"sitekeep/crawler/reason"
)

const presenceCheck = time.Second

// A keeper has the app's library open while it can be, and shows why while it can't. It is the api.Rescuer.
type keeper struct {
	front   *front
	changed notify.Signal

	opening sync.Mutex
	config  Config
	seen    bool // the folder has held the library, so a new one is not to be made in its place
	closed  bool

	mu      sync.Mutex
	owner   *owner // nil in trouble
	folder  string
	trouble *reason.Reason
}

// claim locks the library for the app. A command that has it gives way.
func claim(ctx context.Context, config Config) (*home.Lock, error) {
	var open *AlreadyOpen
	lock, err := contend(ctx, config, func(contact home.Contact) bool {
		guest := newConnection(contact)
		if !contact.App {
			_ = guest.call(ctx, http.MethodPost, yieldPath, nil, nil) // it may close before it answers
			return false
		}
		if guest.answers(ctx) {
			raised := guest.call(ctx, http.MethodPost, "/api/desktop/raise", api.None{}, nil) == nil
			open = &AlreadyOpen{interfaceAddress(contact.Origin, contact.Secret), raised}
		}
		return open != nil
	})
	if open != nil {
		return nil, open
	}
	return lock, err
}

// open takes over a lock, and serves its library.
func (k *keeper) open(ctx context.Context, lock *home.Lock) error {
	ctx = context.WithoutCancel(ctx)
	o, err := own(ctx, k.config, lock, k.front)
	if err != nil {
		return err
	}
	k.seen = true
	k.set(o, nil)
	go k.watch(o)
	if o.library.ReadOnly != "" {
		return nil
	}
	if o.library.Attend(); !k.config.Standalone {
		if err := o.routes.Text.Set(ctx, o.library.Settings().TextAPI); err != nil {
			slog.Error("starting the text API failed", "error", err) // its settings show it as off
		}
	}
	return nil
}

// watch passes on an owner's changes, and closes it if its folder goes, as when a drive is unplugged.
func (k *keeper) watch(o *owner) {
	clock := time.NewTicker(presenceCheck)
	defer clock.Stop()
	for changed := o.library.Changed.Next(); ; {
		select {
		case <-o.life.Done():
			return
		case <-changed:
			changed = o.library.Changed.Next()
			k.changed.Notify()
		case <-clock.C:
			if folder := o.library.Folder(); !home.IsLibrary(folder) {
				k.opening.Lock()
				defer k.opening.Unlock()
				k.set(nil, reason.LibraryGone.With("path", folder))
				_ = o.close() // it has nowhere to write its last words
				return
			}
		}
	}
}

func (k *keeper) set(o *owner, trouble *reason.Reason) {
	k.mu.Lock()
	k.owner, k.trouble, k.folder = o, trouble, k.config.Dir()
	k.mu.Unlock()
	if o == nil {
		k.front.show(api.Rescue(k, k.front.desktop), "'none'")
	}
	k.changed.Notify()
}

// library is nil in trouble.
func (k *keeper) library() *library.Library {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.owner == nil {
		return nil
	}
	return k.owner.library
}

func (k *keeper) Trouble() (folder string, why *reason.Reason) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.trouble == nil { // it was put right a moment ago
		return k.folder, reason.Interrupted.With()
	}
	return k.folder, k.trouble
}

func (k *keeper) TryAgain(ctx context.Context) error { return k.reopen(ctx, "", nil) }

func (k *keeper) Choose(ctx context.Context, folder string) error {
	folder, err := home.Prepare(folder)
	if err != nil {
		return err
	}
	return k.reopen(ctx, folder, nil)
}

func (k *keeper) RestoreCatalog(ctx context.Context) (result *reason.Reason, err error) {
	err = k.reopen(ctx, "", func(dir string) (err error) {
		if _, why := k.Trouble(); library.NeedsRestoring(why) {
			result, err = library.RestoreCatalog(context.WithoutCancel(ctx), dir)
		}
		return err
	})
	return result, err
}

// reopen tries the library again: in another folder if one is named, and after mend if there is one.
func (k *keeper) reopen(ctx context.Context, folder string, mend func(dir string) error) (err error) {
	k.opening.Lock()
	defer k.opening.Unlock()
	switch {
	case k.closed || k.library() != nil:
		return nil
	case folder != "" && k.config.Library != "":
		k.config.Library = folder
	case folder != "":
		err = home.DefaultLocation().SwitchTo(folder)
	case k.seen && !home.IsLibrary(k.config.Dir()):
		err = reason.LibraryGone.With("path", k.config.Dir())
	}
	var lock *home.Lock
	if err == nil {
		lock, err = claim(ctx, k.config)
	}
	if _, taken := errors.AsType[*AlreadyOpen](err); taken {
		err = reason.LibraryOpenElsewhere.With("path", k.config.Dir())
	}
	if err == nil && mend != nil && lock.StandsFor() == "" {
		if err = mend(lock.Dir()); err != nil {
			_ = lock.Release() // the first error is the one to tell
		}
	}
	if err == nil {
		err = k.open(ctx, lock)
	}
	if err != nil {
		k.set(nil, reason.Of(err))
	}
	return err
}

func (k *keeper) close() error {
	k.opening.Lock()
	defer k.opening.Unlock()
	k.closed = true
	k.mu.Lock()
	o := k.owner
	k.mu.Unlock()
	if o == nil {
		return k.front.server.Close()
	}
	o.lock.Withdraw()
	return errors.Join(k.front.server.Close(), o.close())
}
