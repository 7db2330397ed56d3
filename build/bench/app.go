//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"
)

// An app is a running `sitekeep serve`, used through the API as its interface uses it.
type app struct {
	process        *exec.Cmd
	origin, secret string
}

type savedSite struct{ ID, State string }

func (b *bench) openApp(ctx context.Context, folder string) (*app, error) {
	a := &app{process: command(ctx, folder, b.program, "serve", "--no-open", "--library", libraryFolder)}
	printed, err := a.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := a.process.Start(); err != nil {
		return nil, err
	}
	address, _ := bufio.NewReader(printed).ReadString('\n') // an early end shows below
	var found bool
	if a.origin, a.secret, found = strings.Cut(strings.TrimSpace(address), "/#secret="); !found {
		return nil, errors.Join(fmt.Errorf("sitekeep serve printed %q, not its address", address), a.close())
	}
	return a, nil
}

func (a *app) close() error {
	_ = a.process.Process.Signal(os.Interrupt) // it may have ended already
	if err := a.process.Wait(); err != nil && a.process.ProcessState.ExitCode() != 130 {
		return fmt.Errorf("sitekeep serve: %w", err)
	}
	return nil
}

func (a *app) fetch(ctx context.Context, method, address string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("X-Sitekeep-Secret", a.secret)
	request.Header.Set("Content-Type", "application/json")
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode >= 300 {
		err = fmt.Errorf("%s %s: %s: %s", method, address, reply.Status, content)
	}
	return content, err
}

func (a *app) call(ctx context.Context, method, path string, body []byte, reply any) error {
	content, err := a.fetch(ctx, method, a.origin+path, body)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, reply)
}

func (a *app) save(ctx context.Context, address string, options map[string]any) (site savedSite, err error) {
	body, err := json.Marshal(map[string]any{"address": address, "options": options})
	if err != nil {
		return site, err
	}
	err = a.call(ctx, http.MethodPost, "/api/sites", body, &site)
	return site, err
}

func (a *app) awaitDone(ctx context.Context, site savedSite) error {
	for site.State == "queued" || site.State == "running" {
		if err := a.call(ctx, http.MethodGet, "/api/sites/"+site.ID+"?wait=true", nil, &site); err != nil {
			return err
		}
	}
	if site.State != "done" {
		return fmt.Errorf("site %s is %s", site.ID, site.State)
	}
	return nil
}

// readStartPage waits until the start page is saved, and returns it as the reader shows it.
func (a *app) readStartPage(ctx context.Context, site savedSite) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		var page struct {
			Saved     bool
			ReaderURL string
		}
		if err := a.call(ctx, http.MethodGet, "/api/sites/"+site.ID+"/locate", nil, &page); err != nil {
			return nil, err
		}
		if page.Saved {
			return a.fetch(ctx, http.MethodGet, page.ReaderURL, nil)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
