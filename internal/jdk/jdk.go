// Package jdk builds and starts the Java entries of a contest, whatever its game.
//
// A [Bundle] is a folder or a ZIP as it was handed in, and a [Program] is one
// class in it with its package. A [Bridge] is a game's own Java code: the types
// that entries compile against, and a main class that talks to the referee. It
// makes an entry anew for each game through sweeplab.Entry, which this package
// adds to its sources.
//
// What is compiled is kept in the user's cache folder, under a hash of all that
// went into it.
package jdk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// toolLimit ends a compilation that would never finish.
const toolLimit = 2 * time.Minute

// ErrMissing says that Java entries cannot run on this machine.
var ErrMissing = errors.New("no JDK on the PATH: install one, version 11 or later, so that java and javac can be run")

// kit is an installed JDK.
type kit struct {
	bin      string // the folder of the real javac
	identity string // changes when the JDK is replaced
}

func findKit() (kit, error) {
	javac, err := exec.LookPath("javac")
	if err == nil {
		javac, err = filepath.EvalSymlinks(javac)
	}
	if err != nil {
		return kit{}, ErrMissing
	}
	info, err := os.Stat(javac)
	if err != nil {
		return kit{}, ErrMissing
	}
	return kit{filepath.Dir(javac), fmt.Sprint(javac, info.Size(), info.ModTime().Unix())}, nil
}

// tool prefers javac's neighbour, since the java on the PATH may be too old for its classes.
func (k kit) tool(name string) string {
	if path, err := exec.LookPath(filepath.Join(k.bin, name)); err == nil {
		return path
	}
	return name
}

// toolFlags make the JVM of a short-lived tool start fast, and write English in UTF-8.
var toolFlags = []string{
	"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Duser.language=en", "-J-Dfile.encoding=UTF-8",
}

func (k kit) run(ctx context.Context, dir, tool string, args ...string) ([]byte, error) {
	return output(ctx, dir, slices.Concat([]string{k.tool(tool)}, toolFlags, args))
}

// output runs a command without input. If it fails, the error is its first complaint.
func output(ctx context.Context, dir string, command []string) ([]byte, error) {
	name := filepath.Base(command[0])
	ctx, cancel := context.WithTimeoutCause(ctx, toolLimit, fmt.Errorf("%s took more than %v", name, toolLimit))
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = dir
	if runtime.GOOS == "linux" { // where the locale decides which file names Java can open
		cmd.Env = append(cmd.Environ(), "LC_ALL=C.UTF-8")
	}
	text, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return text, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s is not on the PATH: add the bin folder of a whole JDK", name)
	}
	if message := firstError(string(text)); message != "" {
		return nil, errors.New(message)
	}
	return nil, fmt.Errorf("%s failed (%w): %.300s", name, err, strings.Join(strings.Fields(string(text)), " "))
}

// firstError puts the first error of a report in javac's form on one line.
func firstError(report string) string {
	lines := strings.Split(strings.ReplaceAll(report, "\r", ""), "\n")
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "error: ") })
	if at < 0 {
		return ""
	}
	message := fmt.Sprintf("%.400s", strings.Replace(lines[at], "error: ", "", 1))
	const symbolLine = 3 // after the source line and its caret
	if at+symbolLine < len(lines) {
		if symbol, ok := strings.CutPrefix(lines[at+symbolLine], "  symbol:"); ok {
			message += fmt.Sprintf(": %.100s", strings.TrimSpace(symbol))
		}
	}
	if strings.Contains(message, `'\ufffd'`) {
		message += ": save the file as UTF-8"
	}
	return message
}
