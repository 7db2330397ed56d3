package gate

import (
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/weburl"
)

// IsTracker reports an address of a well-known advert or analytics service.
func IsTracker(address string) bool {
	return recipe.IsTracker(weburl.Host(address), weburl.Path(address))
}
