package api

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/sse"

	"sitekeep/backend/internal/jobs"
	"sitekeep/backend/internal/notify"
	"sitekeep/backend/internal/share"
)

// leastBetweenStates keeps a fast crawl from flooding the interface.
const leastBetweenStates = 150 * time.Millisecond

// State is all that changes by itself. The event stream sends it whole, at once and after each change.
type State struct {
	Sites    []Site        `json:"sites"`
	Removed  []RemovedSite `json:"removed"`
	Tasks    []Task        `json:"tasks"`
	Indexing *Indexing     `json:"indexing,omitempty"`
	Sharing  *share.Status `json:"sharing,omitempty"`
}

// A Command is the choice of a native menu item.
type Command struct {
	Name string `json:"name"`
}

// Commands carries menu choices to whichever interface is listening.
type Commands struct {
	sent notify.Signal
	mu   sync.Mutex
	last string
}

// Send passes on one choice.
func (c *Commands) Send(name string) {
	c.mu.Lock()
	c.last = name
	c.mu.Unlock()
	c.sent.Notify()
}

func (c *Commands) latest() Command {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Command{c.last}
}

func (r *routes) events() {
	handle(r, "GET /api/state", "getState", func(ctx context.Context, _ *None) (State, error) { return r.state(ctx) })

	sse.Register(r.huma, huma.Operation{OperationID: "events", Method: http.MethodGet, Path: "/api/events"},
		map[string]any{"state": State{}, "command": Command{}},
		func(ctx context.Context, _ *None, send sse.Sender) {
			var changed <-chan struct{}
			due, commanded := time.After(0), r.Commands.sent.Next()
			var sentAt time.Time
			for err := error(nil); err == nil; {
				select {
				case <-ctx.Done():
					return
				case <-commanded:
					commanded = r.Commands.sent.Next()
					err = send.Data(r.Commands.latest())
				case <-changed:
					changed, due = nil, time.After(leastBetweenStates-time.Since(sentAt))
				case sentAt = <-due:
					changed = r.Library.Changed.Next()
					var state State
					if state, err = r.state(ctx); err == nil {
						err = send.Data(state)
					}
				}
			}
		})
}

func (r *routes) state(ctx context.Context) (state State, err error) {
	if state.Sites, err = r.allSites(ctx); err == nil {
		state.Removed, err = r.removedSites(ctx)
	}
	state.Tasks = each(r.Library.Tasks.All(), func(t jobs.Task) Task { return taskView(ctx, t) })
	done, total := r.Library.Index.Progress()
	state.Sharing = r.Share.Status()
	state.Indexing = known(Indexing{done, total})
	return state, err
}
