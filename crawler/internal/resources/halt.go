package resources

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"sitekeep/crawler/reason"
)

// A Halt is an error that ends the run. Any other costs only the address that met it.
type Halt struct{ Err error }

func (h Halt) Error() string { return h.Err.Error() }

// HaltOn makes a Halt of an error that is not nil. A file that an antivirus has taken costs only itself.
func HaltOn(err error) error {
	if err == nil || reason.Quarantined.Is(err) {
		return err
	}
	return Halt{err}
}

// IsHalt reports whether an error ends the run.
func IsHalt(err error) bool {
	_, halt := errors.AsType[Halt](err)
	return halt
}

// Recover, when deferred, turns a panic into an error that fails one address.
func Recover(err *error) {
	if fault := recover(); fault != nil {
		slog.Error("a visit panicked", "fault", fault, "stack", string(debug.Stack()))
		*err = reason.VisitCrashed.With("cause", fmt.Sprint(fault))
	}
}
