package backend

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"sitekeep/backend/internal/guard"
	"sitekeep/backend/internal/home"
	"sitekeep/crawler/reason"
)

const (
	contendEvery = 10 * time.Millisecond
	contendFor   = 30 * time.Second // an owner that is starting or closing answers nobody
)

var errOwnerGone = errors.New("the library's owner has gone")

// A connection calls one owner's API.
type connection struct {
	contact home.Contact
	http    *http.Client
}

func newConnection(contact home.Contact) *connection {
	return &connection{contact, &http.Client{Transport: &http.Transport{}}} // no proxy ever sees the secret
}

// contend returns the library's lock, or a stand-in's if it is read-only, or nil once join has accepted its owner.
func contend(ctx context.Context, config Config, join func(home.Contact) bool) (*home.Lock, error) {
	dir := config.Dir()
	if home.LeadsNowhere(dir) || config.Library == "" && home.DefaultLocation().Gone() {
		return nil, reason.LibraryGone.With("path", dir)
	}
	for deadline := time.Now().Add(contendFor); time.Now().Before(deadline); {
		lock, err := home.TryLock(dir)
		if home.IsReadOnly(dir, err) {
			return home.StandIn(dir)
		}
		if lock != nil || err != nil {
			return lock, err
		}
		if contact := home.ReadContact(dir); contact != nil && join(*contact) {
			return nil, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(contendEvery):
		}
	}
	return nil, reason.LibraryInUse.With("path", dir)
}

func (c *connection) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return c.call(ctx, http.MethodGet, "/api/settings", nil, nil) == nil
}

// call sends body and reads the reply as JSON. Either may be nil.
func (c *connection) call(ctx context.Context, method, path string, body, reply any) error {
	var sent bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&sent).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.contact.Origin+path, &sent)
	if err != nil {
		return err
	}
	request.Header.Set(guard.SecretHeader, c.contact.Secret)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	var content []byte
	if err == nil {
		defer response.Body.Close()
		content, err = io.ReadAll(response.Body)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("%w: %w", errOwnerGone, err)
	case response.StatusCode != http.StatusOK:
		return refusalIn(content)
	case reply == nil:
		return nil
	}
	return json.Unmarshal(content, reply)
}

// A Refusal is the owner's reason for not doing something.
type Refusal struct {
	Code    reason.Code
	Message string
}

func (r *Refusal) Error() string { return r.Message }

func refusedFor(err error, code reason.Code) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Code == code
}

func refusalIn(content []byte) error {
	var problem struct {
		Title, Detail string
		Errors        []struct{ Message, Location string }
	}
	if json.Unmarshal(content, &problem) != nil {
		return &Refusal{reason.Unexpected, strings.TrimSpace(string(content))}
	}
	if len(problem.Errors) > 0 {
		return &Refusal{reason.BadRequest, reason.BadRequest.With("detail", problem.Errors[0].Location+": "+problem.Errors[0].Message).Error()}
	}
	return &Refusal{reason.Code(problem.Title), problem.Detail}
}
