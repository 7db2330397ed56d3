package chrome

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"sitekeep/crawler/reason"
)

const folderPrefix = "sitekeep-browser-"

// A process is the browser's family of processes and the folder that they write in.
type process struct {
	command *exec.Cmd
	pipe    *pipe
	folder  string
	lock    *flock.Flock
	output  lastWords
	family  family
}

func start(options Options) (*process, error) {
	home, _ := os.UserHomeDir()
	parent, confined := profileParent(options.Path, home)
	if confined {
		_ = os.MkdirAll(parent, 0o700) // a browser that has never run has no folder yet; failure shows below
	}
	sweep(parent)
	folder, err := os.MkdirTemp(parent, folderPrefix)
	if err != nil {
		return nil, err
	}
	p := &process{folder: folder, lock: flock.New(filepath.Join(folder, "owner"))}
	if err := p.run(options); err != nil {
		p.removeFolder()
		return nil, err
	}
	return p, nil
}

func (p *process) run(options Options) error {
	if err := p.lock.Lock(); err != nil {
		return err
	}
	pipe, reads, writes, err := newPipe()
	if err != nil {
		return err
	}
	defer closeAll(reads, writes)
	p.pipe = pipe
	p.command = exec.Command(options.Path, flags(options, filepath.Join(p.folder, "profile"))...)
	p.command.Env = append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+filepath.Join(p.folder, "crashes"))
	p.command.Stderr = &p.output
	p.command.WaitDelay = time.Second
	if p.family, err = startFamily(p.command, reads, writes, p.folder); err != nil {
		pipe.close()
	}
	return err
}

func (p *process) stop() {
	p.family.kill()
	_ = p.command.Wait() // it was killed
	p.pipe.close()
	p.removeFolder()
	p.family.release()
}

// removeFolder tries for a while, since a dying process may still write there or hold a file open.
func (p *process) removeFolder() {
	_ = p.lock.Close()
	for range 40 {
		if os.RemoveAll(p.folder) == nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// sweep removes the folders that a power cut left behind: those that no program has locked.
func sweep(temp string) {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), folderPrefix) {
			continue
		}
		if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < time.Minute {
			continue // its owner may be about to lock it
		}
		folder := filepath.Join(temp, entry.Name())
		lock := flock.New(filepath.Join(folder, "owner"))
		free, _ := lock.TryLock()
		_ = lock.Close()
		if free {
			_ = os.RemoveAll(folder) // the next start tries again
		}
	}
}

// explain prefers what the browser said to the bare fact that it ended.
func (p *process) explain(err error, path string) error {
	said := p.output.String()
	if strings.Contains(said, "No usable sandbox") || strings.Contains(said, "SUID sandbox") {
		return reason.BrowserNoSandbox.Wrap(errors.New(said), "path", path)
	}
	if said != "" {
		err = errors.New(strings.ToValidUTF8(said[max(0, len(said)-600):], ""))
	}
	return reason.BrowserNotStarted.Wrap(err, "path", path)
}

// lastWords keeps the end of what is written to it.
type lastWords struct {
	mu   sync.Mutex
	text []byte
}

func (w *lastWords) Write(more []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text = append(w.text, more...)
	w.text = w.text[max(0, len(w.text)-2000):]
	return len(more), nil
}

func (w *lastWords) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return strings.Join(strings.Fields(strings.ToValidUTF8(string(w.text), "")), " ")
}
