//go:build unix

package disk

import "syscall"

// Free is the room left on the disk that holds folder.
func Free(folder string) (free uint64, known bool) {
	var disk syscall.Statfs_t
	// Some network and user-space file systems report no size at all.
	if err := syscall.Statfs(folder, &disk); err != nil || disk.Blocks == 0 {
		return 0, false
	}
	return disk.Bavail * uint64(disk.Bsize), true
}
