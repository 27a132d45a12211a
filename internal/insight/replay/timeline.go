package replay

import (
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Selection is the timelines that a viewer offers, of which there is at least one.
type Selection struct {
	// Note says how they were chosen, if they were.
	Note      string
	Timelines []*Timeline
}

// Timeline is one game, or two of the same seed, in the steps that a viewer takes.
type Timeline struct {
	Heading
	Games []*Game
	Steps []Step
	// Divergence is the step at which two games part, or −1.
	Divergence int
	// First is the step at which a viewer opens: by default the divergence, or else the start.
	First int
}

// Heading says what a timeline is of.
type Heading struct {
	Title string
	// Name is a few words for the names of files.
	Name string
	// Warnings say why the games may mislead.
	Warnings []string
}

// Step holds a moment for each game of a timeline.
type Step [2]int

// newTimeline takes one game or two. Two keep pace with each other until they part:
// they make each shared guess in the same step.
func newTimeline(heading Heading, games ...*Game) *Timeline {
	heading.Title = userfile.Printable(heading.Title)
	heading.Warnings = slices.Clone(heading.Warnings)
	for i, warning := range heading.Warnings {
		heading.Warnings[i] = userfile.Printable(warning)
	}
	s := &Timeline{Heading: heading, Games: games, Steps: []Step{{}}, Divergence: -1}
	var end Step
	for i, g := range games {
		end[i] = g.End()
	}
	if len(games) == 2 {
		anchors, parted := align(games[0], games[1])
		for _, anchor := range anchors {
			s.stepTo(anchor)
		}
		if !parted {
			s.stepTo(end)
			return s
		}
		s.Divergence, s.First = s.Last(), s.Last()
	}
	for at := s.Steps[s.Last()]; at != end; {
		at = Step{min(at[0]+1, end[0]), min(at[1]+1, end[1])}
		s.Steps = append(s.Steps, at)
	}
	return s
}

// stepTo adds steps, of at most one move in each game, so that both arrive together.
func (s *Timeline) stepTo(to Step) {
	from := s.Steps[s.Last()]
	a, b := to[0]-from[0], to[1]-from[1]
	for i, n := 1, max(a, b); i <= n; i++ {
		s.Steps = append(s.Steps, Step{from[0] + a*i/n, from[1] + b*i/n})
	}
}

// Last returns the last step.
func (s *Timeline) Last() int { return len(s.Steps) - 1 }

// StepOf returns the first step at which a game has reached a moment.
func (s *Timeline) StepOf(game, moment int) int {
	step, _ := slices.BinarySearchFunc(s.Steps, moment, func(at Step, moment int) int { return at[game] - moment })
	return step
}

// Stops returns the steps at which a game comes to a guess, in order.
func (s *Timeline) Stops() (steps []int) {
	for i, g := range s.Games {
		for _, moment := range g.Guesses() {
			steps = append(steps, s.StepOf(i, moment))
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// Verdict says where two games part. It is empty for a single game.
func (s *Timeline) Verdict() string {
	switch {
	case len(s.Games) == 1:
		return ""
	case s.Divergence < 0:
		return "They never part: they make the same guesses, and end alike."
	}
	a, b, at := s.Games[0], s.Games[1], s.Steps[s.Divergence]
	if a.Start != b.Start && a.End() > 0 && b.End() > 0 {
		return fmt.Sprintf("They part at once, and get different layouts: %s starts at %v and %s at %v.", a.Label, a.Start.Cell, b.Label, b.Start.Cell)
	}
	return fmt.Sprintf("They part where %s %s and %s %s.", a.Label, a.action(at[0]), b.Label, b.action(at[1]))
}
