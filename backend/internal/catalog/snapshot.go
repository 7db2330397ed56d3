package catalog

import (
	"context"
	"database/sql"
)

// A reading is a pool of connections, or one transaction.
type reading interface {
	querier
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Snapshot returns a catalog that goes on reading what is there now, until release is called or ctx ends.
// It is only for reading, and is not to be closed.
func (c *Catalog) Snapshot(ctx context.Context) (_ *Catalog, release func(), err error) {
	tx, err := c.pool.BeginTx(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	return &Catalog{reader: tx}, func() { _ = tx.Rollback() }, nil // it wrote nothing
}
