package api

import (
	"context"
	"time"

	"sitekeep/backend/internal/jobs"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
)

// A Task is an export, an import or a check of the library.
type Task struct {
	ID      string   `json:"id"`
	Kind    string   `json:"kind" enum:"export,import,verify"`
	Site    string   `json:"site"`
	State   string   `json:"state" enum:"running,done,failed,cancelled"`
	Done    int      `json:"done"`
	Total   int      `json:"total"`
	Failure *Message `json:"failure,omitempty"`

	Export       *Exported     `json:"export,omitempty"`
	Imported     string        `json:"imported,omitempty" doc:"The id of the site"`
	Verification *Verification `json:"verification,omitempty"`
}

// Exported is a finished export.
type Exported struct {
	Path     string   `json:"path"`
	Pages    int      `json:"pages"`
	Bytes    int64    `json:"bytes"`
	Notes    []string `json:"notes" doc:"Such as that the copy is partial"`
	Download string   `json:"download,omitempty" doc:"An address that needs no secret, if no destination was named"`
}

// A Verification is a finished check.
type Verification struct {
	OK       bool     `json:"ok"`
	Files    int      `json:"files"`
	Repaired int      `json:"repaired"`
	Problems []Fault  `json:"problems"`
	Notes    []string `json:"notes" doc:"Such as that the catalog was restored"`
}

// A Fault is something that is still wrong.
type Fault struct {
	Site   *string `json:"site"`
	URL    *string `json:"url"`
	File   *string `json:"file"`
	Reason string  `json:"reason"`
}

type taskPath struct {
	Task string `path:"task"`
	Wait bool   `query:"wait" doc:"Answer when it has ended, or after a moment"`
}

func (r *routes) tasks() {
	r.exports()
	r.imports()

	handle(r, "POST /api/verify", "verify", func(ctx context.Context, in *struct {
		Repair bool `query:"repair"`
	},
	) (Task, error) {
		return taskView(ctx, r.Library.Tasks.Start("verify", "", func(ctx context.Context, progress func(int, int)) (any, error) {
			return r.Library.Verifier.Verify(ctx, in.Repair, progress)
		})), nil
	})

	handle(r, "GET /api/tasks/{task}", "getTask", r.task)

	handle(r, "DELETE /api/tasks/{task}", "cancelTask", func(ctx context.Context, in *taskPath) (Task, error) {
		r.Library.Tasks.Cancel(func(t jobs.Task) bool { return t.ID == in.Task })
		return r.task(ctx, in)
	})
}

func (r *routes) task(ctx context.Context, in *taskPath) (Task, error) {
	task, ended, err := r.Library.Tasks.Get(in.Task)
	if err == nil && in.Wait {
		select {
		case <-ended:
		case <-ctx.Done():
		case <-time.After(longestWait):
		}
		task, _, err = r.Library.Tasks.Get(in.Task)
	}
	return taskView(ctx, task), err
}

func taskView(ctx context.Context, t jobs.Task) Task {
	view := Task{ID: t.ID, Kind: t.Kind, Site: t.Site, State: "running", Done: t.Done, Total: t.Total, Failure: message(ctx, t.Failure)}
	switch {
	case t.Cancelled:
		view.State = "cancelled"
	case t.Failure != nil:
		view.State = "failed"
	case t.Ended:
		view.State = "done"
	}
	switch result := t.Result.(type) {
	case exported:
		view.Export = &Exported{
			Path: result.Path, Pages: result.Pages, Bytes: result.Bytes, Download: result.download,
			Notes: each(result.Notes, func(note *reason.Reason) string { return *text(ctx, note) }),
		}
	case importedSite:
		view.Imported = string(result)
	case library.Verification:
		view.Verification = &Verification{
			OK: len(result.Faults) == 0, Files: result.Files, Repaired: result.Repaired,
			Notes: each(result.Notes, func(note *reason.Reason) string { return *text(ctx, note) }),
			Problems: each(result.Faults, func(f library.Fault) Fault {
				return Fault{known(f.Site), known(f.URL), known(f.Hash), *text(ctx, f.Reason)}
			}),
		}
	}
	return view
}
