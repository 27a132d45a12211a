package process

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// dieWithParent covers a child that has left its process group.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// descendants finds what a living child has started, in whatever process group.
func descendants(pid int, exited <-chan struct{}) (found []*os.Process) {
	select {
	case <-exited: // its number may be another's by now
		return nil
	default:
	}
	for _, descendant := range Descendants(pid) {
		handle, _ := os.FindProcess(descendant) // it never fails on Unix
		found = append(found, handle)
	}
	return found
}

// Descendants returns the numbers of a process's children, of theirs, and so on.
func Descendants(pid int) (found []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, path := range lists {
		list, _ := os.ReadFile(path) // a thread that has ended has no children
		for word := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(word); err == nil {
				found = append(append(found, child), Descendants(child)...)
			}
		}
	}
	return found
}

// isStopped reports whether a signal has stopped a living child, or any that it has started.
func isStopped(pid int, exited <-chan struct{}) bool {
	pids := []int{pid}
	for _, descendant := range descendants(pid, exited) {
		pids = append(pids, descendant.Pid)
		_ = descendant.Release()
	}
	return slices.ContainsFunc(pids, func(pid int) bool {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // one that has ended is not stopped
		return strings.Contains(string(status), "\nState:\tT")
	})
}
