//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A parity is how much a copy's pages look like the live ones, from 0 to 1.
type parity struct {
	pages       int
	mean, worst float64
	worstPage   string
}

func (p parity) String() string {
	if p.pages == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%.3f over %d pages; worst %.3f, %s", p.mean, p.pages, p.worst, p.worstPage)
}

// A sample is a page's path and query on the site, and its file in the export.
type sample struct{ address, file string }

// parityOf compares the first screen of a seeded choice of pages: live with scripts, and opened from the export in folder.
func (b *bench) parityOf(ctx context.Context, title string, site http.Handler, folder string, pages []sample) (parity, error) {
	live := serve(site, 0)
	defer live.Close()
	slices.SortFunc(pages, func(a, b sample) int { return strings.Compare(a.address, b.address) })
	pages = slices.Compact(pages)
	rand.New(rand.NewPCG(7, 7)).Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
	p := parity{worst: 2}
	for _, page := range pages[:min(b.compared, len(pages))] {
		copied := filepath.Join(folder, copyFolder, page.file)
		if _, err := os.Stat(copied); err != nil {
			return p, fmt.Errorf("the export lacks a page: %w", err)
		}
		name := url.QueryEscape(title+page.address) + ".png"
		before, liveErr := b.screenshot(ctx, live.URL+page.address, filepath.Join(b.scratch, name))
		after, copyErr := b.screenshot(ctx, (&url.URL{Scheme: "file", Path: copied}).String(), filepath.Join(folder, name))
		if err := errors.Join(liveErr, copyErr); err != nil {
			return p, err
		}
		score := sharedInk(before, after)
		p.pages++
		p.mean += score
		if score < p.worst {
			p.worst, p.worstPage = score, page.address
		}
	}
	p.mean /= float64(max(p.pages, 1))
	return p, nil
}

// pagesIn lists the pages of a folder that were asked for. An export keeps their names.
func pagesIn(site string, requested []request) (pages []sample) {
	for _, r := range requested {
		if _, err := os.Stat(filepath.Join(site, r.path)); err == nil && strings.HasSuffix(r.path, ".html") {
			pages = append(pages, sample{r.path, r.path})
		}
	}
	return pages
}

// screenshot takes the picture at path, unless an earlier comparison has.
func (b *bench) screenshot(ctx context.Context, address, path string) (image.Image, error) {
	if _, err := os.Stat(path); err != nil {
		browser, err := findBrowser()
		if err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
		defer cancel()
		args := []string{
			browser, "--headless", "--disable-gpu", "--hide-scrollbars", "--window-size=1280,800", "--no-first-run", "--password-store=basic",
			"--disable-background-networking", "--disable-component-update", "--user-data-dir=" + filepath.Join(b.scratch, "profile"),
			"--virtual-time-budget=2000", "--screenshot=" + path,
		}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // Chromium refuses to run as root with it
		}
		if said, err := command(ctx, b.scratch, append(args, address)...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("no screenshot of %s: %w\n%s", address, err, said)
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return png.Decode(file)
}

func findBrowser() (string, error) {
	for _, name := range []string{"chromium", "google-chrome", "chromium-browser", "microsoft-edge", "brave-browser"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium-based browser is on the PATH")
}

// sharedInk is the share of pixels that match, among those that are not white in both pictures.
// Counting the white too would give an empty copy most of the marks.
func sharedInk(a, b image.Image) float64 {
	var ink, shared float64
	area := a.Bounds().Union(b.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			one, other := a.At(x, y), b.At(x, y)
			if !sameColour(one, color.White) || !sameColour(other, color.White) {
				ink++
				if sameColour(one, other) {
					shared++
				}
			}
		}
	}
	return shared / max(ink, 1)
}

// sameColour allows each channel 8 of its 255 steps.
func sameColour(a, b color.Color) bool {
	r1, g1, b1, _ := a.RGBA()
	r2, g2, b2, _ := b.RGBA()
	return max(max(r1, r2)-min(r1, r2), max(g1, g2)-min(g1, g2), max(b1, b2)-min(b1, b2)) <= 8*0x101
}
