package api

import (
	"context"

	"github.com/skip2/go-qrcode"

	"sitekeep/backend/internal/share"
)

// Sharing is a sharing that is on.
type Sharing struct {
	share.Status
	QR []string `json:"qr" doc:"The address as a QR code with its margin: a row each, with 1 for dark"`
}

// ShareState is how sharing stands, and what there is to choose from.
type ShareState struct {
	Sharing  *Sharing        `json:"sharing,omitempty"`
	Networks []share.Network `json:"networks" doc:"The likeliest first"`
	Private  []string        `json:"private" doc:"The sites that were saved while signed in"`
}

func (r *routes) sharing() {
	handle(r, "GET /api/share", "getSharing", func(ctx context.Context, _ *None) (ShareState, error) { return r.shareState(ctx, nil) })

	handle(r, "PUT /api/share", "share", func(ctx context.Context, in *struct{ Body share.Request }) (ShareState, error) {
		return r.shareState(ctx, r.Share.Set(ctx, in.Body))
	})

	handle(r, "DELETE /api/share", "stopSharing", func(context.Context, *None) (None, error) { return None{}, r.Share.Stop() })
}

// shareState answers with the state after an action, or with the action's error.
func (r *routes) shareState(ctx context.Context, err error) (ShareState, error) {
	state := ShareState{Networks: append([]share.Network{}, share.Networks()...), Private: []string{}}
	if err != nil {
		return state, err
	}
	if status := r.Share.Status(); status != nil {
		code, err := qrcode.New(status.Address, qrcode.Medium)
		if err != nil {
			return state, err
		}
		state.Sharing = &Sharing{*status, each(code.Bitmap(), digits)}
	}
	sites, err := r.Library.Sites(ctx)
	for _, site := range sites {
		private, err := r.Share.IsPrivate(ctx, &site)
		if err != nil {
			return state, err
		}
		if private {
			state.Private = append(state.Private, site.ID)
		}
	}
	return state, err
}

func digits(row []bool) string {
	return string(each(row, func(dark bool) byte {
		if dark {
			return '1'
		}
		return '0'
	}))
}
