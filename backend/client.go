package backend

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"sitekeep/backend/internal/home"
	"sitekeep/crawler/reason"
)

const (
	mostOwners   = 50 // in one call; each short command that runs beside it can be one
	handOverTime = 3 * time.Second
)

// A Client does one command's work on a library. It is not safe for concurrent use.
type Client struct {
	config     Config
	owner      *owner // nil as a guest
	connection *connection
}

// NewClient returns a client, which reaches the library at its first call.
func NewClient(config Config) *Client { return &Client{config: config} }

// Close gives up the library, if this client owns it.
func (c *Client) Close() (err error) {
	if c.connection != nil {
		c.connection.http.CloseIdleConnections()
	}
	if c.owner != nil {
		err = c.owner.close()
	}
	c.owner, c.connection = nil, nil
	return err
}

// persist does work, and does it again with the next owner whenever the one in hand goes.
func (c *Client) persist(ctx context.Context, work func(*connection) error) (err error) {
	for range mostOwners {
		if c.connection == nil {
			if err := c.connect(ctx); err != nil {
				return err
			}
		}
		if err = work(c.connection); !errors.Is(err, errOwnerGone) {
			return err
		}
		yielded := c.owner != nil && c.owner.yielded.Load()
		if err := c.Close(); err != nil {
			return err
		}
		for deadline := time.Now().Add(handOverTime); yielded && home.ReadContact(c.config.Dir()) == nil && time.Now().Before(deadline); {
			time.Sleep(contendEvery) // or this command would take back the lock before the app
		}
	}
	return err
}

func (c *Client) connect(ctx context.Context) error {
	lock, err := contend(ctx, c.config, func(contact home.Contact) bool {
		if guest := newConnection(contact); guest.answers(ctx) {
			c.connection = guest
		}
		return c.connection != nil
	})
	if lock == nil {
		return err
	}
	if c.owner, err = own(ctx, c.config, lock, nil); err == nil {
		c.connection = newConnection(c.owner.contact)
	}
	return err
}

func ask[T any](ctx context.Context, c *Client, method, path string, body any) (reply T, err error) {
	err = c.persist(ctx, func(via *connection) error { return via.call(ctx, method, path, body, &reply) })
	return reply, err
}

func sitePath(site string) string {
	if site == "" || site == "." || site == ".." { // these would name another route
		site += " "
	}
	return "/api/sites/" + url.PathEscape(site)
}

// Sites lists the library.
func (c *Client) Sites(ctx context.Context) (Sites, error) {
	return ask[Sites](ctx, c, http.MethodGet, "/api/sites", nil)
}

// Report lists each address of a site with its outcome. A site is named by its id, its start address or its host.
func (c *Client) Report(ctx context.Context, site string) (Report, error) {
	return ask[Report](ctx, c, http.MethodGet, sitePath(site)+"/report", nil)
}

// Remove deletes a site and frees its space.
func (c *Client) Remove(ctx context.Context, site string) (Site, error) {
	found, err := ask[Site](ctx, c, http.MethodGet, sitePath(site), nil)
	if err != nil {
		return found, err
	}
	// A command that was saving the site ends with it, and if it was the owner it may go before it answers.
	if _, err = ask[Site](ctx, c, http.MethodDelete, sitePath(found.ID), nil); refusedFor(err, reason.NoSuchSite) {
		err = nil
	}
	return found, err
}

// SignIn opens a browser window at an address, and keeps its session once done returns without an error.
func (c *Client) SignIn(ctx context.Context, address, browser string, done func() error) error {
	return c.persist(ctx, func(via *connection) error {
		if err := via.call(ctx, http.MethodPost, "/api/sign-in", map[string]string{"address": address, "browser": browser, "proxy": c.config.Proxy}, nil); err != nil {
			return err
		}
		if err := done(); err != nil {
			return errors.Join(err, via.call(context.WithoutCancel(ctx), http.MethodDelete, "/api/sign-in", nil, nil))
		}
		return via.call(ctx, http.MethodPost, "/api/sign-in/done", nil, nil)
	})
}
