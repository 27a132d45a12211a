package process

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Files returns the paths of the files that a command names, by their names: its program,
// and each argument that is a file or ends in =FILE. It fails if the program is missing,
// and has the rest even then.
func Files(args []string, dir string) (map[string]string, error) {
	paths := make(map[string]string)
	for _, arg := range args[1:] {
		_, value, _ := strings.Cut(arg, "=")
		for _, name := range []string{arg, value} {
			path := userfile.Resolve(name, dir)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !isStream(name) {
				paths[name] = path
			}
		}
	}
	program, err := Find(args[0], dir)
	switch {
	case err != nil:
	case OnPath(args[0]):
		paths[PathPrefix+args[0]] = program
	default:
		paths[args[0]] = program
	}
	return paths, err
}

// isStream recognises /dev/stderr and its like, which stand for different files in different processes.
func isStream(name string) bool {
	return strings.HasPrefix(name, "/dev/std") || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/")
}

// FilesOf is [Files] for a command as it is written, with values for its placeholders.
func FilesOf(command string, values map[string]string, dir string) []string {
	words, err := SplitCommand(command)
	if err != nil {
		return nil
	}
	paths, _ := Files(FillWords(words, values), dir) // starting it reports a missing program
	return slices.Sorted(maps.Values(paths))
}
