package command

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

type parsedFlag[T any] struct {
	value *T
	parse func(string) (T, error)
	kind  string
	text  string
}

// Parsed returns a flag that one of our parsers reads into value, so that a bad
// value gets a message with the remedy. The help calls the value kind, and gives
// shown as its default.
func Parsed[T any](value *T, parse func(string) (T, error), kind, shown string) pflag.Value {
	return &parsedFlag[T]{value: value, parse: parse, kind: kind, text: shown}
}

func (f *parsedFlag[T]) String() string { return f.text }
func (f *parsedFlag[T]) Type() string   { return f.kind }

func (f *parsedFlag[T]) Set(text string) (err error) {
	f.text = text
	*f.value, err = f.parse(text)
	return err
}

// ParseRange returns a parser of decimal numbers from low to high.
func ParseRange[N int | int64](low, high N) func(string) (N, error) {
	return func(text string) (N, error) {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || n < int64(low) || n > int64(high) {
			return 0, fmt.Errorf("bad number %q: use digits alone, from %d to %d", text, low, high)
		}
		return N(n), nil
	}
}

type listFlag[T any] struct {
	values      *[]T
	parse       func(string) (T, error)
	kind, shown string
	texts       []string
}

// List is [Parsed] for a flag that may be repeated for more values.
func List[T any](values *[]T, parse func(string) (T, error), kind, shown string) pflag.Value {
	return &listFlag[T]{values: values, parse: parse, kind: kind, shown: shown}
}

func (f *listFlag[T]) String() string     { return cmp.Or(strings.Join(f.texts, " "), f.shown) }
func (f *listFlag[T]) Type() string       { return f.kind }
func (f *listFlag[T]) GetSlice() []string { return f.texts }

func (f *listFlag[T]) Set(text string) error {
	value, err := f.parse(text)
	*f.values, f.texts = append(*f.values, value), append(f.texts, text)
	return err
}

// Repeatable is the value of a flag that keeps all that it is given, be it a [List] or one of pflag's.
type Repeatable interface {
	pflag.Value
	GetSlice() []string
}

// refuseRepeats finds a flag that would keep only the last of two values. A switch may be set again.
func refuseRepeats(flags *pflag.FlagSet, args []string) error {
	again := pflag.NewFlagSet("", pflag.ContinueOnError)
	again.AddFlagSet(flags)
	given := map[string]string{}
	return again.ParseAll(args, func(flag *pflag.Flag, text string) error {
		_, repeatable := flag.Value.(Repeatable)
		if first, seen := given[flag.Name]; seen && first != text && !repeatable && flag.NoOptDefVal == "" {
			return fmt.Errorf("--%s is given as %q and as %q, but takes one value here: give it once", flag.Name, first, text)
		}
		given[flag.Name] = text
		return nil
	})
}

// Use is what a command does with a path.
type Use int

// The uses of a path. Every output passes [Guard] before its command runs.
const (
	Input        Use = iota // a file that is read, or a folder to look in
	OutputFile              // replaced in one step, by package savefile
	OutputLog               // opened before the work, and written in place
	OutputFolder            // made if need be, and given files
)

type pathFlag struct {
	path *string
	use  Use
	kind string
}

// Path returns a flag that names a file or a folder. The help calls the value kind.
func Path(path *string, use Use, kind string) pflag.Value { return &pathFlag{path, use, kind} }

func (f *pathFlag) String() string { return *f.path }
func (f *pathFlag) Type() string   { return f.kind }

// Set refuses what an unset shell variable leaves, which would pass for no flag at all.
func (f *pathFlag) Set(text string) error {
	if text == "" {
		return errors.New("the path is empty: give one, or leave out the flag")
	}
	*f.path = text
	return nil
}

type namedFiles struct{ Repeatable }

// NamedFiles is a [List] whose values are NAME=FILE, where each FILE is an [OutputFile].
func NamedFiles[T any](values *[]T, parse func(string) (T, error), kind string) pflag.Value {
	return namedFiles{&listFlag[T]{values: values, parse: parse, kind: kind}}
}
