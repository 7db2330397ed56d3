package blob

import (
	"errors"
	"runtime"
	"syscall"
)

// DiskIsFull reports whether a write failed for lack of room or of quota.
func DiskIsFull(err error) bool {
	const windowsHandleDiskFull, windowsDiskFull = 39, 112
	code, _ := errors.AsType[syscall.Errno](err)
	return code == syscall.ENOSPC || code == syscall.EDQUOT ||
		runtime.GOOS == "windows" && (code == windowsHandleDiskFull || code == windowsDiskFull)
}
