package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/sse"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func (r *routes) previews() {
	sse.Register(r.huma, huma.Operation{OperationID: "preview", Method: http.MethodGet, Path: "/api/preview"},
		map[string]any{"preview": crawler.Preview{}, "failure": Message{}},
		func(ctx context.Context, in *struct {
			Address string `query:"address" doc:"As the person typed it"`
		}, send sse.Sender,
		) {
			// A failure to send means that the caller has gone, which ends ctx too.
			if err := r.Library.Preview(ctx, in.Address, func(p crawler.Preview) { _ = send.Data(p) }); err != nil {
				_ = send.Data(*message(ctx, reason.Of(err)))
			}
		})
}
