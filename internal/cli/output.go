package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// output is --format and -o for a command that writes one file, or else prints.
type output struct {
	formats []string
	format  string // empty unless a flag or the file's name gives it
	path    string
}

func (o *output) addTo(flags *pflag.FlagSet, formats ...string) {
	o.formats = formats
	flags.Var(parsed(&o.format, parseChoice("format", formats...), "FORMAT", ""), "format",
		"one of "+strings.Join(formats, ", ")+" (default by the name given to -o)")
	flags.VarP(command.Path(&o.path, command.OutputFile, "FILE"), "out", "o", "write to a file, whose name ends in "+o.endings())
}

func (o *output) endings() string {
	endings := strings.NewReplacer("text", "txt", "markdown", "md", "latex", "tex").Replace("." + strings.Join(o.formats, ", ."))
	last := strings.LastIndex(endings, ", ")
	return endings[:last] + " or " + endings[last+len(", "):]
}

// settle takes the format from the file's name. A name with no ending, such as
// /dev/stdout, fits any format. One with a foreign ending may be a slip that costs a file.
func (o *output) settle() error {
	if o.path == "" {
		return nil
	}
	ending := extensionOf(o.path)
	switch named := cmp.Or(map[string]string{"txt": "text", "md": "markdown", "tex": "latex", "htm": "html"}[ending], ending); {
	case named == "":
		o.format = cmp.Or(o.format, "text")
	case !slices.Contains(o.formats, named):
		return fmt.Errorf("the name %q gives no format: end it in %s", o.path, o.endings())
	case o.format != "" && o.format != named:
		return fmt.Errorf("the name %q is not one for %s: leave out --format, or change the name", o.path, o.format)
	default:
		o.format = named
	}
	return nil
}

// write passes draw a buffer, and saves or prints it unless draw fails.
func (o *output) write(stdout io.Writer, draw func(io.Writer, heatmap.Screen) error) error {
	var screen heatmap.Screen
	if o.path == "" && (o.format == "" || o.format == "text") {
		stdout, screen = heatmap.Terminal(stdout)
	}
	var data bytes.Buffer
	if err := draw(&data, screen); err != nil {
		return err
	}
	if o.path != "" {
		return userfile.Write(o.path, data.Bytes())
	}
	_, err := stdout.Write(data.Bytes())
	return err
}

// summaryFlags say how to print a summary.
type summaryFlags struct {
	format string
	full   bool
}

func (f *summaryFlags) addTo(flags *pflag.FlagSet) {
	addFormatFlag(flags, &f.format)
	addFullFlag(flags, &f.full)
}

func addFormatFlag(flags *pflag.FlagSet, format *string) {
	formats := printout.Formats()
	*format = formats[0]
	flags.Var(parsed(format, parseChoice("format", formats...), "FORMAT", *format), "format", "one of "+strings.Join(formats, ", "))
}

func addFullFlag(flags *pflag.FlagSet, full *bool) {
	flags.BoolVar(full, "full", false, "show every table on a terminal too, in place of one screen")
}

// print prints a view: on a terminal as one screen, unless it is to be full.
func (f summaryFlags) print(cmd *cobra.Command, v *report.View) error {
	if f.format != "text" || f.full || !isTerminal(os.Stdout) {
		return printout.Summary(cmd.OutOrStdout(), v, f.format)
	}
	text, err := v.Screen("Add --full")
	if err == nil {
		_, err = io.WriteString(cmd.OutOrStdout(), text)
	}
	return err
}

// printVerdict is print for a command that is run for its verdict, which a person should see
// even where the rest goes to a file. The afterword is lines that must not be wrapped.
func (f summaryFlags) printVerdict(cmd *cobra.Command, v *report.View, afterword string) error {
	out := cmd.OutOrStdout()
	if err := f.print(cmd, v); err != nil {
		return err
	}
	if f.format != "text" {
		out, afterword = cmd.ErrOrStderr(), userfile.Printable(v.Verdict)+"\n"+afterword
	}
	_, err := io.WriteString(out, afterword)
	return err
}

func extensionOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
