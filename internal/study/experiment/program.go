package experiment

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// programs makes the solvers that are programs of their own, by their prefix.
// What follows its colon is not a list of settings.
var programs = map[string]func(string, bot.Options) (solver.Strategy, error){
	"exec": bot.Exec,
	"java": java,
}

// randomEngine is the class that the contest's referee came with.
const randomEngine = "s12345678.Stroj_Nakljucko"

// java reads CLASS[@PATH]. The random engine needs no files, but the user's own come first.
func java(text string, options bot.Options) (solver.Strategy, error) {
	class, path, _ := strings.Cut(text, "@")
	strategy, err := bot.Java(class, path, options)
	if _, missing := errors.AsType[jdk.NotFoundError](err); missing && text == randomEngine {
		return builtin.Random(), nil
	}
	return strategy, err
}

// IsProgram reports whether a strategy's name is exec:COMMAND or java:CLASS[@PATH].
func IsProgram(name string) bool {
	kind, _, _ := strings.Cut(name, ":")
	return programs[kind] != nil
}

var classPattern = regexp.MustCompile(`^([\pL_$][\pL\d_$]*\.)+[\pL_$][\pL\d_$]*$`)

// OrClass returns the solver that a word means to the contest's referee: a
// name with a package, which no strategy can have, is a Java class, unless
// it is that of a file, or of a script such as bot.py.
func OrClass(text string) string {
	if info, err := os.Stat(text); classPattern.MatchString(text) && !IsScript(text) && (err != nil || info.IsDir()) {
		return "java:" + text
	}
	return text
}

// interpreters holds what runs a script, by the ending of its name.
var interpreters = map[string]string{
	".py": "python3", ".sh": "sh", ".bash": "bash", ".js": "node", ".mjs": "node", ".rb": "ruby", ".pl": "perl",
	".jl": "julia", ".lua": "lua", ".php": "php", ".R": "Rscript", ".go": "go run", ".jar": "java -jar",
}

// IsScript reports whether a name ends as a script's does.
func IsScript(name string) bool { return interpreters[filepath.Ext(name)] != "" }

// programHint says how to give a solver whose name looks like that of a program
// in dir, or like a command. For any other name it is empty.
func programHint(name, dir string) string {
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(dir, name)
	}
	info, err := os.Stat(path)
	isFile := err == nil && info.Mode().IsRegular()
	ending, command := filepath.Ext(name), process.JoinCommand(name)
	switch {
	case !isFile && !strings.ContainsAny(name, `./\`):
		return ""
	case ending == ".java" || ending == ".class":
		return "write a Java solver as java:CLASS[@PATH], with the class's package"
	case !isFile && strings.Contains(name, " "): // a whole command
		command = name
	case IsScript(name) && (ending != ".sh" || !isFile || info.Mode()&0o100 == 0): // an executable one names its own shell
		command = interpreters[ending] + " " + command
	case filepath.Base(name) == name: // or it would be looked for on the PATH
		command = process.JoinCommand("./" + name)
	}
	return fmt.Sprintf("to run it as a program, write '%.300s'", strings.ReplaceAll("exec:"+command, "'", `'\''`))
}
