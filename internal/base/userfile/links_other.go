//go:build !windows

package userfile

import "syscall"

// HasHardLinks reports whether a file has other names too.
func HasHardLinks(path string) bool {
	var info syscall.Stat_t
	return syscall.Stat(path, &info) == nil && info.Nlink > 1
}
