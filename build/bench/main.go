//go:build linux

// Command bench measures Sitekeep beside other programs that copy sites, and prints Markdown tables.
// It is run by `go run ./build bench`, and reads /proc, so it is for Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A bench is one run of the benchmarks.
type bench struct {
	program      string
	peers        []string
	renderModes  []string
	latency      time.Duration
	reading      time.Duration
	pages, sites int
	articles     int
	compared     int
	keep         bool

	isolated bool  // the network has only loopback
	servers  []int // the processes that serve the site in hand
	scratch  string
	out      io.Writer
	targets  table
}

type benchmark struct {
	name, about string
	run         func(*bench, context.Context) error
}

func benchmarks() []benchmark {
	return []benchmark{
		{"postgres", "PostgreSQL's manual, which has no scripts", (*bench).postgres},
		{"python", "Python's manual, which has scripts on every page", (*bench).python},
		{"wordpress", "a blog, with and without skipping the browser", (*bench).wordpress},
		{"mediawiki", "a wiki, likewise", (*bench).mediawiki},
		{"mkdocs", "a manual made with mkdocs-material, likewise", (*bench).mkdocs},
		{"scale", "generated pages, then ten times as many", (*bench).scale},
		{"rendered", "generated pages that only a browser can read", (*bench).rendered},
		{"exports", "ten times the generated pages, as folder, zip and ZIM", (*bench).exports},
		{"vast", "a page of 200,000 links, and a table of 100,000 rows as Markdown", (*bench).vast},
		{"start", "a command, the first page after Save, and a large library", (*bench).start},
		{"sharing", "fifty guests on the generated pages, while another site is saved", (*bench).sharing},
	}
}

func main() {
	b, chosen, err := parseArguments(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = b.runIsolated(ctx, chosen)
	stop()
	if err != nil {
		if !errors.Is(err, errAlreadyTold) {
			fmt.Fprintln(os.Stderr, "bench:", err)
		}
		os.Exit(1)
	}
}

func parseArguments(args []string) (*bench, []benchmark, error) {
	b := &bench{out: os.Stdout}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.StringVar(&b.program, "program", "sitekeep", "measure this `program` in place of a fresh build")
	peers := flags.String("peers", strings.Join(peerNames(), ","), "the other programs to run, or none")
	render := flags.String("render", "auto,always", "how Sitekeep saves the sites that have scripts")
	flags.DurationVar(&b.latency, "latency", 30*time.Millisecond, "the wait before each reply")
	flags.DurationVar(&b.reading, "reading", time.Minute, "how long the guests of a shared site read")
	flags.IntVar(&b.pages, "pages", 5000, "the size of the generated sites")
	flags.IntVar(&b.articles, "articles", 500, "the size of the blog, the wiki and the mkdocs manual")
	flags.IntVar(&b.sites, "sites", 100, "the size of the large library")
	flags.IntVar(&b.compared, "compare", 20, "how many pages to compare with the live ones, pixel by pixel")
	flags.BoolVar(&b.keep, "keep", false, "keep the copies, libraries and screenshots")
	flags.Usage = func() {
		fmt.Fprintln(flags.Output(), "Usage: go run ./build bench [NAME]... [FLAG]...")
		for _, each := range benchmarks() {
			fmt.Fprintf(flags.Output(), "  %-9s %s\n", each.name, each.about)
		}
		flags.PrintDefaults()
	}
	var chosen []benchmark
	for {
		if err := flags.Parse(args); err != nil {
			return nil, nil, err
		}
		if flags.NArg() == 0 {
			break
		}
		at := slices.IndexFunc(benchmarks(), func(each benchmark) bool { return each.name == flags.Arg(0) })
		if at < 0 {
			flags.Usage()
			return nil, nil, fmt.Errorf("no benchmark is called %q", flags.Arg(0))
		}
		chosen, args = append(chosen, benchmarks()[at]), flags.Args()[1:]
	}
	if chosen == nil {
		chosen = benchmarks()
	}
	b.peers, b.renderModes = strings.Split(*peers, ","), strings.Split(*render, ",")
	if b.pages < laps || b.sites < 1 || b.articles < 1 || b.compared < 0 {
		return nil, nil, fmt.Errorf("--pages must be at least %d, --sites and --articles at least 1 and --compare at least 0", laps)
	}
	return b, chosen, errors.Join(
		allAmong("--peers", b.peers, append(peerNames(), "none")), allAmong("--render", b.renderModes, []string{"auto", "always"}))
}

func allAmong(name string, given, allowed []string) error {
	for _, word := range given {
		if !slices.Contains(allowed, word) {
			return fmt.Errorf("%s takes %s, not %q", name, strings.Join(allowed, ", "), word)
		}
	}
	return nil
}

// run goes on after a benchmark fails, since the others are still worth having.
func (b *bench) run(ctx context.Context, chosen []benchmark) (err error) {
	if b.program, err = exec.LookPath(b.program); err != nil {
		return err
	}
	if b.program, err = filepath.Abs(b.program); err != nil {
		return err
	}
	if err := adoptOrphans(); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "sitekeep-bench-"); err != nil {
		return err
	}
	b.describeMachine()
	b.targets = table{{"Work", "Target", "Measured", "Met"}}
	for _, each := range chosen {
		if failure := each.run(b, ctx); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", each.name, failure))
		}
		if ctx.Err() != nil {
			break
		}
	}
	if len(b.targets) > 1 {
		b.print("Targets", b.targets)
	}
	if b.keep {
		progress("Kept %s", b.scratch)
	}
	return errors.Join(err, b.discard(b.scratch))
}

func (b *bench) discard(folder string) error {
	if b.keep {
		return nil
	}
	return os.RemoveAll(folder)
}

func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
