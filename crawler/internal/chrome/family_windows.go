package chrome

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// watch waits for its input to close, which happens however this program ends, gives the browser's
// files a moment to be let go, and removes the folder. The path is expanded late, so it is never parsed.
const watch = `cmd /d /v:on /s /c "set /p done= || (waitfor /t 2 SitekeepPause & rmdir /s /q "!SITEKEEP_BROWSER_FOLDER!")"`

// A family is a job that Windows ends with this program, and the watcher that then removes the folder.
type family struct {
	job     windows.Handle
	watcher *exec.Cmd
	input   io.WriteCloser
}

func startFamily(browser *exec.Cmd, reads, writes *os.File, folder string) (family, error) {
	handles := []syscall.Handle{syscall.Handle(reads.Fd()), syscall.Handle(writes.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return family{}, err
		}
	}
	browser.Args = append(browser.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	browser.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles, CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := browser.Start(); err != nil {
		return family{}, err
	}
	job, err := confine(browser.Process.Pid)
	if err != nil {
		_ = browser.Process.Kill()
		_ = browser.Wait() // it was killed
		return family{}, err
	}
	f := family{job: job, watcher: exec.Command(filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe"))}
	f.watcher.Env = append(os.Environ(), "SITEKEEP_BROWSER_FOLDER="+folder)
	f.watcher.SysProcAttr = &syscall.SysProcAttr{CmdLine: watch, CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
	if f.input, err = f.watcher.StdinPipe(); err != nil || f.watcher.Start() != nil {
		f.watcher = nil // a policy may forbid cmd.exe; the next start sweeps the folder instead
	}
	return f, nil
}

func confine(pid int) (windows.Handle, error) {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return 0, err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, process)
	}
	if err != nil {
		_ = windows.CloseHandle(job)
	}
	return job, err
}

func (f family) kill() { _ = windows.TerminateJobObject(f.job, 1) }

func (f family) release() {
	_ = windows.CloseHandle(f.job)
	if f.watcher != nil {
		_, _ = io.WriteString(f.input, "done\r\n")
		_ = f.input.Close()
		_ = f.watcher.Wait()
	}
}
