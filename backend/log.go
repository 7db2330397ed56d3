package backend

import (
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"sitekeep/backend/internal/home"
)

const largestLog = 1 << 20

// Logger writes to the library's log file, which is opened only when there is something to say.
func (c Config) Logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(logFile(sync.OnceValues(func() (*os.File, error) {
		path := filepath.Join(c.Dir(), home.Log)
		if info, err := os.Stat(path); err == nil && info.Size() > largestLog {
			_ = os.Rename(path, path+".old") // otherwise it grows until the next start
		}
		return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	})), nil))
}

type logFile func() (*os.File, error)

func (open logFile) Write(line []byte) (int, error) {
	file, err := open()
	if err != nil {
		return 0, err
	}
	return file.Write(line)
}
