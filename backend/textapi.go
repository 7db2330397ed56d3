package backend

import (
	"context"

	"sitekeep/backend/internal/textapi"
	"sitekeep/crawler"
)

// The text API's listener, its keys and the owner's limits.
type (
	TextAPI       = textapi.Server
	TextAPIAccess = textapi.Access
	TextAPIKey    = textapi.Key
	TextAPILimits = textapi.Limits
)

// TextAPIAccess opens the keys and limits, whoever owns the library.
func (c Config) TextAPIAccess() *TextAPIAccess { return textapi.OpenAccess(c.Dir()) }

// ServeTextAPI starts the text API alone, on loopback or at listen. It does not open the library.
// allowHosts are host:port pairs that may be crawled although they are private.
func ServeTextAPI(ctx context.Context, config Config, listen string, allowHosts []string) (*TextAPI, error) {
	return textapi.Start(ctx, textapi.Config{
		Access: config.TextAPIAccess(), Crawler: crawler.New(crawler.Config{Version: config.Version}),
		Listen: listen, AllowHosts: allowHosts,
	})
}
