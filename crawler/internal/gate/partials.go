package gate

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// partialLife is how long an unfinished download is kept for a run that may carry it on.
const partialLife = 30 * 24 * time.Hour

// Partials is a folder of unfinished downloads. It serves all the jobs of one process.
type Partials struct {
	folder  string
	claimed sync.Map // paths in use
	sweep   sync.Once
}

// NewPartials keeps them in a folder, which is made when needed. For "" it returns nil, which keeps none.
func NewPartials(folder string) *Partials {
	if folder == "" {
		return nil
	}
	return &Partials{folder: folder}
}

// Claim gives the path for an address's download, or "" if there is none to be had.
func (p *Partials) Claim(address string) (path string, release func()) {
	if p == nil {
		return "", func() {}
	}
	p.sweep.Do(p.removeOld)
	path = filepath.Join(p.folder, fmt.Sprintf("%x", sha256.Sum256([]byte(address))))
	if _, taken := p.claimed.LoadOrStore(path, true); taken {
		return "", func() {}
	}
	return path, func() { p.claimed.Delete(path) }
}

func (p *Partials) removeOld() {
	entries, _ := os.ReadDir(p.folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > partialLife {
			_ = os.Remove(filepath.Join(p.folder, entry.Name())) // the next start tries again
		}
	}
}
