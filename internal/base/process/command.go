package process

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/kballard/go-shellquote"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// SplitCommand returns the words of the COMMAND in exec:COMMAND, as a POSIX shell would
// find them, but with nothing expanded.
func SplitCommand(command string) ([]string, error) {
	words, err := shellquote.Split(command)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the command %.200q has an %s: complete it", command, strings.ToLower(err.Error()))
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("exec: has no command: write one after it, as in 'exec:python3 bot.py'")
	}
	return words, nil
}

var plainWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+:,./=-]*$`)

// JoinCommand writes a command so that a POSIX shell reads the same words.
func JoinCommand(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// PathPrefix comes before the name, in a fingerprint, of a program that was found
// on the PATH. That is mostly an interpreter, of which each machine has its own
// build, so a run can be verified with another.
const PathPrefix = "$PATH/"

// placeholder matches {key}, and the two spellings that are none: {{key}} and ${key}.
var placeholder = regexp.MustCompile(`\{\{\pL[\pL\d_-]*\}\}|\$?\{\pL[\pL\d_-]*\}`)

// Placeholders returns each {key} of a command once, in order.
func Placeholders(command string) (keys []string) {
	for _, match := range placeholder.FindAllString(command, -1) {
		key := match[1 : len(match)-1]
		if !strings.Contains(key, "{") && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// FillPlaceholders replaces each {key} in a command with its value, and {{key}} with {key}.
func FillPlaceholders(command string, values map[string]string) string {
	return placeholder.ReplaceAllStringFunc(command, func(match string) string {
		key := match[1 : len(match)-1]
		if strings.HasPrefix(match, "{{") {
			return key
		}
		if value, ok := values[key]; ok {
			return value
		}
		return match
	})
}

// FillWords is FillPlaceholders for each word of a command, so that a value stays one word.
func FillWords(words []string, values map[string]string) []string {
	return lists.Map(words, func(word string) string { return FillPlaceholders(word, values) })
}

// onPath reports whether a program's name is one to look up on the PATH.
func onPath(program string) bool { return filepath.Base(program) == program }

// Find returns the absolute path of the program that Start would run.
func Find(program, dir string) (string, error) {
	name := program
	if !onPath(program) {
		name = userfile.Resolve(program, dir)
	}
	path, err := exec.LookPath(name)
	switch {
	case err == nil && filepath.IsAbs(path):
		return path, nil
	case err == nil:
		here, err := os.Getwd()
		return userfile.Resolve(path, here), err
	case onPath(program):
		return "", fmt.Errorf("no program %q is on the PATH: install it, or give its path, as in ./%.60s", program, program)
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("the program %s does not exist: build it, or correct its path", filepath.Clean(name))
	}
	return "", fmt.Errorf("%s is not an executable file: make it one, or put its interpreter before it", filepath.Clean(name))
}

// explainStart gives the cause of the errors that a program which exists can meet.
func explainStart(err error) error {
	switch {
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("%w: build it for this machine, or put its interpreter before it", err)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w: its #! line may name a missing interpreter, or end in a carriage return", err)
	}
	return err
}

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
	case onPath(args[0]):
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
