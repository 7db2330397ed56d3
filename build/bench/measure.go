//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	mebibyte  = 1 << 20
	clockTick = 10 * time.Millisecond // the unit of times in /proc
)

// A cost is what a command and all the processes that it started used.
type cost struct {
	began     time.Time
	wall, cpu time.Duration
	memory    []reading
}

// A reading is the processes' summed proportional set size, which counts a shared page once.
type reading struct {
	at    time.Time
	bytes int64
}

func (c cost) peak() int64 { return c.peakBetween(c.began, c.began.Add(c.wall)) }

// peakBetween counts the last reading before from as well, since it held until the next.
func (c cost) peakBetween(from, to time.Time) (peak int64) {
	for _, r := range c.memory {
		if r.at.Before(from) {
			peak = r.bytes
		} else if !r.at.After(to) {
			peak = max(peak, r.bytes)
		}
	}
	return peak
}

// adoptOrphans keeps every process that is started below this one, even after its parent has ended.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// measure runs cmd, which must be this process's only child but for servers, which are left out of the account.
func measure(cmd *exec.Cmd, servers ...int) (cost, error) {
	reapOrphans(servers)
	cpuBefore := reapedCPU()
	c := cost{began: time.Now()}
	if err := cmd.Start(); err != nil {
		return c, err
	}
	ended := make(chan error)
	var wall time.Duration
	go func() {
		err := cmd.Wait()
		wall = time.Since(c.began)
		ended <- err
	}()
	lastSeen := map[int]time.Duration{}
	for pause := 10 * time.Millisecond; ; {
		select {
		case err := <-ended:
			reapOrphans(servers)
			// Both are floors: sampling misses a process's last moments, and the kernel's account misses sandboxed children.
			for _, used := range lastSeen {
				c.cpu += used
			}
			c.wall, c.cpu = wall, max(c.cpu, reapedCPU()-cpuBefore)
			return c, err
		case <-time.After(pause):
		}
		now := reading{at: time.Now()}
		for _, p := range family(servers) {
			lastSeen[p.id] = p.cpu
			now.bytes += proportionalSize(p.id)
		}
		c.memory = append(c.memory, now)
		pause = min(max(50*time.Millisecond, 40*time.Since(now.at)), time.Second) // sampling must cost little itself
	}
}

// reapOrphans ends what an ended command has left behind, and takes its CPU time into this process's account.
func reapOrphans(servers []int) {
	for patience := time.Now().Add(3 * time.Second); ; {
		id, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if err == syscall.ECHILD {
			return
		}
		if id > 0 {
			continue
		}
		left := family(servers)
		if len(left) == 0 {
			return
		}
		if time.Now().After(patience) {
			for _, p := range left {
				_ = syscall.Kill(p.id, syscall.SIGKILL) // it may have ended since
			}
		}
		time.Sleep(clockTick)
	}
}

func reapedCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // fails only on a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

type process struct {
	id  int
	cpu time.Duration
}

// family lists the processes below this one, but for servers and theirs.
func family(servers []int) []process {
	children := map[int][]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil || slices.Contains(servers, id) {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have ended since
		var parent int
		var user, system time.Duration
		// The name, in brackets, may hold anything.
		if after := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(after) > 12 {
			_, _ = fmt.Sscan(after[1]+" "+after[11]+" "+after[12], &parent, &user, &system)
			children[parent] = append(children[parent], process{id, (user + system) * clockTick})
		}
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].id]...)
	}
	return found
}

func proportionalSize(id int) int64 {
	return 1024 * numberAfter(fmt.Sprintf("/proc/%d/smaps_rollup", id), "Pss:")
}

// numberAfter is the number that follows label in a file of /proc, or 0.
func numberAfter(path, label string) (number int64) {
	_, _ = fmt.Sscan(textAfter(path, label), &number)
	return number
}

func textAfter(path, label string) string {
	content, _ := os.ReadFile(path) // a process may end at any moment
	for line := range strings.Lines(string(content)) {
		if rest, found := strings.CutPrefix(line, label); found {
			return strings.Trim(rest, " \t\n:")
		}
	}
	return ""
}
