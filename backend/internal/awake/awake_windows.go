package awake

import (
	"runtime"

	"golang.org/x/sys/windows"
)

// hold keeps a thread to itself, since the request belongs to the thread that made it.
func hold() (release func()) {
	const continuous, systemRequired = 0x80000000, 0x1
	setState := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")
	done := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		_, _, _ = setState.Call(continuous | systemRequired)
		<-done
		_, _, _ = setState.Call(continuous)
	}()
	return func() { close(done) }
}
