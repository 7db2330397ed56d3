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
	folder     string
	maxBytes   int64
	maxEntries int

	mu         sync.Mutex
	young, old *generation
	closed     bool
}

type generation struct {
	file    *os.File // made at first use
	written int64
	large   []*bodyFile // bodies that have files of their own
	size    int64       // of all its bodies
	count   int
	entries map[string][]entry // newest first
}

type entry struct {
	outcome
	offset int64
	length int
}

func newSpool(folder string, maxBytes int64, maxEntries int) *spool {
	return &spool{folder: folder, maxBytes: maxBytes, maxEntries: maxEntries, young: newGeneration(), old: newGeneration()}
}

func newGeneration() *generation { return &generation{entries: map[string][]entry{}} }

// get finds an outcome. Its file, if it has one, is retained for the caller.
func (s *spool) get(key string, fits func(*outcome) bool) (outcome, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found, ok := s.young.read(key, fits); ok {
		found.file().retain()
		return found, true
	}
	found, ok := s.old.read(key, fits)
	found.file().retain()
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
	var size int64
	if o.reply != nil {
		kept := *o.reply
		size = kept.Size()
		body, kept.Body, kept.Header = kept.Body, nil, kept.Header.Clone()
		kept.Header.Del("Set-Cookie") // replayed, it would undo newer ones
		o.reply = &kept
	}
	if s.closed || size > s.maxBytes/4 {
		return
	}
	if s.young.size+size > s.maxBytes || s.young.count >= s.maxEntries {
		s.old.drop()
		s.old, s.young = s.young, newGeneration()
	}
	// A full disk costs only a second fetch.
	if offset, err := s.young.write(s.folder, body); err == nil {
		variants := slices.Insert(s.young.entries[key], 0, entry{o, offset, len(body)})
		s.young.entries[key] = variants[:min(len(variants), mostVariants)]
		s.young.count++
		s.young.size += size
		if file := o.file(); file != nil {
			file.retain()
			s.young.large = append(s.young.large, file)
		}
	}
}

func (s *spool) remove(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.young.entries, key)
	delete(s.old.entries, key)
}

func (s *spool) forget(unwanted func(*outcome) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, g := range []*generation{s.young, s.old} {
		for key, variants := range g.entries {
			g.entries[key] = slices.DeleteFunc(variants, func(e entry) bool { return unwanted(&e.outcome) })
		}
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

func (g *generation) write(folder string, body []byte) (offset int64, err error) {
	if len(body) == 0 {
		return 0, nil
	}
	if g.file == nil {
		if g.file, err = createScratch(folder); err != nil {
			return 0, err
		}
	}
	if _, err := g.file.WriteAt(body, g.written); err != nil {
		return 0, err
	}
	g.written += int64(len(body))
	return g.written - int64(len(body)), nil
}

func (g *generation) drop() {
	if g.file != nil {
		_ = g.file.Close()
	}
	for _, file := range g.large {
		file.release()
	}
	g.file, g.large = nil, nil
	clear(g.entries)
}
