package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func threadID() int { return syscall.Gettid() }

// read looks at some children with their descendants, at another process, and at a thread
// of this one. Either of those may be 0. Whatever has ended meanwhile is left out.
func read(children []int, other, thread int) reading {
	r := reading{used: make(map[int]time.Duration), busy: machineBusy()}
	for _, child := range children {
		for _, pid := range append(descendantIDs(child), child) {
			r.addProcess(child, pid)
		}
	}
	if other != 0 {
		r.addProcess(other, other)
	}
	if stat, ok := readStat(fmt.Sprintf("/proc/self/task/%d", thread)); ok {
		r.addThread(stat)
		r.used[thread] = stat.own
	}
	return r
}

func (r *reading) addProcess(root, pid int) {
	whole, ok := readStat(fmt.Sprintf("/proc/%d", pid))
	if !ok {
		return
	}
	r.used[root] += whole.own + whole.children
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		stat, _ := readStat(fmt.Sprintf("/proc/%d/task/%s", pid, thread.Name()))
		r.addThread(stat)
	}
}

func (r *reading) addThread(s stat) {
	if s.state == "R" {
		r.ready++
	}
}

// stat is a part of what proc_pid_stat(5) describes.
type stat struct {
	state string // R if it is ready to run, and T if a signal has stopped it
	// own includes the threads that have ended, and children those that were waited for.
	own, children time.Duration
}

func readStat(dir string) (stat, bool) {
	text, _ := os.ReadFile(dir + "/stat")
	fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:])) // the name may hold anything
	const state, userTime, childrenUserTime, end = 0, 11, 13, 15
	if len(fields) < end {
		return stat{}, false
	}
	return stat{fields[state], sumOfTicks(fields[userTime:childrenUserTime]), sumOfTicks(fields[childrenUserTime:end])}, true
}

// machineBusy returns the time in which cores have not stood idle, that taken by a hypervisor included.
func machineBusy() time.Duration {
	text, _ := os.ReadFile("/proc/stat")
	line, _, _ := strings.Cut(string(text), "\n")
	fields := strings.Fields(line)
	const user, idle, interrupts, end = 1, 4, 6, 9
	if len(fields) < end {
		return 0
	}
	return sumOfTicks(fields[user:idle]) + sumOfTicks(fields[interrupts:end])
}

func sumOfTicks(fields []string) (sum time.Duration) {
	for _, field := range fields {
		ticks, _ := strconv.ParseInt(field, 10, 64)
		sum += time.Duration(ticks) * tick
	}
	return sum
}

// dieWithParent covers a child that has left its process group.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// descendants finds what a living child has started, in whatever process group.
func descendants(pid int) (found []*os.Process) {
	for _, descendant := range descendantIDs(pid) {
		handle, _ := os.FindProcess(descendant) // it never fails on Unix
		found = append(found, handle)
	}
	return found
}

// descendantIDs returns the numbers of a process's children, of theirs, and so on.
func descendantIDs(pid int) (found []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, path := range lists {
		list, _ := os.ReadFile(path) // a thread that has ended has no children
		for word := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(word); err == nil {
				found = append(append(found, child), descendantIDs(child)...)
			}
		}
	}
	return found
}

// isStopped reports whether a signal has stopped a child, or any that it has started.
func isStopped(pid int) bool {
	return slices.ContainsFunc(append(descendantIDs(pid), pid), func(pid int) bool {
		stat, _ := readStat(fmt.Sprintf("/proc/%d", pid)) // one that has ended is not stopped
		return stat.state == "T"
	})
}
