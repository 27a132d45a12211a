package process

import (
	"bytes"
	"fmt"
	"os"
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
		for _, pid := range append(Descendants(child), child) {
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
	if s.ready {
		r.ready++
	}
}

// stat is a part of what proc_pid_stat(5) describes.
type stat struct {
	ready bool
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
	return stat{fields[state] == "R", sumOfTicks(fields[userTime:childrenUserTime]), sumOfTicks(fields[childrenUserTime:end])}, true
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
