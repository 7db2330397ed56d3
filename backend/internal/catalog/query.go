package catalog

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"iter"
	"time"
)

// A transaction remembers its first error and then does nothing, so a list of statements reads as one.
type transaction struct {
	ctx      context.Context
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	err      error
}

func (c *Catalog) write(ctx context.Context, steps func(*transaction)) error {
	// A write that has begun is finished: a stop must not cost the pages already fetched.
	ctx = context.WithoutCancel(ctx)
	tx, err := c.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	t := &transaction{ctx: ctx, tx: tx, prepared: map[string]*sql.Stmt{}}
	if steps(t); t.err != nil {
		_ = tx.Rollback() // SQLite has already done so after some errors
		return t.err
	}
	return tx.Commit()
}

func (c *Catalog) exec(ctx context.Context, query string, args ...any) error {
	return c.write(ctx, func(t *transaction) { t.exec(query, args...) })
}

// fail ends the transaction, unless err is nil or it has failed already.
func (t *transaction) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *transaction) script(statements string) {
	if t.err == nil {
		_, t.err = t.tx.ExecContext(t.ctx, statements)
	}
}

func (t *transaction) statement(query string) *sql.Stmt {
	if t.err == nil && t.prepared[query] == nil {
		t.prepared[query], t.err = t.tx.PrepareContext(t.ctx, query) //nolint:sqlclosecheck // closed with the transaction
	}
	return t.prepared[query]
}

func (t *transaction) exec(query string, args ...any) {
	if statement := t.statement(query); t.err == nil {
		_, t.err = statement.ExecContext(t.ctx, args...)
	}
}

// scan reads a statement's one row into fields, and reports whether there was one.
func (t *transaction) scan(fields []any, query string, args ...any) bool {
	statement := t.statement(query)
	if t.err != nil {
		return false
	}
	err := statement.QueryRowContext(t.ctx, args...).Scan(fields...)
	if !errors.Is(err, sql.ErrNoRows) {
		t.err = err
	}
	return err == nil
}

func (t *transaction) number(query string, args ...any) (n int64) {
	t.scan([]any{&n}, query, args...)
	return n
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// stream runs a query, scanning each row into the fields of a new T.
func stream[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		rows, err := db.QueryContext(ctx, query, args...)
		if err != nil {
			yield(zero, err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			var row T
			err := rows.Scan(fields(&row)...)
			if !yield(row, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(zero, err)
		}
	}
}

func collect[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	all := []T{}
	for row, err := range stream(ctx, db, fields, query, args...) {
		if err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, nil
}

// first returns nil when there is no row.
func first[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) (*T, error) {
	for row, err := range stream(ctx, db, fields, query, args...) {
		if err != nil {
			return nil, err
		}
		return &row, nil
	}
	return nil, nil
}

func itself[T any](value *T) []any { return []any{value} }

// asJSON is a column that holds its value as JSON, and the empty string for nil.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	if string(text) == "null" {
		return "", err
	}
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	if text, _ := column.(string); text != "" {
		return json.Unmarshal([]byte(text), j.value)
	}
	return nil
}

// asTime is a column of Unix milliseconds, with 0 for the zero time.
type asTime struct{ value *time.Time }

func (t asTime) Scan(column any) error {
	if n, _ := column.(int64); n != 0 {
		*t.value = time.UnixMilli(n).UTC()
	}
	return nil
}

func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func now() int64 { return time.Now().UnixMilli() }
