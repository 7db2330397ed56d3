package backend

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
)

// Export writes a site out. When ctx ends, it is cancelled and leaves nothing behind.
func (c *Client) Export(ctx context.Context, site string, request ExportRequest, progress func(done, total int)) (*Exported, error) {
	var err error
	if request.Dest, err = filepath.Abs(request.Dest); err == nil && request.Base != "" { // the owner has its own working folder
		request.Base, err = filepath.Abs(request.Base)
	}
	if err != nil {
		return nil, err
	}
	task, err := c.task(ctx, sitePath(site)+"/export", request, progress)
	return task.Export, err
}

// Import adds an exported folder or zip to the library.
func (c *Client) Import(ctx context.Context, path string, progress func(done, total int)) (Site, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Site{}, err
	}
	task, err := c.task(ctx, "/api/import", api.ImportRequest{Path: path}, progress)
	if err != nil {
		return Site{}, err
	}
	return ask[Site](ctx, c, http.MethodGet, sitePath(task.Imported), nil)
}

// Verify checks every file against its hash and the catalog.
func (c *Client) Verify(ctx context.Context, repair bool, progress func(done, total int)) (*Verification, error) {
	path := fmt.Sprintf("/api/verify?repair=%t", repair)
	task, err := c.task(ctx, path, nil, progress)
	switch {
	case !library.NeedsRestoring(err):
		return task.Verification, err
	case !repair:
		return &Verification{Problems: []api.Fault{{Reason: reason.Of(err).Error()}}, Notes: []string{}}, nil
	}
	outcome, err := restoreCatalog(ctx, c.config)
	if err == nil {
		task, err = c.task(ctx, path, nil, progress)
	}
	result := task.Verification
	switch {
	case err != nil, outcome == nil:
	case outcome.Code == reason.CatalogRestored:
		result.Repaired, result.Notes = result.Repaired+1, append([]string{outcome.Error()}, result.Notes...)
	default:
		result.OK, result.Problems = false, append(result.Problems, api.Fault{Reason: outcome.Error()})
	}
	return result, err
}

// restoreCatalog does nothing if another process has managed to open the library meanwhile.
func restoreCatalog(ctx context.Context, config Config) (*reason.Reason, error) {
	lock, err := contend(ctx, config, func(home.Contact) bool { return true })
	if lock == nil {
		return nil, err
	}
	defer func() { _ = lock.Release() }()
	if lock.StandsFor() != "" {
		return nil, reason.LibraryReadOnly.With("path", lock.StandsFor())
	}
	return library.RestoreCatalog(ctx, lock.Dir())
}

func (c *Client) task(ctx context.Context, path string, body any, progress func(done, total int)) (task api.Task, err error) {
	err = c.persist(ctx, func(via *connection) error {
		err := via.call(context.WithoutCancel(ctx), http.MethodPost, path, body, &task)
		for err == nil && task.State == "running" {
			progress(task.Done, task.Total)
			err = via.call(ctx, http.MethodGet, "/api/tasks/"+task.ID+"?wait=true", nil, &task)
		}
		switch {
		case ctx.Err() != nil && task.State == "running":
			return errors.Join(ctx.Err(), via.call(context.WithoutCancel(ctx), http.MethodDelete, "/api/tasks/"+task.ID, nil, nil))
		case task.Failure != nil:
			return &Refusal{reason.Code(task.Failure.Code), task.Failure.Text}
		case task.State == "cancelled":
			return reason.TaskCancelled.With()
		}
		return err
	})
	return task, err
}

// CheckExportFolder finds a folder that can't take a site's export before the time is spent to save it.
func CheckExportFolder(request SaveRequest, path string) error {
	id, err := library.SiteID(request)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return err
	}
	return export.CheckFolder(path, id)
}
