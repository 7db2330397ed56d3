package blob

import (
	"os"

	"golang.org/x/sys/unix"
)

// flush syncs the whole file system for a large batch, where one call costs less than one for each file.
// A small batch doesn't wait for what other programs have written.
func flush(root string, paths []string) error {
	if len(paths) < 32 {
		return flushEach(root, paths)
	}
	folder, err := os.Open(root)
	if err != nil {
		return err
	}
	defer folder.Close()
	return os.NewSyscallError("syncfs", unix.Syncfs(int(folder.Fd())))
}
