//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Folders of one run, relative to its working folder.
const (
	copyFolder    = "copy"
	libraryFolder = "library"
)

// A copier is a program that copies a site into copyFolder. The site's address is added to its arguments.
type copier struct {
	name string
	args []string
	// tolerated are the exit codes by which it only says that some link was broken.
	tolerated []int
}

// peers all keep to the start's host.
func peers() []copier {
	return []copier{
		{"wget2", []string{"wget2", "-q", "-m", "-k", "-E", "-p", "--max-threads=16", "-P", copyFolder}, []int{8}},
		{"wget", []string{"wget", "-q", "-m", "-k", "-E", "-p", "-P", copyFolder}, []int{8}},
		{"httrack", []string{"httrack", "-q", "-O", copyFolder, "-c16", "-%c0", "-A0", "--disable-security-limits", "-I0"}, nil},
		{"kage", []string{"kage", "clone", "--out", copyFolder}, nil},
	}
}

func peerNames() (names []string) {
	for _, peer := range peers() {
		names = append(names, peer.name)
	}
	return names
}

func (b *bench) sitekeep(render string) copier {
	return copier{name: "Sitekeep", args: []string{
		b.program, "mirror", "--quiet", "--pace", "fast", "--render", render, "--library", libraryFolder, "--export", copyFolder,
	}}
}

// A result is one program's copy of one site.
type result struct {
	cost
	name     string
	folder   string
	pages    int // in the copy
	requests int
	firsts   []request
}

func (b *bench) copySite(ctx context.Context, c copier, site http.Handler) (result, error) {
	folder, err := os.MkdirTemp(b.scratch, c.name+"-")
	if err != nil {
		return result{}, err
	}
	log, err := os.Create(filepath.Join(folder, "output.txt")) // a pipe would be held open by what the command leaves behind
	if err != nil {
		return result{}, err
	}
	defer log.Close()
	s := serve(site, b.latency)
	cmd := command(ctx, folder, append(slices.Clone(c.args), s.URL+"/")...)
	cmd.Stdout, cmd.Stderr = log, log
	progress("Running %s", strings.Join(cmd.Args, " "))
	syscall.Sync() // or this program would wait for the last one's writes
	spent, err := measure(cmd, b.servers...)
	s.Close()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || !slices.Contains(c.tolerated, cmd.ProcessState.ExitCode())) {
		said, _ := os.ReadFile(log.Name())
		return result{}, fmt.Errorf("%s: %w\n%s", c.name, err, said[max(0, len(said)-2000):])
	}
	r := result{cost: spent, name: c.name, folder: folder, requests: s.requests, firsts: s.firsts}
	if r.pages = countPages(filepath.Join(folder, copyFolder)); r.pages == 0 {
		return r, fmt.Errorf("%s copied no page", c.name)
	}
	return r, nil
}

// runPeers runs those of the named peers that are wanted and installed, and keeps only their figures.
func (b *bench) runPeers(ctx context.Context, site http.Handler, names ...string) (results []result, err error) {
	for _, peer := range peers() {
		if !slices.Contains(names, peer.name) || !slices.Contains(b.peers, peer.name) {
			continue
		}
		if _, err := exec.LookPath(peer.args[0]); err != nil {
			progress("Left out %s, which is not on the PATH", peer.name)
			continue
		}
		r, err := b.copySite(ctx, peer, site)
		if err != nil {
			return nil, err
		}
		if err := b.discard(r.folder); err != nil {
			return nil, err
		}
		results = append(results, r)
	}
	return results, nil
}

func countPages(folder string) (pages int) {
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error { // what can't be read is not counted
		if err == nil && !entry.IsDir() && strings.HasSuffix(entry.Name(), ".html") && !strings.HasPrefix(entry.Name(), "sitekeep-") {
			pages++
		}
		return nil
	})
	return pages
}

// ask runs a command of Sitekeep's on the library that a run left, and decodes what it prints.
func (b *bench) ask(ctx context.Context, r result, reply any, args ...string) error {
	cmd := command(ctx, r.folder, append([]string{b.program, "--json", "--library", libraryFolder}, args...)...)
	cmd.Stderr = os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("sitekeep %s: %w", args[0], err)
	}
	return json.Unmarshal(printed, reply)
}

// countRendered is how many of a run's pages went through the browser, by Sitekeep's own report.
func (b *bench) countRendered(ctx context.Context, r result) (rendered int, err error) {
	var library struct{ Sites []struct{ ID string } }
	var report struct{ Pages []struct{ Rendering string } }
	if err := b.ask(ctx, r, &library, "list"); err != nil {
		return 0, err
	}
	for _, site := range library.Sites {
		if err := b.ask(ctx, r, &report, "report", site.ID); err != nil {
			return 0, err
		}
	}
	for _, page := range report.Pages {
		if page.Rendering == "browser" {
			rendered++
		}
	}
	return rendered, nil
}

// checkSearch keeps a run from being fast by losing the text that it should index.
func (b *bench) checkSearch(ctx context.Context, r result, word string) error {
	var found struct{ Total int }
	if err := b.ask(ctx, r, &found, "search", word); err != nil {
		return err
	}
	if found.Total == 0 {
		return fmt.Errorf("a search of the copy for %q finds nothing", word)
	}
	return nil
}
