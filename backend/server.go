package backend

import (
	"context"
	"log/slog"
	"net/http"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/home"
)

// A Server is the open app, with or without a window.
type Server struct{ owner *owner }

// AlreadyOpen is the error of Serve when the app is open on that library already.
type AlreadyOpen struct {
	Address string // of that app's interface
	Raised  bool   // it has a window, which is now in front
}

func (*AlreadyOpen) Error() string { return "Sitekeep is already open." }

// Serve opens the app on a loopback port, or at listen. A command that has the library gives way, and carries on as a guest.
func Serve(ctx context.Context, config Config, listen string) (*Server, error) {
	if config.Library == "" {
		if err := home.DefaultLocation().Move(); err != nil {
			slog.Error("moving the library failed", "error", err) // it is whole where it was
		}
	}
	var open *AlreadyOpen
	lock, err := contend(ctx, config.Dir(), func(contact home.Contact) bool {
		guest := newConnection(contact)
		if !contact.App {
			_ = guest.call(ctx, http.MethodPost, yieldPath, nil, nil) // it may close before it answers
			return false
		}
		if guest.answers(ctx) {
			open = &AlreadyOpen{interfaceAddress(contact), guest.call(ctx, http.MethodPost, "/api/desktop/raise", api.None{}, nil) == nil}
		}
		return open != nil
	})
	if err != nil {
		return nil, err
	}
	if open != nil {
		return nil, open
	}
	o, err := own(ctx, config, lock, listen, true)
	if err != nil {
		return nil, err
	}
	if o.library.Attend(); config.Standalone {
		return &Server{o}, nil
	}
	if err := o.routes.Text.Set(ctx, o.library.Settings().TextAPI); err != nil {
		slog.Error("starting the text API failed", "error", err) // its settings show it as off
	}
	return &Server{o}, nil
}

// Address opens the interface. It holds the secret, in its fragment so that it is never sent.
func (s *Server) Address() string { return interfaceAddress(s.owner.contact) }

// SetDesktop gives the interface a window's dialogs.
func (s *Server) SetDesktop(desktop Desktop) { s.owner.desktop.Store(&desktop) }

// Command tells the interface that a menu item was chosen.
func (s *Server) Command(name string) { s.owner.routes.Commands.Send(name) }

// Busy reports whether a site is being saved.
func (s *Server) Busy() bool { return s.owner.library.Crawls.Busy() }

// Language is the person's choice: "system", "en" or "zh".
func (s *Server) Language() string { return s.owner.library.Settings().Language }

// Changed returns a channel that is closed at the next change of anything, Language and Busy included.
func (s *Server) Changed() <-chan struct{} { return s.owner.library.Changed.Next() }

// Close interrupts any crawl, which the next Serve carries on.
func (s *Server) Close() error { return s.owner.close() }

func interfaceAddress(contact home.Contact) string {
	return contact.Origin + "/#secret=" + contact.Secret
}
