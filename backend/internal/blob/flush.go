package blob

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"sitekeep/backend/internal/disk"
)

// flushEach syncs files and their folders side by side, so that the file system can share one journal commit.
func flushEach(root string, paths []string) error {
	var group errgroup.Group
	group.SetLimit(16)
	folders := map[string]bool{root: true}
	for _, path := range paths {
		folders[filepath.Dir(path)] = true
		group.Go(func() error {
			err := disk.Patiently(func() error { return fsync(path, os.O_RDWR) }) // Windows flushes only what is open for writing
			if disk.IsQuarantined(err) || err != nil && isGone(path) {
				return nil // the rest of the batch is sound, and a check of the library finds this one missing
			}
			return err
		})
	}
	if runtime.GOOS != "windows" { // NTFS journals names itself, and can't flush a folder
		for folder := range folders {
			group.Go(func() error { return fsync(folder, os.O_RDONLY) })
		}
	}
	return group.Wait()
}

func fsync(path string, mode int) error {
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
