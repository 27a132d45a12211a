//go:build !linux

package process

// Only Linux shows which threads are ready to run, so elsewhere the clock is never held.

func threadID() int { return 0 }

func read([]int, int, int) reading { return reading{} }
