package userfile

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Same reports whether two paths lead to one file or folder, so that saving to
// one would spoil the other. A device or a pipe can be shared.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && (first.Mode().IsRegular() || first.IsDir()) && os.SameFile(first, second)
}

// SameTarget is [Same] for files that need not exist yet. It ignores the letter
// case of their names, as some file systems do.
func SameTarget(a, b string) bool {
	a, b = target(a), target(b)
	return Same(a, b) || Same(Folder(a), Folder(b)) && strings.EqualFold(filepath.Base(a), filepath.Base(b))
}

// Follow returns a path, and each that symbolic links lead on to. The last need not exist.
func Follow(path string) []string {
	const mostLinks = 255 // more are a loop
	names := []string{path}
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		dir, _ := filepath.Split(path)
		path = Resolve(next, dir)
		names = append(names, path)
	}
	return names
}

func target(path string) string {
	names := Follow(path)
	return names[len(names)-1]
}

// Folder is [filepath.Dir], but does not misread .. after a link.
func Folder(path string) string {
	dir, _ := filepath.Split(path)
	return cmp.Or(dir, ".")
}

// Resolve returns the path that a child working in dir means by name.
func Resolve(name, dir string) string {
	if filepath.IsAbs(name) || dir == "" {
		return name
	}
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator) + name // Join would misread .. after a link
}
