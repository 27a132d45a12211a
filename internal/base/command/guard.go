package command

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Guard refuses the outputs among the flags that would replace or extend one of
// the inputs, a file of any run or tuning, or another output. An input that is a
// folder stands for all the files in it, now and later, unless it holds a run.
//
// [Execute] calls it before every command, with standard input and the [Input]
// flags. A command calls it again with what else it reads, before its work.
func Guard(flags *pflag.FlagSet, inputs ...string) error {
	outputs := outputsOf(flags)
	for i, out := range outputs {
		if harm := out.harm(inputs, outputs[:i]); harm != "" {
			return Usage(fmt.Errorf("--%s would %s: give another path", out.flag, harm))
		}
	}
	return nil
}

// GuardWithin is [Guard] for a file that is to be written beneath the folder of a run, which may be yet to come.
func GuardWithin(dir, file string, others, inputs []string) error {
	// What does not exist yet is known only by its name, in which some systems ignore case.
	spelled := func(path string) string { return strings.ToLower(filepath.ToSlash(filepath.Clean(path))) + "/" }
	for _, taken := range slices.Concat(storedFiles["run.json"], others) {
		if strings.HasPrefix(spelled(file), spelled(taken)) || strings.HasPrefix(spelled(taken), spelled(file)) {
			return fmt.Errorf("%s would clash with %s in the run's folder: give another file", file, taken)
		}
	}
	if root, err := os.OpenRoot(dir); err == nil {
		defer root.Close()
		if _, err := root.Stat(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w: give a file beneath the run's folder", err)
		}
	}
	within := func(file string) output { return output{"file", filepath.Join(dir, file), OutputFile} }
	if harm := within(file).harm(inputs, lists.Map(others, within)); harm != "" {
		return fmt.Errorf("this would %s: give another file", strings.Replace(harm, "--file ", "", 1))
	}
	return nil
}

// checkOutputs is all that can be checked before a command has read anything.
func checkOutputs(cmd *cobra.Command) error {
	var inputs []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if f, ok := flag.Value.(*pathFlag); ok && f.use == Input && !isFolder(*f.path) {
			inputs = append(inputs, *f.path)
		}
	})
	if err := Guard(cmd.Flags(), inputs...); err != nil {
		return err
	}
	for _, out := range outputsOf(cmd.Flags()) {
		if err := out.checkKind(cmd); err != nil {
			return Usage(err)
		}
		if err := out.probe(); err != nil {
			return err
		}
	}
	return nil
}

type output struct {
	flag, path string
	use        Use
}

func outputsOf(flags *pflag.FlagSet) (outputs []output) {
	flags.Visit(func(flag *pflag.Flag) {
		switch f := flag.Value.(type) {
		case *pathFlag:
			if f.use != Input {
				outputs = append(outputs, output{flag.Name, *f.path, f.use})
			}
		case namedFiles:
			for _, text := range f.GetSlice() {
				_, path, _ := strings.Cut(text, "=")
				outputs = append(outputs, output{flag.Name, path, OutputFile})
			}
		}
	})
	return outputs
}

// harm says what writing the output would do that it must not, or else is empty.
func (out output) harm(inputs []string, others []output) string {
	info, err := os.Stat(out.path)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return "" // a device or a pipe can be shared
	}
	names := userfile.Follow(out.path)
	for _, name := range names {
		if isStored(name) {
			return "write to " + name + ", which belongs to a run or a tuning"
		}
	}
	if stdin, err := os.Stdin.Stat(); err == nil && os.SameFile(stdin, info) {
		return "overwrite " + out.path + ", which is standard input"
	}
	target := names[len(names)-1]
	folder := userfile.Folder(target)
	if out.use == OutputFolder {
		folder = target
	}
	for _, input := range inputs {
		if userfile.Same(folder, input) && !holdsStored(input) {
			return "write among the inputs in " + input
		}
		for _, file := range filesOf(input) {
			if userfile.Same(target, file) {
				return "overwrite the input " + file
			}
		}
	}
	for _, other := range others {
		if (out.use != OutputFolder || other.use != OutputFolder) && userfile.SameTarget(out.path, other.path) {
			return fmt.Sprintf("write to the same file as --%s %s", other.flag, other.path)
		}
	}
	// Nothing tells where a file's other names are. One that is replaced leaves them as they were.
	if out.use == OutputLog && !isFolder(target) && userfile.HasHardLinks(target) {
		return "change the other hard links to " + out.path + " too"
	}
	return ""
}

// storedFiles lists what makes up a run, whole or condensed, and a tuning, by the file that marks its folder.
var storedFiles = map[string][]string{
	"run.json":  {"run.json", "games.csv", "sums.json", "extending", ".lock", ".waiting"},
	"tune.json": {"tune.json", ".tune.lock"},
}

// storedIn returns the names that the folder's run or tuning has, or may come to have.
func storedIn(dir string) (names []string) {
	for mark, files := range storedFiles {
		if _, err := os.Lstat(userfile.Resolve(mark, dir)); err == nil {
			names = append(names, files...)
		}
	}
	return names
}

func holdsStored(dir string) bool { return len(storedIn(dir)) > 0 }

// isStored ignores letter case, as the file systems of macOS and Windows do.
func isStored(path string) bool {
	return slices.ContainsFunc(storedIn(userfile.Folder(path)), func(name string) bool { return strings.EqualFold(name, filepath.Base(path)) })
}

// filesOf returns the files that an input stands for. Those in a folder may be links that lead out of it.
func filesOf(input string) (files []string) {
	if !isFolder(input) {
		return []string{input}
	}
	names := storedIn(input)
	if len(names) == 0 {
		entries, _ := os.ReadDir(input) // the command reports an input that it cannot read
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		if path := userfile.Resolve(name, input); !isFolder(path) {
			files = append(files, path)
		}
	}
	return files
}

// fileEndings are those of the files that the commands read, write or print.
var fileEndings = strings.Fields(".csv .hex .htm .html .json .log .mbf .md .mine .npz .pdf .png .sbatch .sh .svg .tex .toml .txt")

// checkKind refuses a file for a folder, and a folder for a file.
func (out output) checkKind(cmd *cobra.Command) error {
	_, err := os.Stat(out.path)
	namesFile := !isFolder(out.path) && (err == nil || slices.Contains(fileEndings, strings.ToLower(filepath.Ext(out.path))))
	format := cmd.Flags().Lookup("format")
	switch {
	case out.use != OutputFolder && isFolder(out.path):
		return fmt.Errorf("--%s takes a file, and %s is a folder: name a file in it", out.flag, out.path)
	case out.use != OutputFolder || !namesFile:
		return nil
	case format == nil || out.flag != "out" || err == nil: // the advice below would cost a file that exists
		return fmt.Errorf("--%s takes a folder, and %s names a file: give a folder", out.flag, out.path)
	}
	chosen := "FORMAT"
	if format.Changed {
		chosen = format.Value.String()
	}
	return fmt.Errorf("--out takes a folder, and %s names a file: give a folder, or save what is printed with '%s ... --format %s > %[1]s'",
		out.path, cmd.CommandPath(), chosen)
}

// probe fails now if writing would fail after the work. It leaves nothing behind.
func (out output) probe() error {
	switch out.use {
	case OutputFolder:
		return userfile.ProbeFolder(out.path)
	case OutputLog:
		return nil // it is opened before the first game
	default:
		return userfile.Probe(out.path)
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
