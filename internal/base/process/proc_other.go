//go:build !linux

package process

import (
	"os"
	"syscall"
)

// Only Linux shows which threads are ready to run, so elsewhere the clock is never held.

func threadID() int { return 0 }

func read([]int, int, int) reading { return reading{} }

// Only Linux can reach a process that has left its group.

func dieWithParent(*syscall.SysProcAttr) {}

func descendants(int) []*os.Process { return nil }

func isStopped(int) bool { return false }
