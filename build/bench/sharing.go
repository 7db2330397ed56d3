//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	guestCount = 50
	// A guest taps about once in this time, far more often than a person who reads.
	betweenTaps = 2 * time.Second
)

// An answer is one reply to a guest.
type answer struct {
	kind string
	took time.Duration
	err  error
}

// A guest browses and searches a shared site as a phone would, with connections of its own.
type guest struct {
	*author
	client  *http.Client
	site    generatedSite
	start   string // the site's own address
	root    *url.URL
	answers []answer
}

func (b *bench) sharing(ctx context.Context) (err error) {
	site := generatedSite{vocabulary: newVocabulary(), pages: b.pages}
	shared, saved := serve(site, 0), serve(generatedSite{vocabulary: site.vocabulary, pages: 100 * b.pages}, b.latency)
	defer shared.Close()
	defer saved.Close()
	folder := filepath.Join(b.scratch, "sharing")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	a, err := b.openApp(ctx, folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.close()) }()
	progress("Saving %d pages to share", b.pages)
	address, err := a.saveAndShare(ctx, shared.URL)
	if err != nil {
		return err
	}
	running, err := a.save(ctx, saved.URL, map[string]any{"scope": "site"})
	if err != nil {
		return err
	}
	progress("%d guests are reading", guestCount)
	guests := make([]*guest, guestCount)
	var all sync.WaitGroup
	for i := range guests {
		guests[i] = &guest{author: site.author(i + 1), client: &http.Client{Transport: &http.Transport{}}, site: site, start: shared.URL}
		all.Go(func() { guests[i].visit(ctx, address, time.Now().Add(b.reading)) })
	}
	all.Wait()
	var after struct {
		State string
		Pages int
	}
	if err := a.call(ctx, http.MethodGet, "/api/sites/"+running.ID, nil, &after); err != nil {
		return err
	}
	if after.State != "running" {
		return fmt.Errorf("the save that should run meanwhile is %s, at %d pages", after.State, after.Pages)
	}
	var answers []answer
	for _, g := range guests {
		answers = append(answers, g.answers...)
	}
	return b.reportAnswers(answers, after.Pages)
}

func (a *app) saveAndShare(ctx context.Context, start string) (string, error) {
	site, err := a.save(ctx, start, map[string]any{"scope": "site", "pace": "fast"})
	if err != nil {
		return "", err
	}
	if err := a.awaitDone(ctx, site); err != nil {
		return "", err
	}
	var state struct{ Sharing struct{ Address string } }
	if err := a.call(ctx, http.MethodPost, "/api/index/catch-up", nil, &state); err != nil {
		return "", err
	}
	err = a.call(ctx, http.MethodPut, "/api/share", fmt.Appendf(nil, `{"sites": [%q], "listen": "127.0.0.1:0"}`, site.ID), &state)
	return state.Sharing.Address, err
}

func (g *guest) visit(ctx context.Context, address string, until time.Time) {
	defer g.client.CloseIdleConnections()
	parts := regexp.MustCompile(`(?:href|src)="([^"]*/part/[^"]*)"`)
	hits := regexp.MustCompile(`href="([^"#]*/page\?url=[^"#]*)`)
	pause := func() { time.Sleep(time.Duration(g.Float64() * 2 * float64(betweenTaps))) }
	read := func(path string) {
		for _, part := range parts.FindAllStringSubmatch(g.get(ctx, "page", path), -1) {
			g.get(ctx, "style or picture", html.UnescapeString(part[1]))
		}
	}
	pause()
	g.root, _ = url.Parse(address) // a bad one fails below
	g.get(ctx, "contents", address)
	for pause(); time.Now().Before(until) && ctx.Err() == nil; pause() {
		switch choice := g.IntN(10); {
		case choice == 0:
			g.get(ctx, "contents", "./")
		case choice <= 3:
			found := hits.FindStringSubmatch(g.get(ctx, "search", "search?q="+url.QueryEscape(g.phrase(1, 3))))
			if found != nil {
				pause()
				read(html.UnescapeString(found[1]))
			}
		default:
			read("page?url=" + url.QueryEscape(g.start+g.site.path(g.IntN(g.site.pages))))
		}
	}
}

// get times a reply to its last byte.
func (g *guest) get(ctx context.Context, kind, path string) string {
	began := time.Now()
	content, err := g.fetch(ctx, path)
	g.answers = append(g.answers, answer{kind, time.Since(began), err})
	return string(content)
}

func (g *guest) fetch(ctx context.Context, path string) ([]byte, error) {
	address, err := g.root.Parse(path)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	reply, err := g.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if strings.HasSuffix(reply.Request.URL.Path, "/") { // the code has led to the site's front
		g.root = reply.Request.URL
	}
	content, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", address, reply.Status)
	}
	return content, err
}

func (b *bench) reportAnswers(answers []answer, savedMeanwhile int) error {
	rows := table{{"Answer", "Count", "Median", "95% within", "Slowest", "Errors"}}
	var failures []error
	var most time.Duration
	for _, kind := range []string{"contents", "page", "style or picture", "search", "all"} {
		var took []time.Duration
		failures = nil
		for _, a := range answers {
			if a.kind != kind && kind != "all" {
				continue
			}
			if took = append(took, a.took); a.err != nil {
				failures = append(failures, a.err)
			}
		}
		if len(took) == 0 {
			return fmt.Errorf("no guest had an answer of the kind %q", kind)
		}
		slices.Sort(took)
		most = took[len(took)*95/100]
		rows = append(rows, []string{
			kind, strconv.Itoa(len(took)), seconds(took[len(took)/2]), seconds(most), seconds(took[len(took)-1]), strconv.Itoa(len(failures)),
		})
	}
	work := fmt.Sprintf("%d guests on %d shared pages", guestCount, b.pages)
	b.print(fmt.Sprintf("%s for %s, while %d others were saved", work, seconds(b.reading), savedMeanwhile), rows)
	b.judge(work, "95% of answers within 200 ms", seconds(most), most <= 200*time.Millisecond)
	b.judge(work, "no error", strconv.Itoa(len(failures)), len(failures) == 0)
	return errors.Join(failures[:min(len(failures), 3)]...)
}
