package process

import (
	"sync"
	"time"
)

// living has the children that have not been waited for, as keys.
var living sync.Map

// AskedSince returns the numbers of the living children that were started or asked something
// at or after a reading of the clock of package awake.
func AskedSince(reading time.Duration) (pids []int) {
	for key := range living.Range {
		if p := key.(*Process); time.Duration(p.askedAt.Load()) >= reading {
			pids = append(pids, p.cmd.Process.Pid)
		}
	}
	return pids
}
