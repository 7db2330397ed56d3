package gate

import (
	"os"
	"slices"
	"sync"
)

const (
	spoolBytes   = 256 << 20 // in each of two generations
	spoolEntries = 8192
	mostVariants = 4
)

// A spool keeps outcomes, with their bodies in temporary files. When the young generation is full
// the old one is dropped, and whatever is asked for again moves to the young one.
type spool struct {
	maxBytes   int64
	maxEntries int

	mu         sync.Mutex
	young, old *generation
	closed     bool
}

type generation struct {
	file    *os.File // made at first use
	size    int64
	count   int
	entries map[string][]entry // newest first
}

type entry struct {
	outcome
	offset int64
	length int
}

func newSpool(maxBytes int64, maxEntries int) *spool {
	return &spool{maxBytes: maxBytes, maxEntries: maxEntries, young: newGeneration(), old: newGeneration()}
}

func newGeneration() *generation { return &generation{entries: map[string][]entry{}} }

func (s *spool) get(key string, fits func(*outcome) bool) (outcome, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found, ok := s.young.read(key, fits); ok {
		return found, true
	}
	found, ok := s.old.read(key, fits)
	if ok {
		s.add(key, found)
	}
	return found, ok
}

func (s *spool) put(key string, o outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(key, o)
}

func (s *spool) add(key string, o outcome) {
	var body []byte
	if o.reply != nil {
		kept := *o.reply
		body, kept.Body, kept.Header = kept.Body, nil, kept.Header.Clone()
		kept.Header.Del("Set-Cookie") // replayed, it would undo newer ones
		o.reply = &kept
	}
	if s.closed || int64(len(body)) > s.maxBytes/4 {
		return
	}
	if s.young.size+int64(len(body)) > s.maxBytes || s.young.count >= s.maxEntries {
		s.old.drop()
		s.old, s.young = s.young, newGeneration()
	}
	// A full disk costs only a second fetch.
	if offset, err := s.young.write(body); err == nil {
		variants := slices.Insert(s.young.entries[key], 0, entry{o, offset, len(body)})
		s.young.entries[key] = variants[:min(len(variants), mostVariants)]
		s.young.count++
	}
}

func (s *spool) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.young.drop()
	s.old.drop()
	s.closed = true
}

func (g *generation) read(key string, fits func(*outcome) bool) (outcome, bool) {
	for _, e := range g.entries[key] {
		if !fits(&e.outcome) {
			continue
		}
		if e.length > 0 {
			reply := *e.reply
			reply.Body, e.reply = make([]byte, e.length), &reply
			if _, err := g.file.ReadAt(reply.Body, e.offset); err != nil {
				break
			}
		}
		return e.outcome, true
	}
	return outcome{}, false
}

func (g *generation) write(body []byte) (offset int64, err error) {
	if len(body) == 0 {
		return 0, nil
	}
	if g.file == nil {
		if g.file, err = os.CreateTemp("", "sitekeep-cache-"); err != nil {
			return 0, err
		}
		// Unlinked at once, it goes with the process however that ends. Windows refuses, and drop removes it.
		_ = os.Remove(g.file.Name())
	}
	if _, err := g.file.WriteAt(body, g.size); err != nil {
		return 0, err
	}
	g.size += int64(len(body))
	return g.size - int64(len(body)), nil
}

func (g *generation) drop() {
	if g.file != nil {
		_ = g.file.Close()
		_ = os.Remove(g.file.Name())
	}
	g.file = nil
	clear(g.entries)
}
