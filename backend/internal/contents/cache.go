package contents

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
)

// A Cache remembers the trees of the sites that were last read. Its zero value is ready.
type Cache struct {
	mu    sync.Mutex
	trees map[string]cached
}

type cached struct {
	*Tree
	pages [sha256.Size]byte
	rest  time.Time // until then a site that is being saved keeps this tree
}

// Tree is Build for a reader. While a site is being saved it may lag, so that it takes at most a tenth of the time.
func (c *Cache) Tree(ctx context.Context, layout *bind.Layout) (*Tree, error) {
	const mostSites = 4
	sum := sha256.New()
	for _, entry := range layout.Entries {
		fmt.Fprintln(sum, entry.URL, entry.Hash, entry.Kind, entry.Aliases)
	}
	pages, began := [sha256.Size]byte(sum.Sum(nil)), time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.trees[layout.Site.ID]; known.pages == pages || layout.Site.State == catalog.Running && began.Before(known.rest) {
		return known.Tree, nil
	}
	tree, err := Build(ctx, layout, Quickly, func() {})
	if err != nil {
		return nil, err
	}
	if len(c.trees) == 0 || len(c.trees) > mostSites {
		c.trees = map[string]cached{}
	}
	c.trees[layout.Site.ID] = cached{tree, pages, began.Add(10 * time.Since(began))}
	return tree, nil
}
