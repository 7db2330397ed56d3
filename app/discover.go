package main

import (
	"bufio"
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"sitekeep/crawler"
	"sitekeep/crawler/weburl"
)

func discoverCommand(e *env) *cobra.Command {
	var options crawler.Options
	budgets := crawler.DefaultSitemapBudgets()
	maxBytes := "1GiB"
	var maxSeconds *float64
	command := &cobra.Command{
		Use:   "discover URL",
		Short: "List what a site's robots.txt and sitemaps name, fetching no page",
		Args:  exactly("URL"),
		RunE: func(cmd *cobra.Command, args []string) error {
			bytes, err := humanize.ParseBytes(maxBytes)
			if err != nil || bytes > math.MaxInt64 {
				return usageError("--max-bytes takes a size such as 50000 or 500MB, not %q", maxBytes)
			}
			if budgets.Bytes = int64(bytes); maxSeconds != nil {
				budgets.Time = time.Duration(*maxSeconds * float64(time.Second))
			}
			return e.discover(cmd.Context(), args[0], options, budgets)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&options.Sitemaps, "sitemap", nil, "another sitemap's `URL` (repeats)")
	flags.Var((*count)(&budgets.Documents), "max-documents", "most sitemaps to read")
	flags.Var((*count)(&budgets.Entries), "max-entries", "most page entries to read")
	flags.StringVar(&maxBytes, "max-bytes", maxBytes, "the largest `size` to read in all, sent or unpacked")
	flags.Var((*count)(&budgets.Nesting), "max-nesting", "most indexes above a sitemap")
	flags.Var(seconds{&maxSeconds}, "max-time", "the longest time to take (default 2m)")
	flags.Var(oneOf(&options.Scope, "site", "path"), "scope", "the whole host, or the address's folder (default)")
	flags.StringVar(&options.ScopePrefix, "scope-prefix", "", "only this `path` and what is below it")
	flags.BoolVar(&options.Subdomains, "subdomains", false, "the host's subdomains are in scope")
	flags.StringArrayVar(&options.Include, "include", nil, "admit only pages that match this `pattern` (repeats)")
	flags.StringArrayVar(&options.Exclude, "exclude", nil, "never this `path` or what is below it; * matches anything (repeats)")
	flags.BoolVar(&options.KeepParams, "keep-params", false, "never drop a query parameter")
	flags.BoolVar(&options.NoRobots, "no-robots", false, "ignore the rules in robots.txt")
	flags.StringVar(&options.UserAgent, "user-agent", "", "the User-Agent `header`")
	return command
}

// discover prints each entry as it is met, since a million would not fit in a modest memory.
func (e *env) discover(ctx context.Context, typed string, options crawler.Options, budgets crawler.SitemapBudgets) error {
	out := bufio.NewWriterSize(e.out, 64<<10)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	const opening = `{"entries":[`
	before := opening
	emit := func(entry crawler.SitemapEntry) error {
		if !e.json {
			printLine(out, "%-17s %s", entry.Outcome, strings.Join(strings.Fields(entry.Raw), " "))
			return nil
		}
		_, _ = out.WriteString(before) // a failed write fails the next too
		before = ","
		return encoder.Encode(entry)
	}
	var discovery *crawler.Discovery
	err := weburl.AtTyped(typed, func(address string) (err error) {
		discovery, err = crawler.New(crawler.Config{Version: version}).Discover(ctx, address, options, budgets, emit)
		return err
	})
	if err != nil {
		return err
	}
	if !e.json {
		defer e.tellDiscovery(discovery)
		return out.Flush()
	}
	rest, err := json.Marshal(discovery)
	if err != nil {
		return err
	}
	if before == opening {
		_, _ = out.WriteString(opening)
	}
	_, _ = out.WriteString("]," + string(rest[1:]) + "\n")
	return out.Flush()
}

func (e *env) tellDiscovery(discovery *crawler.Discovery) {
	for _, document := range discovery.Documents {
		line := document.URL + ": " + strings.ReplaceAll(document.Outcome, "_", " ") + "."
		if document.Detail != nil {
			line += " " + *document.Detail
		}
		e.tell("%s", line)
	}
	var counts []string
	for _, outcome := range slices.Sorted(maps.Keys(discovery.Counts)) {
		counts = append(counts, strconv.Itoa(discovery.Counts[outcome])+" "+strings.ReplaceAll(outcome, "_", " "))
	}
	if len(counts) == 0 {
		counts = []string{"none"}
	}
	e.tell("Entries: %s.", strings.Join(counts, ", "))
	if discovery.StoppedBecause != nil {
		e.tell("Incomplete: %s", *discovery.StoppedBecause)
	}
	e.tell("The site may have pages that no sitemap lists.")
}
