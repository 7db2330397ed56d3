package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/sse"

	"sitekeep/backend/internal/library"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A SignInTry offers credentials for the site that starts at an address, saved or not.
type SignInTry struct {
	AddressRequest
	library.Credentials
	Closed []string `json:"closed,omitempty" maxItems:"5" doc:"Pages that asked for a sign-in, one of which must now open"`
}

func (r *routes) previews() {
	handle(r, "POST /api/sign-in/try", "trySignIn", func(ctx context.Context, in *struct{ Body SignInTry }) (None, error) {
		return None{}, r.Library.SignIns.Try(ctx, in.Body.Address, in.Body.Closed, in.Body.Credentials)
	})

	sse.Register(r.huma, huma.Operation{OperationID: "preview", Method: http.MethodGet, Path: "/api/preview"},
		map[string]any{"standing": library.Standing{}, "preview": crawler.Preview{}, "failure": Message{}},
		func(ctx context.Context, in *struct {
			Address string `query:"address" doc:"As the person typed it"`
		}, send sse.Sender,
		) {
			// A failure to send means that the caller has gone, which ends ctx too.
			stands, tell := func(s library.Standing) { _ = send.Data(s) }, func(p crawler.Preview) { _ = send.Data(p) }
			if err := r.Library.Preview(ctx, in.Address, stands, tell); err != nil {
				_ = send.Data(*message(ctx, reason.Of(err)))
			}
		})
}
