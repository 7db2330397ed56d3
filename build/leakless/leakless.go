// Package leakless stands in for github.com/ysmood/leakless in Sitekeep's programs.
// It has the names that rod's launcher refers to, and says that it is not supported.
package leakless

import "os/exec"

// Support is false, which keeps rod from using a Launcher.
func Support() bool { return false }

// LockPort locks nothing.
func LockPort(int) func() { return func() {} }

// A Launcher starts a command with no guard.
type Launcher struct{}

// New returns a Launcher.
func New() *Launcher { return &Launcher{} }

// Command is exec.Command.
func (*Launcher) Command(name string, arg ...string) *exec.Cmd { return exec.Command(name, arg...) }

// Pid returns a closed channel.
func (*Launcher) Pid() chan int {
	none := make(chan int)
	close(none)
	return none
}

// Err says why there is no guard.
func (*Launcher) Err() string { return "leakless is not part of this program" }
