package gate

import (
	"context"
	"errors"
	"os"
	"time"
)

// withAwakeTimeout counts in ticks, so that a sleep of the computer costs one tick however long it lasts.
// When the time is up, the context's cause is os.ErrDeadlineExceeded.
func withAwakeTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for ; limit > 0; limit -= watchTick {
			select {
			case <-time.After(min(limit, watchTick)):
			case <-ctx.Done():
				return
			}
		}
		cancel(os.ErrDeadlineExceeded)
	}()
	return ctx, func() { cancel(nil) }
}

func timedOut(ctx context.Context) bool { return errors.Is(context.Cause(ctx), os.ErrDeadlineExceeded) }
