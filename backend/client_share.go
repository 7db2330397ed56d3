package backend

import (
	"context"
	"errors"
	"net/http"
	"time"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/share"
	"sitekeep/crawler/reason"
)

// What Share takes and tells.
type (
	ShareRequest = share.Request
	Sharing      = api.Sharing
)

// Share serves sites to the network until ctx ends or the app stops it, and calls began once they can be read.
// If the library changes hands meanwhile, it carries on at the same address.
func (c *Client) Share(ctx context.Context, request ShareRequest, began func(Sharing) error) error {
	return c.persist(ctx, func(via *connection) error {
		var state api.ShareState
		if err := via.call(ctx, http.MethodGet, "/api/share", nil, &state); err != nil {
			return err
		}
		if state.Sharing != nil {
			return reason.ShareAlready.With("address", state.Sharing.Address)
		}
		err := via.call(context.WithoutCancel(ctx), http.MethodPut, "/api/share", request, &state)
		if err != nil || state.Sharing == nil {
			return err
		}
		if request.Code == "" {
			err = began(*state.Sharing)
		}
		request.Code, request.Listen, request.Sites = state.Sharing.Code, state.Sharing.Listen, state.Sharing.Sites
		if err == nil {
			err = awaitUnshared(ctx, via, request.Code)
		}
		if err == nil || errors.Is(err, errOwnerGone) {
			return err
		}
		return errors.Join(err, via.call(context.WithoutCancel(ctx), http.MethodDelete, "/api/share", nil, nil))
	})
}

func awaitUnshared(ctx context.Context, via *connection, code string) error {
	for {
		var state api.State
		if err := via.call(ctx, http.MethodGet, "/api/state", nil, &state); err != nil {
			return err
		}
		if state.Sharing == nil || state.Sharing.Code != code {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
}
