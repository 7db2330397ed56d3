//go:build unix

package export

import (
	"errors"
	"syscall"
)

func isTooLarge(err error) bool { return errors.Is(err, syscall.EFBIG) }
