package library

import "context"

func (l *Library) sweep(ctx context.Context) error { return l.Storage.sweep(ctx) }

func (l *Library) purge(ctx context.Context, id string) error { return l.Storage.purge(ctx, id) }
