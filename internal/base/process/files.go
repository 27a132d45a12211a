package process

import (
	"os"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/savefile"
)

// Files returns the files that a command names: its program, and each argument
// that is a file or ends in =FILE. The values fill its placeholders.
func Files(command string, values map[string]string, dir string) (paths []string) {
	words, err := SplitCommand(command)
	if err != nil {
		return nil
	}
	words = FillWords(words, values)
	if program, err := Find(words[0], dir); err == nil {
		paths = append(paths, program)
	}
	for _, word := range words[1:] {
		_, value, _ := strings.Cut(word, "=")
		for _, name := range []string{word, value} {
			path := savefile.Resolve(name, dir)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
