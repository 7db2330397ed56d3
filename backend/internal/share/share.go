// Package share lets any browser on the same network read, search and download chosen sites.
//
// It has a listener and a reader of its own, and only ever reads. A short code opens the list of sites, and everything of a site
// lies under that reader's unguessable path for it, so nothing else of the library can be named.
package share

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"sitekeep/backend/internal/awake"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/guard"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const mostConnections = 2000 // a browser opens six

// A Request says what to share, and where.
type Request struct {
	Sites    []string `json:"sites,omitempty" doc:"Ids, start addresses or hosts; every site if empty"`
	Listen   string   `json:"listen,omitempty" doc:"An address of this computer, with or without a port; by default the one on its network"`
	Code     string   `json:"code,omitempty" doc:"That of an earlier sharing, to keep its address; a new one if empty"`
	SignedIn bool     `json:"signedIn,omitempty" doc:"The person has been warned of the sites that were saved while signed in"`
}

// Status is a sharing that is on.
type Status struct {
	Address string   `json:"address" doc:"For the guests to open"`
	Listen  string   `json:"listen"`
	Code    string   `json:"code"`
	Sites   []string `json:"sites"`
}

// A Switch is off until it is set, and nothing of it outlasts the program.
type Switch struct {
	Library *library.Library
	Scratch string // a folder for the downloads

	mu      sync.Mutex
	current *sharing
}

type sharing struct {
	address, listen string
	guests          *guests
	stop            func() error
}

// Set starts sharing. If it is on already, only its sites change, so the guests keep their address.
func (s *Switch) Set(ctx context.Context, request Request) error {
	chosen, err := s.choose(ctx, request)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil {
		if s.current, err = s.start(ctx, request); err != nil {
			return err
		}
	}
	s.current.guests.onOffer.Store(chosen)
	s.Library.Changed.Notify()
	return nil
}

// Stop cuts the guests off at once, downloads too.
func (s *Switch) Stop() error {
	s.mu.Lock()
	stopped := s.current
	s.current = nil
	s.mu.Unlock()
	if stopped == nil {
		return nil
	}
	defer s.Library.Changed.Notify()
	return stopped.stop()
}

// Status is nil while sharing is off.
func (s *Switch) Status() *Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil {
		return nil
	}
	on := s.current
	return &Status{Address: on.address, Listen: on.listen, Code: on.guests.door.code, Sites: on.guests.offered()}
}

func (s *Switch) choose(ctx context.Context, request Request) (chosen *offer, err error) {
	chosen = &offer{}
	var sites []library.Site
	if len(request.Sites) == 0 {
		if sites, err = s.Library.Sites(ctx); err != nil {
			return nil, err
		}
	}
	for _, name := range request.Sites {
		site, err := s.Library.Find(ctx, name)
		if err != nil {
			return nil, err
		}
		sites = append(sites, *site)
	}
	for _, site := range sites {
		private, err := s.IsPrivate(ctx, &site)
		if err != nil {
			return nil, err
		}
		if private && !request.SignedIn {
			return nil, reason.ShareSignedIn.With("site", site.Label())
		}
		if private {
			chosen.warned = append(chosen.warned, site.ID)
		}
		if !slices.Contains(chosen.sites, site.ID) {
			chosen.sites = append(chosen.sites, site.ID)
		}
	}
	if len(chosen.sites) == 0 {
		return nil, reason.ShareNothing.With()
	}
	return chosen, nil
}

// IsPrivate reports whether any of a site was saved while signed in, though the sign-in may since be forgotten.
func (s *Switch) IsPrivate(ctx context.Context, site *library.Site) (bool, error) {
	if hasSignIn(&site.Site) {
		return true, nil
	}
	return s.Library.Catalog.HoldsSignedIn(ctx, site.ID)
}

func hasSignIn(site *catalog.Site) bool {
	return site.SignedIn || weburl.HasCredentials(site.StartURL)
}

func (s *Switch) start(ctx context.Context, request Request) (*sharing, error) {
	door, err := newDoor(request.Code, time.Now)
	if err != nil {
		return nil, err
	}
	listener, host, err := listen(ctx, request.Listen, Networks())
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	g := newGuests(life, s.Library, door, s.Scratch)
	server := &http.Server{Handler: guard.Host(g), ReadHeaderTimeout: 20 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 32 << 10}
	go server.Serve(netutil.LimitListener(listener, mostConnections)) //nolint:errcheck // it ends when closed
	release := awake.Hold()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return &sharing{
		address: "http://" + net.JoinHostPort(host, port) + "/" + door.code, listen: listener.Addr().String(), guests: g,
		stop: func() error {
			defer release()
			err := server.Close()
			end()
			g.work.Wait()
			return errors.Join(err, os.RemoveAll(g.downloads.folder))
		},
	}, nil
}
