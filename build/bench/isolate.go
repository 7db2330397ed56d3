//go:build linux

package main

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

const isolatedVariable = "SITEKEEP_BENCH_ISOLATED"

var errAlreadyTold = errors.New("the isolated run failed")

// runIsolated starts this program again in a network namespace that has only loopback, where the system allows one.
func (b *bench) runIsolated(ctx context.Context, chosen []benchmark) error {
	if os.Getenv(isolatedVariable) != "" {
		if err := raiseLoopback(); err != nil {
			progress("No network namespace: %v", err)
			os.Exit(exitNotIsolated)
		}
		b.isolated = true
		return b.run(ctx, chosen)
	}
	again := exec.CommandContext(ctx, "/proc/self/exe", os.Args[1:]...)
	again.Env = append(os.Environ(), isolatedVariable+"=1")
	again.Stdout, again.Stderr, again.SysProcAttr = os.Stdout, os.Stderr, newNetwork()
	again.Cancel = func() error { return again.Process.Signal(syscall.SIGTERM) }
	if err := again.Start(); err != nil {
		progress("No network namespace: %v", err)
		return b.run(ctx, chosen)
	}
	if again.Wait() == nil {
		return nil
	}
	if again.ProcessState.ExitCode() == exitNotIsolated {
		return b.run(ctx, chosen)
	}
	return errAlreadyTold
}

// exitNotIsolated is for systems such as Ubuntu, which grant a namespace but no rights in it.
const exitNotIsolated = 3

// newNetwork keeps the user's own id, so that Chromium runs with its sandbox as it does for them.
func newNetwork() *syscall.SysProcAttr {
	if os.Geteuid() == 0 {
		return &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	}
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}},
		AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
	}
}

// raiseLoopback also makes sure that no other interface is up.
func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			return errors.New(each.Name + " is up")
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// command prepares a program whose home is folder and that has no proxy, so that no setting of this user's reaches it.
func command(ctx context.Context, folder string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = folder
	cmd.Env = []string{"HOME=" + folder, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	for _, name := range []string{"GOGC", "GOMEMLIMIT", "GODEBUG", "GOMAXPROCS"} {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd
}
