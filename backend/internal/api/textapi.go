package api

import (
	"context"
	"sync"

	"sitekeep/backend/internal/textapi"
)

// A TextSwitch runs the text API while the app does, if the settings say so.
type TextSwitch struct {
	Config textapi.Config

	mu     sync.Mutex
	server *textapi.Server
}

// Set starts or stops it.
func (s *TextSwitch) Set(ctx context.Context, on bool) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case on && s.server == nil:
		s.server, err = textapi.Start(context.WithoutCancel(ctx), s.Config)
	case !on && s.server != nil:
		err, s.server = s.server.Close(), nil
	}
	return err
}

func (s *TextSwitch) address() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.server == nil {
		return ""
	}
	return s.server.Address()
}

// TextAPI is how the text API stands.
type TextAPI struct {
	Address string         `json:"address" doc:"Empty while it is off; settings.textApi is its switch"`
	Example string         `json:"example" doc:"A ready curl line"`
	Keys    []textapi.Key  `json:"keys"`
	Limits  textapi.Limits `json:"limits"`
	Secret  string         `json:"secret,omitempty" doc:"Of a key just made, this once"`
}

// A KeyRequest makes a key.
type KeyRequest struct {
	Name string `json:"name" maxLength:"100"`
}

func (r *routes) textAPI() {
	handle(r, "GET /api/text-api", "getTextApi", func(context.Context, *None) (TextAPI, error) { return r.textState(nil) })

	handle(r, "PUT /api/text-api/limits", "setTextLimits", func(_ context.Context, in *struct{ Body textapi.Limits }) (TextAPI, error) {
		return r.textState(r.Text.Config.Access.SetLimits(in.Body))
	})

	handle(r, "POST /api/text-api/keys", "addTextKey", func(_ context.Context, in *struct{ Body KeyRequest }) (TextAPI, error) {
		_, secret, err := r.Text.Config.Access.AddKey(in.Body.Name)
		state, err := r.textState(err)
		state.Secret = secret
		return state, err
	})

	handle(r, "DELETE /api/text-api/keys/{key}", "removeTextKey", func(_ context.Context, in *struct {
		Key string `path:"key"`
	},
	) (TextAPI, error) {
		return r.textState(r.Text.Config.Access.RemoveKey(in.Key))
	})
}

// textState answers with the state after an action, or with the action's error.
func (r *routes) textState(err error) (state TextAPI, _ error) {
	if err != nil {
		return state, err
	}
	if state.Address = r.Text.address(); state.Address != "" {
		state.Example = "curl " + state.Address + "/api/crawl -d url=https://example.org/"
	}
	keys, err := r.Text.Config.Access.Keys()
	if err != nil {
		return state, err
	}
	state.Keys = append([]textapi.Key{}, keys...)
	state.Limits, err = r.Text.Config.Access.Limits()
	return state, err
}
