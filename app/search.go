package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func searchCommand(e *env) *cobra.Command {
	var site, order string
	limit := count(10)
	command := &cobra.Command{
		Use:   "search QUERY",
		Short: "Search the saved sites' text",
		Long: "Search the saved sites' text. A query is words, \"exact phrases\", -unwanted words and site:host,\n" +
			"and may be narrowed by author:NAME, tag:NAME, after:DATE and before:DATE.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("QUERY is missing")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if limit == 0 {
				return usageError("--limit takes a number above 0")
			}
			sort, known := map[string]string{"best": "", "newest": "newest", "date": "newest", "oldest": "oldest"}[strings.ToLower(order)]
			if !known {
				return usageError("--sort takes best, newest or oldest")
			}
			return e.withLibrary(func(client *backend.Client) error {
				behind := e.catchUp(cmd.Context(), client)
				results, err := client.SearchSorted(cmd.Context(), site, queryOf(args), sort, int(limit))
				if err != nil {
					return err
				}
				if behind != nil {
					e.tell("Some pages are not in the index yet. %s", behind)
				}
				return e.print(results, func() { e.sayHits(results) })
			})
		},
	}
	command.Flags().StringVar(&site, "site", "", "search only this `SITE`")
	command.Flags().StringVar(&order, "sort", "best", "`ORDER` of the results: best, newest or oldest")
	command.Flags().Var(&limit, "limit", "most results to print")
	return command
}

// queryOf puts back the quotes that a shell takes from author:"Ann Lee", when that is one of several arguments.
func queryOf(args []string) string {
	for i, arg := range args {
		operator, name, _ := strings.Cut(arg, ":")
		if kind := strings.TrimPrefix(operator, "-"); len(args) > 1 && (kind == "author" || kind == "tag") && !strings.ContainsAny(name, `":`) {
			args[i] = operator + `:"` + name + `"`
		}
	}
	return strings.Join(args, " ")
}

func (e *env) catchUp(ctx context.Context, client *backend.Client) error {
	meter := e.newMeter()
	defer meter.clear()
	return client.CatchUp(ctx, meter.counting("Indexing"))
}

func (e *env) sayHits(results backend.SearchResults) {
	if results.Corrected != "" {
		e.say("Did you mean %q? These are the results for that.\n", results.Corrected)
	}
	for _, hit := range results.Hits {
		heading := hit.Title
		if hit.Section != "" && hit.Section != hit.Title {
			heading += " › " + hit.Section
		}
		if byline := strings.Trim(hit.Author+", "+hit.Published, ", "); byline != "" {
			heading += " (" + byline + ")"
		}
		e.say("%s\n  %s\n  %s\n", heading, hit.URL, hit.Snippet)
	}
	e.tell("%s found.", plural(results.Total, "page"))
}
