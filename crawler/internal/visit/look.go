package visit

import (
	"context"
	"net/http"
	"strconv"

	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
)

// A Glance is a site's first page, as far as it can be seen without a browser or a store.
type Glance struct {
	*resources.Document // stripped; nil if the address leads to a file
	Header              http.Header
	Size                int64
	Pictures            int
	Links               []scope.Link
	Platform            *platform.Page
}

// Look follows an address to its page, and moves the scope along as a save would.
func Look(ctx context.Context, config Config, address string) (Glance, error) {
	config.Files.None = true
	stages := []stage{fetcher{config: &config, once: true}.fetch, reader{&config}.read, strip, refuseForGuest}
	t := task.Task{Address: record.Address{URL: address, Intent: record.IntentNew}, Target: address, First: address, IsStart: true}
	for ; t.Redirects <= task.MostRedirects; t.Redirects++ {
		d := &draft{task: t}
		err := d.run(ctx, stages)
		switch forward := d.result.Forward; {
		case err == refusal{task.RuleNotAPage}: //nolint:errorlint // the gate hands it back as it is
			return Glance{}, nil
		case err != nil:
			return Glance{}, err
		case forward == nil:
			return Glance{d.page.Document, d.reply.Header, int64(len(d.reply.Body)), d.refs.Pictures(), d.result.Links, d.page.platform}, nil
		case forward.Refusal != nil:
			return Glance{}, forward.Refusal
		default:
			config.Scope.StartMoved(forward.To)
			t.URL, t.Target = forward.To, forward.To
		}
	}
	return Glance{}, reason.TooManyRedirects.With("limit", strconv.Itoa(task.MostRedirects))
}
