package export

import "golang.org/x/sys/unix"

func isFAT(folder string) bool {
	var disk unix.Statfs_t
	return unix.Statfs(folder, &disk) == nil && unix.ByteSliceToString(disk.Fstypename[:]) == "msdos"
}
