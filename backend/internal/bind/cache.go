package bind

import "sync"

// cacheBytes bounds the stored size of the files that a cache has worked on.
const cacheBytes = 8 << 20

// A cache remembers what was made from a file, for the many pages that share it.
type cache[T any] struct {
	mu     sync.Mutex
	values map[File]func() T
	bytes  int64
}

func (c *cache[T]) get(file *File, produce func() T) T {
	c.mu.Lock()
	value := c.values[*file]
	if value == nil {
		if c.bytes += file.Size; c.values == nil || c.bytes > cacheBytes && len(c.values) > 4 {
			c.values, c.bytes = map[File]func() T{}, file.Size
		}
		value = sync.OnceValue(produce)
		c.values[*file] = value
	}
	c.mu.Unlock()
	return value()
}
