// Package bots turns the names on a command line into Herc's entrants: built-in
// bots, programs that speak the line protocol, and the contest's Java entries.
package herc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// maxPlayouts keeps a game of the strong bot to a few seconds.
const maxPlayouts = 100_000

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

// Parse returns the entrant for [LABEL=]BOT. It compiles a Java entry, and starts no program.
// With a [BuildError], the entrant has its name.
func Parse(ctx context.Context, text string, options Options) (Entrant, error) {
	name, bot := process.Mask(text), text
	if match := labelled.FindStringSubmatch(text); match != nil {
		name, bot = match[1], match[2]
	}
	options.name = name
	entrant, err := parse(ctx, bot, options)
	entrant.Name = name
	if bot != text {
		entrant.LogName = name
	}
	if err != nil {
		return entrant, fmt.Errorf("bot %.200q: %w", process.Mask(text), err)
	}
	return entrant, nil
}

func parse(ctx context.Context, bot string, options Options) (Entrant, error) {
	switch kind, rest, _ := strings.Cut(bot, ":"); {
	case bot == "random":
		return Chooser(random).Entrant(bot), nil
	case bot == "first":
		return Chooser(first).Entrant(bot), nil
	case bot == "strong":
		return strong(defaultPlayouts).Entrant(bot), nil
	case kind == "strong":
		playouts, err := tournament.ParseSetting(rest, "playouts", maxPlayouts)
		if err != nil {
			return Entrant{}, fmt.Errorf("%w: %w", err, ErrName)
		}
		return strong(playouts).Entrant(bot), nil
	case kind == "exec":
		args, err := process.SplitCommand(rest)
		if err != nil {
			return Entrant{}, err
		}
		_, err = process.Find(args[0], "")
		return program{config: process.Config{Args: args}}.entrant(options), err
	case kind == "java":
		class, path, _ := strings.Cut(rest, "@")
		return javaEntry(ctx, class, path, options)
	}
	class, err := findEntry(bot, options.Entries)
	switch {
	case errors.Is(err, ErrName) && bot == "Nakljucko": // the original's name for it
		return parse(ctx, "random", options)
	case err != nil:
		return Entrant{}, err
	}
	return javaEntry(ctx, class, "", options)
}

func first(view *View, _ uint64) (Card, error) { return view.Legal().First(), nil }

func random(view *View, seed uint64) (Card, error) {
	legal := view.Legal()
	return legal.At(int(rng.Hash(seed, uint64(len(view.Moves()))) % uint64(legal.Len()))), nil
}
