package herc

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// ErrName marks a name that is at fault itself, rather than the program that it names.
var ErrName = errors.New("use random, first, strong, strong:playouts=N, exec:COMMAND, java:CLASS[@PATH] or the NAME of a Stroj_NAME")

// Options say where entries are, and how programs run.
type Options struct {
	// Entries is the folder or ZIP in which a bare name is looked for.
	Entries string
	// Skupno is the folder or ZIP with the contest's package, if that is not with the entries.
	Skupno string
	// Tournament checks a Java entry against the rules. It also gives every game a new
	// instance of it, which would otherwise meet a deal that it has seen from the other side.
	Tournament bool
	// Stderr, if set, gets what programs write there. Several may write at once.
	Stderr io.Writer
	// Warn, if set, is told of each thing that a Java entry uses against the rules,
	// and of a bot's first failure after a game. Several may call it at once.
	Warn func(string)

	name string // of the bot that is being parsed
}

var labelled = regexp.MustCompile(`(?s)^([^:=]+)=(.*)$`)

// BuildError says that a Java entry was found, and cannot play through its own fault.
type BuildError struct{ error }

// ParseBot returns the entrant for [LABEL=]BOT. It compiles a Java entry, and starts no program.
// With a [BuildError], the entrant has its name.
func ParseBot(ctx context.Context, text string, options Options) (Entrant, error) {
	name, bot := process.Mask(text), text
	if match := labelled.FindStringSubmatch(text); match != nil {
		name, bot = match[1], match[2]
	}
	options.name = name
	entrant, err := unlabelledBot(ctx, bot, options)
	entrant.Name = name
	if bot != text {
		entrant.LogName = name
	}
	if err != nil {
		return entrant, fmt.Errorf("bot %.200q: %w", process.Mask(text), err)
	}
	return entrant, nil
}

func unlabelledBot(ctx context.Context, bot string, options Options) (Entrant, error) {
	switch kind, rest, _ := strings.Cut(bot, ":"); {
	case bot == "random":
		return Chooser(random).entrant(bot), nil
	case bot == "first":
		return Chooser(first).entrant(bot), nil
	case kind == "strong":
		playouts, err := strongPlayouts.Parse(bot)
		if err != nil {
			return Entrant{}, fmt.Errorf("%w: %w", err, ErrName)
		}
		return strong(playouts).entrant(bot), nil
	case kind == "exec":
		args, err := tournament.ParseCommand(rest)
		return program{config: process.Config{Args: args}}.entrant(options), err
	case kind == "java":
		class, path, _ := strings.Cut(rest, "@")
		return javaEntry(ctx, class, path, options)
	}
	class, err := findEntry(bot, options.Entries)
	switch {
	case errors.Is(err, ErrName) && bot == "Nakljucko": // the original's name for it
		return unlabelledBot(ctx, "random", options)
	case err != nil:
		return Entrant{}, err
	}
	return javaEntry(ctx, class, "", options)
}

func first(view *View, _ uint64) (Card, error) { return view.Legal().first(), nil }

func random(view *View, seed uint64) (Card, error) {
	legal := view.Legal()
	return legal.at(int(rng.Hash(seed, uint64(len(view.history()))) % uint64(legal.size()))), nil
}

//go:embed java
var bridgeSources embed.FS

const (
	entryPrefix = "Stroj_"
	// landmark is a class that Herc's skupno has, and other contests' have not.
	landmark = "skupno.MnozicaKart"
	// heapLimit is the contest's.
	heapLimit = "-Xmx100m"
)

// findEntry returns the class that a bare name stands for. One with a package is a class already.
func findEntry(name, location string) (string, error) {
	if strings.Contains(name, ".") && !strings.ContainsAny(name, ":/ ") {
		return name, nil
	}
	bundle, err := jdk.Open(location)
	if err != nil {
		return "", fmt.Errorf("not built in, and %q cannot be searched for it (%w): %w", location, err, ErrName)
	}
	var found []string
	for _, class := range bundle.Classes(entryPrefix) {
		if class.Name == entryPrefix+name && !slices.Contains(found, class.String()) {
			found = append(found, class.String())
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("not built in, and no %s%.200s is in %q: %w", entryPrefix, name, location, ErrName)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("it could be %s: give the class with its package", strings.Join(found, " or "))
}

// javaEntry compiles the bridge against the user's skupno, and the entry against both.
func javaEntry(ctx context.Context, class, path string, options Options) (Entrant, error) {
	if class == "" {
		return Entrant{}, fmt.Errorf("it names no class: %w", ErrName)
	}
	path = cmp.Or(path, options.Entries)
	entry, err := jdk.Load(path, class)
	if err != nil {
		if _, missing := errors.AsType[jdk.NotFoundError](err); !missing {
			err = BuildError{err}
		}
		return Entrant{}, fmt.Errorf("in %q: %w", path, err)
	}
	skupno, err := loadSkupno(path, options)
	if err != nil {
		return Entrant{}, err
	}
	bridge, err := jdk.NewBridge(ctx, bridgeSources, "sweeplab.HercBridge", skupno)
	if err != nil {
		return Entrant{}, err
	}
	build, err := bridge.Build(ctx, entry)
	if err != nil {
		if ctx.Err() == nil && !errors.Is(err, jdk.ErrMachine) {
			err = BuildError{err}
		}
		return Entrant{}, err
	}
	if options.Tournament && options.Warn != nil {
		warnOfUses(ctx, class, build, options.Warn)
	}
	args := slices.Insert(build.Command, slices.Index(build.Command, "-cp"), heapLimit) // of two limits, the later counts
	entrant := program{config: process.Config{Args: args, Env: build.Env}, bridged: true}.entrant(options)
	entrant.LogName = entry.Class.String()
	return entrant, nil
}

// loadSkupno prefers the organiser's copy to one that came with the entry.
func loadSkupno(entryPath string, options Options) (jdk.Program, error) {
	location := cmp.Or(options.Skupno, options.Entries)
	skupno, err := jdk.Load(location, landmark)
	if err == nil {
		return skupno, nil
	}
	if options.Skupno == "" {
		if skupno, err := jdk.Load(entryPath, landmark); err == nil {
			return skupno, nil
		}
	}
	cause, _, _ := strings.Cut(err.Error(), ": ") // its remedy is for an entry
	return skupno, fmt.Errorf("it needs the contest's package skupno, and %q will not do (%s): give its folder or ZIP with --skupno", location, cause)
}

func warnOfUses(ctx context.Context, class string, build jdk.Build, warn func(string)) {
	uses, err := build.Uses(ctx, jdk.MutableStatics, jdk.Windows)
	if err != nil {
		warn(fmt.Sprintf("%s could not be checked against the rules: %v", class, err))
	}
	for _, use := range uses {
		warn(fmt.Sprintf("%s refers to %s, which the rules forbid: %s", class, use.Kind, strings.Join(use.Names, ", ")))
	}
}
