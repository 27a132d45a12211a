package solver

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Strategy describes a way to play, and makes its solvers.
type Strategy struct {
	// Name selects the strategy: a letter, then letters, digits, _ and -.
	Name string
	// Summary is one line for the list of solvers.
	Summary string
	// Revision is recorded with results. Raise it whenever the moves change.
	Revision int
	Params   []Param
	// New makes a solver for one worker. An error stops the run. The context
	// ends when the solver's answers are no longer wanted.
	New func(context.Context, Settings) (Solver, error)
}

var namePattern = regexp.MustCompile(`^\pL[\pL\d_-]*$`)

// Check reports a mistake in the strategy's own definition.
func (s Strategy) Check() error {
	if !namePattern.MatchString(s.Name) {
		return fmt.Errorf("bad strategy name %q: use a letter, then letters, digits, _ and -", s.Name)
	}
	if s.New == nil {
		return fmt.Errorf("strategy %s cannot make a solver: set its New function", s.Name)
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
