package library

import (
	"context"

	"sitekeep/crawler"
	"sitekeep/crawler/weburl"
)

// Preview looks at a typed address before it is saved, telling more as it learns more.
func (l *Library) Preview(ctx context.Context, typed string, tell func(crawler.Preview)) error {
	return weburl.AtTyped(typed, func(address string) error { return l.Crawler.Preview(ctx, address, tell) })
}
