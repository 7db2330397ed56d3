package gate

import (
	"context"
	"io"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	budgetShare = 32 << 20
	// A style sheet keeps its share while it waits for those that it imports, so no wait may be endless.
	longestBudgetWait = 20 * time.Second
)

// A budget bounds the large bodies that a job has in memory at once.
// Pages have a share of their own, since they hold it while their resources load.
type budget struct{ pages, others *semaphore.Weighted }

func newBudget() budget {
	return budget{pages: semaphore.NewWeighted(budgetShare), others: semaphore.NewWeighted(budgetShare)}
}

// load brings a spilled body into memory, unless the request can take it from disk.
func (b budget) load(ctx context.Context, request *Request, reply *Response) error {
	if !reply.Spilled() || request.Spill && !isParsed(reply.MediaType()) {
		return nil
	}
	release := b.reserve(ctx, request.Purpose, reply.Size())
	whole := make([]byte, reply.Size())
	_, err := io.ReadFull(reply.Reader(), whole)
	reply.Close()
	reply.Body, reply.spill, reply.free = whole, nil, release
	if err != nil || !request.Spill { // only those who ask for Spill promise to close
		reply.Close()
	}
	return err
}

func (b budget) reserve(ctx context.Context, purpose Purpose, size int64) (release func()) {
	share, size := b.others, min(size, budgetShare)
	if purpose == Page {
		share = b.pages
	}
	ctx, cancel := context.WithTimeout(ctx, longestBudgetWait)
	defer cancel()
	if share.Acquire(ctx, size) != nil {
		return nil
	}
	return sync.OnceFunc(func() { share.Release(size) })
}

// isParsed reports a type that Sitekeep rewrites, and so needs whole.
func isParsed(mediaType string) bool {
	switch mediaType {
	case "text/html", "application/xhtml+xml", "text/css", "image/svg+xml":
		return true
	}
	return false
}
