package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// ErrEnough stops a stream of records that can add nothing to a search.
var ErrEnough = errors.New("the search has found enough")

// Search picks games from a stream of records, and keeps no others. It looks for
// those with its seed, if it has one. If not, it looks for one solver's first
// losses, or for the widest gaps between the scores of two.
type Search struct {
	Plan     harness.Plan
	Entrants []int // one or two indices into the plan
	Boards   []int // likewise: those to look at
	Seed     int64
	Keep     int // the most to find

	found          []find // in the plan's order, but for wider gaps coming first
	first, current find
	// seen counts the layouts looked at, and ahead those on which each of two solvers scores more.
	seen  int64
	ahead [2]int64
}

// find is a layout, and the record of each solver on it.
type find struct {
	records [2]harness.Record
	gap     float64
}

// isWhole reports whether each of so many solvers has its record. In a file one may lack a game.
func (f *find) isWhole(solvers int) bool {
	a, b := &f.records[0], &f.records[solvers-1]
	return a.Game == b.Game && a.Board == b.Board && a.Seed == b.Seed
}

// Pick takes the game with a seed on the plan's first board, in place of any records.
func (s *Search) Pick(seed int64) {
	s.Seed, s.found = seed, make([]find, 1)
	for side, entrant := range s.Entrants {
		s.found[0].records[side] = harness.Record{Entrant: entrant, Seed: seed}
	}
}

// Add takes the next records, in the plan's order. Its only error is ErrEnough.
func (s *Search) Add(records []harness.Record) error {
	last := slices.Max(s.Entrants)
	for i := range records {
		r := &records[i]
		if side := slices.Index(s.Entrants, r.Entrant); side >= 0 && slices.Contains(s.Boards, r.Board) {
			s.current.records[side] = *r
			if r.Entrant == last && s.current.isWhole(len(s.Entrants)) {
				s.consider(s.current, &s.Plan.Boards[r.Board])
			}
		}
		// Boards may share a seed, and then do so in the same round.
		if r.Board == len(s.Plan.Boards)-1 && r.Entrant == len(s.Plan.Entrants)-1 && s.satisfied() {
			return ErrEnough
		}
	}
	return nil
}

func (s *Search) satisfied() bool {
	if s.Seed != 0 {
		return len(s.found) > 0
	}
	return len(s.Entrants) == 1 && len(s.found) == s.Keep
}

func (s *Search) consider(f find, b *board.Board) {
	s.seen++
	if s.seen == 1 {
		s.first = f
	}
	score := func(cells int) float64 {
		return float64(b.Weight()*cells) / float64(b.SizeOf(f.records[0].Game).SafeCells())
	}
	var wanted bool
	switch margin := f.records[0].Opened - f.records[1].Opened; {
	case s.Seed != 0:
		wanted = f.records[0].Seed == s.Seed
	case len(s.Entrants) == 1:
		wanted = f.records[0].Outcome != board.Win
	case margin > 0:
		s.ahead[0]++
		wanted, f.gap = true, score(margin)
	case margin < 0:
		s.ahead[1]++
		wanted, f.gap = true, score(-margin)
	}
	if !wanted {
		return
	}
	place := len(s.found)
	for place > 0 && f.gap > s.found[place-1].gap {
		place--
	}
	s.found = slices.Insert(s.found, place, f)
	s.found = s.found[:min(len(s.found), s.Keep)]
}

// result returns what was found, and a note on how. If no game stands out, that is the first.
func (s *Search) result() (finds []find, note string, err error) {
	label := func(side int) string { return s.Plan.Entrants[s.Entrants[side]].Name() }
	switch single, none := len(s.Entrants) == 1, len(s.found) == 0; {
	case s.Seed != 0 && none:
		return nil, "", fmt.Errorf("none of these games has the seed %d: give one from their column seed", s.Seed)
	case s.Seed != 0:
		return s.found, "", nil
	case s.seen == 0:
		return nil, "", errors.New("there are none of these games yet: finish the run first, or choose other solvers")
	case single && none:
		return []find{s.first}, fmt.Sprintf("%s loses no game of %d. This is the first.", label(0), s.seen), nil
	case single:
		return s.found, fmt.Sprintf("Games that %s loses, from the first on.", label(0)), nil
	case none:
		return []find{s.first}, fmt.Sprintf("The scores differ in no game of %d. This is the first.", s.seen), nil
	}
	return s.found, fmt.Sprintf("The widest gaps in %s: %s scores more in %d, and %s in %d.", english.Count(s.seen, "game"), label(0), s.ahead[0], label(1), s.ahead[1]), nil
}

// Selection is the timelines that a viewer offers, of which there is at least one.
type Selection struct {
	// Note says how they were chosen, if they were.
	Note      string
	Timelines []*Timeline
}

// A Transcriber gets the game of a record, with any warnings of why it may mislead.
type Transcriber func(context.Context, harness.Record) (t board.Transcript, warnings []string, err error)

// Selection explains the games that were found.
func (s *Search) Selection(ctx context.Context, transcribe Transcriber) (Selection, error) {
	finds, note, err := s.result()
	if err != nil {
		return Selection{}, err
	}
	selection := Selection{Note: userfile.Printable(note)}
	for _, found := range finds {
		timeline, err := s.timeline(ctx, found.records[:len(s.Entrants)], transcribe)
		if err != nil {
			return Selection{}, err
		}
		selection.Timelines = append(selection.Timelines, timeline)
	}
	return selection, nil
}

func (s *Search) timeline(ctx context.Context, records []harness.Record, transcribe Transcriber) (*Timeline, error) {
	b, seed := s.Plan.Boards[records[0].Board], records[0].Seed
	name := process.Mask(b.Name())
	timeline := &Timeline{
		Title: userfile.Printable(fmt.Sprintf("Board %s%s, start %v, seed %d", name, source.FileNote(b, records[0].Game), b.Start(), seed)),
		name:  fmt.Sprintf("board %.20s seed %d", name, seed),
	}
	var warnings []string
	for _, record := range records {
		transcript, doubts, err := transcribe(ctx, record)
		if err != nil {
			return nil, err
		}
		g, err := newGame(ctx, s.Plan.Entrants[record.Entrant].Name(), transcript, b.Weight())
		if err != nil {
			return nil, err
		}
		timeline.Games, warnings = append(timeline.Games, g), append(warnings, doubts...)
	}
	for _, warning := range warnings { // they quote commands, and what a bot printed
		timeline.Warnings = append(timeline.Warnings, userfile.Printable(process.Mask(warning)))
	}
	timeline.cutIntoSteps()
	return timeline, nil
}
