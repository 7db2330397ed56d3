package disk

import (
	"os"
	"syscall"
	"testing"
	"testing/synctest"
)

func TestAFileThatIsHeldIsWaitedForButNotForEver(t *testing.T) {
	for _, c := range []struct {
		system         string
		code           syscall.Errno
		heldFor, tries int
	}{{"windows", sharingViolation, 3, 4}, {"windows", accessDenied, 99, 10}, {"windows", virusInfected, 3, 1}, {"linux", sharingViolation, 3, 1}} {
		synctest.Test(t, func(t *testing.T) {
			tries := 0
			err := patiently(c.system, func() error {
				if tries++; tries <= c.heldFor {
					return &os.LinkError{Op: "rename", Err: c.code}
				}
				return nil
			})
			if tries != c.tries || (err == nil) != (tries > c.heldFor) {
				t.Errorf("%+v: %v after %d tries", c, err, tries)
			}
		})
	}
}
