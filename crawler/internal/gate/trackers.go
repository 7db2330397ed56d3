package gate

import (
	_ "embed"
	"strings"
	"sync"

	"sitekeep/crawler/weburl"
)

//go:embed trackers.txt
var trackerList string

// trackers maps a domain to the paths under it that only advertise or count visitors.
var trackers = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(trackerList) {
		line, _, _ = strings.Cut(line, "#")
		for entry := range strings.FieldsSeq(line) {
			domain, path, _ := strings.Cut(entry, "/")
			all[domain] = append(all[domain], "/"+path)
		}
	}
	return all
})

// IsTracker reports an address of a well-known advert or analytics service.
func IsTracker(address string) bool {
	name, _, _ := strings.Cut(weburl.Host(address), ":")
	for name = strings.TrimSuffix(name, "."); name != ""; _, name, _ = strings.Cut(name, ".") {
		for _, prefix := range trackers()[name] {
			if strings.HasPrefix(weburl.Path(address), prefix) {
				return true
			}
		}
	}
	return false
}
