package replay

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// Replayer plays the games that a search has found.
type Replayer struct {
	Search *Search
	// Entrants has an entrant that can play for each of the search's.
	Entrants []harness.Entrant
	// Source names where the search's records come from, as in "the run". If it
	// is empty, they have no results to compare with.
	Source string
	// Warnings hold for every game.
	Warnings []string
}

// Selection plays the games, and warns of each that goes otherwise than its record.
func (s Replayer) Selection(ctx context.Context) (Selection, error) {
	finds, note, err := s.Search.result()
	if err != nil {
		return Selection{}, err
	}
	selection := Selection{Note: userfile.Printable(note)}
	for _, found := range finds {
		timeline, err := s.timeline(ctx, found)
		if err != nil {
			return Selection{}, err
		}
		selection.Timelines = append(selection.Timelines, timeline)
	}
	return selection, nil
}

func (s Replayer) timeline(ctx context.Context, found find) (*Timeline, error) {
	b, seed := s.Search.Plan.Boards[found.records[0].Board], found.records[0].Seed
	game := found.records[0].Game
	layout, err := b.Layout(game, seed)
	if err != nil {
		return nil, err
	}
	heading := Heading{
		Title:    userfile.Printable(fmt.Sprintf("Board %s%s, start %v, seed %d", process.Mask(b.Name()), source.FileNote(b, game), b.Start(), seed)),
		Name:     fmt.Sprintf("board %.20s seed %d", process.Mask(b.Name()), seed),
		Warnings: slices.Clone(s.Warnings),
	}
	var games []*Game
	for side, entrant := range s.Entrants {
		match := harness.Match{Entrant: entrant, Layout: layout, Start: b.Start(), Seed: seed, Clock: s.Search.Plan.Clock}
		g, err := Play(ctx, match, b.Weight())
		if err != nil {
			return nil, err
		}
		games = append(games, g)
		heading.Warnings = append(heading.Warnings, s.warningsOf(g, found.records[side])...)
	}
	heading.Warnings = lists.Map(heading.Warnings, process.Mask) // they quote commands, and what a bot printed
	return newTimeline(heading, games...), nil
}

func (s Replayer) warningsOf(g *Game, then harness.Record) (warnings []string) {
	now := g.Record
	if s.Source != "" && summary(now) != summary(then) {
		warnings = append(warnings, fmt.Sprintf("The game of %s differs: %s has %s, and this replay %s.", g.Label, s.Source, summary(then), summary(now)))
	}
	switch {
	case now.Clocked:
		warnings = append(warnings, fmt.Sprintf("The clock touched this replay of %s; -t 0 turns it off.", g.Label))
	case then.Clocked:
		warnings = append(warnings, fmt.Sprintf("The clock touched the game of %s in %s, so its moves may have been others.", g.Label, s.Source))
	}
	if now.Fault != nil {
		warnings = append(warnings, fmt.Sprintf("Solver %s failed: %.500v", g.Label, now.Fault))
	}
	return warnings
}

// summary has all of a result that the digest covers.
func summary(r harness.Record) string {
	return fmt.Sprintf("%v with %s opened in %s", r.Outcome, english.Count(r.Opened, "cell"), english.Count(r.Moves, "move"))
}
