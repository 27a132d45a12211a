// Package jdk builds and starts the Java entries of a contest, whatever its game.
//
// A [Bundle] is a folder or a ZIP as it was handed in, and a [Program] is one
// class in it with its package. A [Bridge] is a game's own Java code: the types
// that entries compile against, and a main class that talks to the referee. It
// makes an entry anew for each game through sweeplab.Entry, which this package
// adds to its sources.
//
// What is compiled is kept in the user's cache folder, under a hash of all that
// went into it. An error is the entry's fault unless it is [ErrMachine].
//
// bundle.go finds a program, bridge.go builds it and uses.go checks it against a
// contest's bans. jdk.go runs the tools, and tells whose fault their failures are.
package jdk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// toolLimit ends a compilation that would never finish.
const toolLimit = 2 * time.Minute

// installation is an installed JDK.
type installation struct {
	bin      string // the folder of the real javac
	identity string // changes when the JDK is replaced
}

var (
	homeSetting     = regexp.MustCompile(`(?m)^ +java\.home = ([^\r\n]+)`)
	versionSettings = regexp.MustCompile(`(?m)^( +java\.(runtime\.version|vendor) =|javac) [^\r\n]+`)
)

// findJDK asks javac which JDK it is. The file on the PATH may be a version
// manager's shim, which stays the same for every JDK, and picks one by the working folder.
func findJDK(ctx context.Context) (installation, error) {
	javac, err := exec.LookPath("javac")
	if err != nil {
		return installation{}, errMissing
	}
	settings, err := output(ctx, "", slices.Concat([]string{javac}, toolFlags, []string{"-J-XshowSettings:properties", "-version"}))
	if err != nil {
		return installation{}, blameMachine(ctx, err)
	}
	home := homeSetting.FindSubmatch(settings)
	if home == nil {
		return installation{}, fmt.Errorf("%w: %s does not name its JDK: put the bin folder of one first on the PATH", ErrMachine, javac)
	}
	return installation{filepath.Join(string(home[1]), "bin"), fmt.Sprintf("%q", versionSettings.FindAll(settings, -1))}, nil
}

// tool prefers javac's neighbour, since the java on the PATH may be too old for its classes.
func (k installation) tool(name string) string {
	if path, err := exec.LookPath(filepath.Join(k.bin, name)); err == nil {
		return path
	}
	return name
}

// toolFlags make the JVM of a short-lived tool start fast, and write English in UTF-8.
var toolFlags = []string{
	"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Duser.language=en", "-J-Dfile.encoding=UTF-8",
}

func (k installation) run(ctx context.Context, dir, tool string, args ...string) ([]byte, error) {
	return output(ctx, dir, slices.Concat([]string{k.tool(tool)}, toolFlags, args))
}

// output runs a command without input. If it exits by itself with a failure, the error is a *toolError.
func output(ctx context.Context, dir string, command []string) ([]byte, error) {
	name := filepath.Base(command[0])
	ctx, cancel := awake.WithTimeout(ctx, toolLimit, fmt.Errorf("%s took more than %v", name, toolLimit))
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), environment()...)
	text, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return text, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%w: %s is not on the PATH: add the bin folder of a whole JDK", ErrMachine, name)
	}
	failure := &toolError{name: name, cause: err, report: strings.ReplaceAll(string(text), "\r", "")}
	if status := cmd.ProcessState.ExitCode(); status < 0 || status > highestToolStatus || jvmFailure.MatchString(failure.report) {
		return nil, blameMachine(ctx, failure)
	}
	return nil, failure
}

var (
	// option is a word of an options variable, in which quotes protect white space.
	option = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	// clashing matches the options that contradict jvmFlags. A JVM refuses a second
	// collector, or an initial heap above its limit, and it logs to the protocol's stream.
	clashing = regexp.MustCompile(`^["']?-(XX:[+-]Use\w+GC\b|Xms|XX:(Initial|Min)HeapSize|Xlog|verbose|XX:\+PrintGC)`)
)

// environment returns the variables that every JVM gets on top of the user's.
func environment() (env []string) {
	if runtime.GOOS == "linux" { // where the locale decides which file names Java can open
		env = append(env, "LC_ALL=C.UTF-8")
	}
	for _, name := range []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"} {
		if options := os.Getenv(name); options != "" {
			kept := slices.DeleteFunc(option.FindAllString(options, -1), clashing.MatchString)
			env = append(env, name+"="+strings.Join(kept, " "))
		}
	}
	if os.Getenv("JDK_JAVAC_OPTIONS") != "" { // they would change classes that the cache takes for the same
		env = append(env, "JDK_JAVAC_OPTIONS=")
	}
	return env
}

var (
	// ErrMachine is in every error that is no fault of an entry: a full disk, a
	// JVM that cannot start, a tool that was killed.
	ErrMachine = errors.New("this machine cannot run Java entries")
	// errMissing is the ErrMachine of a machine without a JDK.
	errMissing = fmt.Errorf("%w: no JDK on the PATH: install one, version 11 or later, so that java and javac can be run", ErrMachine)
)

// highestToolStatus is that of a JDK tool's own failures. Any higher is a signal's or a crash's.
const highestToolStatus = 4

var (
	// jvmFailure matches what a JVM prints when it cannot start, or runs out of memory.
	jvmFailure = regexp.MustCompile(`(?m)^(Error occurred during initialization|Error: Could not create the Java|` +
		`# There is insufficient memory|(Exception in thread "main" |Caused by: )?java\.lang\.OutOfMemoryError)`)
	// diskFailure matches javac's errors of input and output, which it reports like those of a source.
	diskFailure = regexp.MustCompile(`^(.*\.java:\d+: )?error (while writing|reading) `)
	// optionsNotice is the JVM's echo of a variable, which would crowd the cause out of a message.
	optionsNotice = regexp.MustCompile(`(?m)^(NOTE: )?Picked up .*`)
)

// A toolError is the failure of a command, with what it printed.
type toolError struct {
	name, report string
	cause        error
}

func (e *toolError) Error() string {
	report := strings.Join(strings.Fields(optionsNotice.ReplaceAllString(e.report, "")), " ")
	return strings.TrimSuffix(fmt.Sprintf("%s failed (%v): %.300s", e.name, e.cause, report), ": ")
}

// blameMachine marks an error as the machine's, unless the work was called off.
func blameMachine(ctx context.Context, err error) error {
	if ctx.Err() != nil || errors.Is(err, ErrMachine) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrMachine, err)
}

// diagnose explains a failure of javac or of a bridge. It is the entry's only
// if the tool says what is wrong with the entry.
func diagnose(ctx context.Context, err error) error {
	failure, ok := errors.AsType[*toolError](err)
	if !ok || errors.Is(err, ErrMachine) {
		return err
	}
	message := firstError(failure.report)
	switch {
	case diskFailure.MatchString(message) && strings.Contains(failure.report, "File name too long"):
		return errors.New("a class's name is too long for a file: shorten it")
	case diskFailure.MatchString(message):
		return cacheError(errors.New(message))
	case message != "":
		return errors.New(message)
	case strings.Contains(failure.report, "\njava.lang.StackOverflowError"):
		return errors.New("javac ran out of stack: split the longest expression")
	}
	return blameMachine(ctx, err)
}

// firstError puts the first error of a report in javac's form on one line.
func firstError(report string) string {
	lines := strings.Split(report, "\n")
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

// sourceError explains why sources could not be written. Only their names can be the entry's fault.
func sourceError(err error) error {
	badNames := []syscall.Errno{syscall.ENAMETOOLONG, syscall.EINVAL, syscall.EILSEQ, syscall.ENOTDIR, syscall.EISDIR, syscall.EEXIST}
	if errno, ok := errors.AsType[syscall.Errno](err); ok && slices.Contains(badNames, errno) {
		return fmt.Errorf("%w: rename the file", err)
	}
	return cacheError(err)
}

func cacheError(err error) error {
	return fmt.Errorf("%w: cannot keep compiled Java: %w: make the user's cache folder writable, with room to spare", ErrMachine, err)
}
