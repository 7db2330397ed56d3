package backend

import (
	"context"
	"errors"
	"log/slog"

	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
)

// A Server is the open app, with or without a window.
type Server struct{ keeper *keeper }

// AlreadyOpen is the error of Serve when the app is open on that library already.
type AlreadyOpen struct {
	Address string // of that app's interface
	Raised  bool   // it has a window, which is now in front
}

func (*AlreadyOpen) Error() string { return "Sitekeep is already open." }

// Serve opens the app on a loopback port, or at listen. A command that has the library gives way, and carries on as a guest.
// A library that has gone, or lost its catalog, is no error: the interface says so, and offers what can be done. See Trouble.
func Serve(ctx context.Context, config Config, listen string) (*Server, error) {
	if config.Library == "" {
		if err := home.DefaultLocation().Move(); err != nil {
			slog.Error("moving the library failed", "error", err) // it is whole where it was, and the interface says why
		}
	}
	canHelp := func(err error) bool {
		return !config.Standalone && (reason.LibraryGone.Is(err) || library.NeedsRestoring(err) || config.Library == "" && reason.LibraryUnwritable.Is(err))
	}
	lock, trouble := claim(ctx, config)
	if trouble != nil && !canHelp(trouble) {
		return nil, trouble
	}
	at, err := openFront(ctx, config.Interface, listen)
	if err != nil {
		if lock != nil {
			err = errors.Join(err, lock.Release())
		}
		return nil, err
	}
	k := &keeper{front: at, config: config}
	k.opening.Lock()
	defer k.opening.Unlock()
	if trouble == nil {
		trouble = k.open(ctx, lock)
	}
	switch {
	case trouble == nil:
	case canHelp(trouble):
		k.set(nil, reason.Of(trouble))
	default:
		return nil, errors.Join(trouble, at.server.Close())
	}
	return &Server{k}, nil
}

// Trouble is why the library is not open just now, or nil.
func (s *Server) Trouble() error {
	if s.keeper.library() != nil {
		return nil
	}
	_, why := s.keeper.Trouble()
	return why
}

// Address opens the interface. It holds the secret, in its fragment so that it is never sent.
func (s *Server) Address() string {
	return interfaceAddress(s.keeper.front.origin, s.keeper.front.secret)
}

// SetDesktop gives the interface a window's dialogs.
func (s *Server) SetDesktop(desktop Desktop) { s.keeper.front.window.Store(&desktop) }

// Command tells the interface that a menu item was chosen.
func (s *Server) Command(name string) { s.keeper.front.commands.Send(name) }

// Busy reports whether a site is being saved.
func (s *Server) Busy() bool {
	l := s.keeper.library()
	return l != nil && l.Crawls.Busy()
}

// HasTasks reports whether an export, import or check is running.
func (s *Server) HasTasks() bool {
	l := s.keeper.library()
	return l != nil && l.Tasks.Busy()
}

// Language is the person's choice: "system", or one of wording.Tags.
func (s *Server) Language() string {
	if l := s.keeper.library(); l != nil {
		return l.Settings().Language
	}
	return "system"
}

// Changed returns a channel that is closed at the next change of anything, Language and Busy included.
func (s *Server) Changed() <-chan struct{} { return s.keeper.changed.Next() }

// Close interrupts any crawl, which the next Serve carries on.
func (s *Server) Close() error { return s.keeper.close() }

func interfaceAddress(origin, secret string) string { return origin + "/#secret=" + secret }
