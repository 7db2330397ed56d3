package api

import (
	"context"
	"net/http"

	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
)

// A Rescuer is an app whose library can't be opened. Each action opens the library if it can.
type Rescuer interface {
	Trouble() (folder string, why *reason.Reason)
	TryAgain(ctx context.Context) error
	Choose(ctx context.Context, folder string) error
	RestoreCatalog(ctx context.Context) (*reason.Reason, error)
}

// Trouble is why the library can't be opened.
type Trouble struct {
	Reason     *Message `json:"reason"`
	Folder     string   `json:"folder"`
	CanRestore bool     `json:"canRestore"`
	Window     bool     `json:"window"`
}

// Rescue is the API without a library. Every route but its own answers 503.
func Rescue(rescuer Rescuer, desktop func() Desktop) http.Handler {
	mux := http.NewServeMux()
	r := newRoutes(mux, Config{Desktop: desktop})
	r.rescue(rescuer)
	r.desktop()
	refuse := http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, why := rescuer.Trouble()
		refuseWith(w, request, http.StatusServiceUnavailable, why)
	})
	return withLanguage(only(mux, refuse, "/api/trouble", "/api/trouble/", "POST /api/desktop/"))
}

func (r *routes) rescue(rescuer Rescuer) {
	handle(r, "GET /api/trouble", "getTrouble", func(ctx context.Context, _ *None) (Trouble, error) {
		folder, why := rescuer.Trouble()
		return Trouble{message(ctx, why), folder, library.NeedsRestoring(why), r.Desktop() != nil}, nil
	})

	handle(r, "POST /api/trouble/retry", "reopenLibrary", func(ctx context.Context, _ *None) (None, error) {
		return None{}, rescuer.TryAgain(ctx)
	})

	handle(r, "POST /api/trouble/choose", "chooseLibrary", func(ctx context.Context, in *struct{ Body Path }) (None, error) {
		return None{}, rescuer.Choose(ctx, in.Body.Path)
	})

	handle(r, "POST /api/trouble/restore", "restoreCatalog", func(ctx context.Context, _ *None) (*Message, error) {
		result, err := rescuer.RestoreCatalog(ctx)
		return message(ctx, result), err
	})
}
