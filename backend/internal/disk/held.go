package disk

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// Windows' numbers for what an antivirus or an indexer does to a new file.
const (
	accessDenied     = syscall.Errno(5)
	sharingViolation = syscall.Errno(32)
	lockViolation    = syscall.Errno(33)
	virusInfected    = syscall.Errno(225)
	virusDeleted     = syscall.Errno(226)
)

// Rename is os.Rename, with Patiently's patience.
func Rename(from, to string) error { return Patiently(func() error { return os.Rename(from, to) }) }

// Patiently tries again for some seconds while Windows says that another program holds the file.
func Patiently(work func() error) error { return patiently(runtime.GOOS, work) }

func patiently(system string, work func() error) error {
	for wait := 10 * time.Millisecond; ; wait *= 2 {
		err := work()
		if wait > 3*time.Second || !isAny(system, err, accessDenied, sharingViolation, lockViolation) {
			return err
		}
		time.Sleep(wait)
	}
}

// IsQuarantined reports that an antivirus has refused a file, or taken it away.
func IsQuarantined(err error) bool { return isAny(runtime.GOOS, err, virusInfected, virusDeleted) }

func isAny(system string, err error, codes ...syscall.Errno) bool {
	code, _ := errors.AsType[syscall.Errno](err)
	return system == "windows" && slices.Contains(codes, code)
}
