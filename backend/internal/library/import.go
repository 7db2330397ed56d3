package library

import (
	"context"
	"errors"
)

// Import adds the site in a Sitekeep folder or zip.
func (l *Library) Import(ctx context.Context, path string, progress func(done, total int)) (siteID string, err error) {
	return "", errors.ErrUnsupported
}
