package library

import (
	"context"
	"strings"

	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler"
	"sitekeep/crawler/weburl"
)

// Preview looks at a typed address before it is saved, telling more as it learns more.
func (l *Library) Preview(ctx context.Context, typed string, tell func(crawler.Preview)) error {
	address, err := weburl.Typed(typed)
	if err != nil {
		return err
	}
	err = l.Crawler.Preview(ctx, address, tell)
	if rest, secure := strings.CutPrefix(address, "https:"); secure && !weburl.HasScheme(typed) && jobs.LacksHTTPS(err) {
		return l.Crawler.Preview(ctx, "http:"+rest, tell)
	}
	return err
}
