//go:build unix

package chrome

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// watch waits for its input to close, which happens however this program ends. Unless it was told
// that all is done, it then ends the browser's process group and removes the folder.
const watch = `read done || { kill -s KILL -- "-$1"; rm -rf -- "$2"; sleep 1; rm -rf -- "$2"; }`

// longestSocketFolder leaves room, in the 104 bytes of a socket's path, for the names that Chromium adds.
const longestSocketFolder = 55

// A family is the browser's process group, and the watcher that outlives a hard kill to clean up after it.
type family struct {
	group   int
	watcher *exec.Cmd
	input   io.WriteCloser
}

func startFamily(browser *exec.Cmd, reads, writes *os.File, folder string) (family, error) {
	browser.ExtraFiles = []*os.File{reads, writes}
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	temp := folder
	if len(temp) > longestSocketFolder {
		temp = "/tmp"
	}
	browser.Env = append(browser.Env, "TMPDIR="+temp)
	if err := browser.Start(); err != nil {
		return family{}, err
	}
	f := family{group: browser.Process.Pid}
	f.watcher = exec.Command("/bin/sh", "-c", watch, "sitekeep-watcher", strconv.Itoa(f.group), folder)
	f.watcher.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	var err error
	if f.input, err = f.watcher.StdinPipe(); err == nil {
		err = f.watcher.Start()
	}
	if err != nil {
		f.kill()
		_ = browser.Wait() // it was killed
	}
	return f, err
}

func (f family) kill() { _ = syscall.Kill(-f.group, syscall.SIGKILL) }

func (f family) release() {
	_, _ = io.WriteString(f.input, "done\n")
	_ = f.input.Close()
	_ = f.watcher.Wait()
}
