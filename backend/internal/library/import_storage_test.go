package library

import "context"

func (f fixture) Remove(ctx context.Context, id string, undo bool) error {
	return f.Storage.Remove(ctx, id, undo)
}

func (f fixture) Resume(ctx context.Context, site *Site) error { return f.Saves.Resume(ctx, site) }
