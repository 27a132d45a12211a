package solver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Strategy describes a way to play, and makes its solvers.
type Strategy struct {
	// Name selects the strategy: a letter, then letters, digits, _ and -. A
	// program's is free text, as in "exec:python3 bot.py".
	Name string
	// Summary is one line for the list of solvers.
	Summary string
	// Revision is recorded with results. Raise it whenever the moves change.
	Revision int
	// Params are the settings that users may give, and that tune may fit.
	Params []Param
	// New makes a solver for one worker. An error stops the run. The context
	// ends when the solver's answers are no longer wanted.
	New func(context.Context, Settings) (Solver, error) `json:"-"`
	// Program is set if the solvers are programs of their own: see package bot.
	Program *Program
	// Batched says that the solvers of all workers wait for one call that answers them together, as a
	// policy in Python does. Such a call is never cut short, and the clock leaves out [Answer.Waited].
	Batched bool
}

// Program identifies the code of a strategy that is no part of this build.
type Program struct {
	// Dir is where its relative paths start, or empty for the current folder.
	Dir string
	// Fingerprint returns the SHA-256, in hexadecimal, of each file that the
	// moves depend on, by its name. It reads files and runs nothing. A run records
	// the result, and takes a solver with other files for another solver.
	Fingerprint func(Settings) (map[string]string, error) `json:"-"`
}

// ErrUnset is the error of Configure for a [Text] parameter without a value.
var ErrUnset = errors.New("no value")

var namePattern = regexp.MustCompile(`^\pL[\pL\d_-]*$`)

// Check reports a mistake in the strategy's own definition.
func (s Strategy) Check() error {
	if s.Program == nil && !namePattern.MatchString(s.Name) {
		return fmt.Errorf("bad strategy name %q: use a letter, then letters, digits, _ and -", s.Name)
	}
	if s.New == nil {
		return fmt.Errorf("strategy %s cannot make a solver: set its New function", s.Name)
	}
	if s.Program != nil && s.Program.Fingerprint == nil {
		return fmt.Errorf("strategy %s cannot identify its program: set its Fingerprint function", s.Name)
	}
	for i, p := range s.Params {
		if !namePattern.MatchString(p.name) || s.param(p.name) != i {
			return fmt.Errorf("strategy %s has a bad or repeated parameter name %q", s.Name, p.name)
		}
		if _, err := p.canonical(p.fallback); err != nil {
			return fmt.Errorf("strategy %s has a bad default: %w", s.Name, err)
		}
	}
	return nil
}

// Configure checks values, as users type them, against the strategy's
// parameters, and fills in the defaults of the rest.
func (s Strategy) Configure(values map[string]string) (Settings, error) {
	if err := s.Check(); err != nil {
		return Settings{}, err
	}
	settings := Settings{values: make(map[string]string, len(s.Params))}
	for _, p := range s.Params {
		settings.values[p.name] = p.fallback
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i := s.param(name)
		if i < 0 {
			return Settings{}, s.unknownParam(name)
		}
		value, err := s.Params[i].canonical(values[name])
		if err != nil {
			return Settings{}, fmt.Errorf("solver %s: %w", s.Name, err)
		}
		settings.values[name] = value
	}
	for _, p := range s.Params {
		if _, given := values[p.name]; p.required && !given {
			return Settings{}, fmt.Errorf("solver %s has %w for its parameter %s", s.Name, ErrUnset, p.name)
		}
	}
	return settings, nil
}

func (s Strategy) param(name string) int {
	return slices.IndexFunc(s.Params, func(p Param) bool { return p.name == name })
}

func (s Strategy) unknownParam(name string) error {
	if len(s.Params) == 0 {
		return fmt.Errorf("solver %s has no parameter %q: it takes none, so leave it out", s.Name, name)
	}
	names := make([]string, len(s.Params))
	for i, p := range s.Params {
		names[i] = p.name
	}
	return fmt.Errorf("solver %s has no parameter %q: use %s", s.Name, name, strings.Join(names, ", "))
}
