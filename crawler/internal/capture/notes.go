package capture

import (
	"maps"
	"sync"
)

const mostNotesSize = 512 << 10

// notes are what the agent has found out about a site's templates. Each page is given those of the pages before it.
type notes struct {
	mu     sync.Mutex
	values map[string]string
	size   int
}

func (n *notes) all() map[string]string {
	n.mu.Lock()
	defer n.mu.Unlock()
	all := map[string]string{}
	maps.Copy(all, n.values)
	return all
}

func (n *notes) add(added map[string]string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for key, value := range added {
		if _, known := n.values[key]; known || len(key)+len(value) > mostNotesSize/2 {
			continue
		}
		if n.size += len(key) + len(value); n.values == nil || n.size > mostNotesSize {
			n.values, n.size = map[string]string{}, len(key)+len(value)
		}
		n.values[key] = value
	}
}
