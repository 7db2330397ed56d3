//go:build unix

package awake

import (
	"os/exec"
	"runtime"
)

// hold runs the system's own tool around a cat that reads from us, so the hold ends with this program however that ends.
func hold() (release func()) {
	command := exec.Command("systemd-inhibit", "--what=idle:sleep", "--who=Sitekeep", "--why=Saving a website", "cat")
	if runtime.GOOS == "darwin" {
		command = exec.Command("/usr/bin/caffeinate", "-i", "/bin/cat")
	}
	input, err := command.StdinPipe()
	if err != nil || command.Start() != nil {
		return func() {}
	}
	return func() {
		_ = input.Close()
		go func() { _ = command.Wait() }() // a system that refuses the hold is no fault of the job's
	}
}
