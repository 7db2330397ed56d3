package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"sitekeep/crawler"
	"sitekeep/crawler/weburl"
)

func robotsCommand(e *env) *cobra.Command {
	var file, agent string
	command := &cobra.Command{
		Use:   "robots URL",
		Short: "Say whether robots.txt allows an address, and by which rule",
		Args:  exactly("URL"),
		RunE: func(cmd *cobra.Command, args []string) error {
			verdict, err := judge(cmd.Context(), args[0], file, strings.TrimSpace(agent))
			if err != nil {
				return err
			}
			return e.print(verdict, func() { e.sayVerdict(verdict) })
		},
	}
	command.Flags().StringVar(&file, "file", "", "read this `file` in place of the site's robots.txt")
	command.Flags().StringVar(&agent, "agent", "sitekeep", "the `name` of the program that asks")
	return command
}

func judge(ctx context.Context, typed, path, agent string) (verdict crawler.RobotsVerdict, err error) {
	err = weburl.AtTyped(typed, func(address string) error {
		if path == "" {
			verdict, err = crawler.New(crawler.Config{Version: version}).Robots(ctx, address, agent)
			return err
		}
		rules, err := readBeginning(path, crawler.RobotsLimit+1)
		if err != nil {
			return fmt.Errorf("the rules can't be read: %w", err)
		}
		verdict = crawler.JudgeByRobots(rules, address, agent)
		return nil
	})
	return verdict, err
}

func readBeginning(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

func (e *env) sayVerdict(verdict crawler.RobotsVerdict) {
	switch {
	case verdict.Rule == nil:
		e.say("Allowed: no rule applies.")
	case verdict.Allowed:
		e.say("Allowed by the rule %s", *verdict.Rule)
	default:
		e.say("Not allowed, by the rule %s", *verdict.Rule)
	}
	if verdict.CrawlDelaySeconds != nil {
		e.say("Crawl-delay: %g s", *verdict.CrawlDelaySeconds)
	}
}
