package replay

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/board"
)

// Timeline is one game, or two of the same seed, in the steps that a viewer takes.
type Timeline struct {
	Title string
	// Warnings say why the games may mislead.
	Warnings []string
	Games    []*Game
	Steps    []Step
	// Divergence is the step at which two games part, or −1.
	Divergence int
	// First is the step at which a viewer opens: by default the divergence, or else the start.
	First int

	name string // a few words for the names of files
}

// Step holds a moment for each game of a timeline.
type Step [2]int

// cutIntoSteps has two games keep pace with each other until they part: they make each shared guess in the same step.
func (s *Timeline) cutIntoSteps() {
	s.Steps, s.Divergence = []Step{{}}, -1
	var end Step
	for i, g := range s.Games {
		end[i] = g.End()
	}
	if len(s.Games) == 2 {
		anchors, parted := align(s.Games[0], s.Games[1])
		for _, anchor := range anchors {
			s.stepTo(anchor)
		}
		if !parted {
			s.stepTo(end)
			return
		}
		s.Divergence, s.First = s.Last(), s.Last()
	}
	for at := s.Steps[s.Last()]; at != end; {
		at = Step{min(at[0]+1, end[0]), min(at[1]+1, end[1])}
		s.Steps = append(s.Steps, at)
	}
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
	first, second := s.ShortLabel(0, LabelWidth), s.ShortLabel(1, LabelWidth)
	if a.Start != b.Start && a.End() > 0 && b.End() > 0 {
		return fmt.Sprintf("They part at once, and get different layouts: %s starts at %v and %s at %v.", first, a.Start.Cell, second, b.Start.Cell)
	}
	return fmt.Sprintf("They part where %s %s and %s %s.", first, a.action(at[0]), second, b.action(at[1]))
}

// LabelWidth is the most columns that a label takes in a sentence, a heading or the name of a file.
const LabelWidth = 30

// ShortLabel cuts a game's label to a width. It keeps the place where the labels of two games begin to differ.
func (s *Timeline) ShortLabel(game, width int) string {
	label, other := []rune(s.Games[game].Label), []rune(s.Games[len(s.Games)-1-game].Label)
	shared := 0
	for len(s.Games) == 2 && shared < min(len(label), len(other)) && label[shared] == other[shared] {
		shared++
	}
	// Drop the start while the rest is too long, and the difference lies past two thirds of the width.
	short := string(label)
	for from := 1; from <= shared && ansi.StringWidth(short) > width; from++ {
		if ansi.StringWidth(string(label[from-1:shared])) < width*2/3 {
			break
		}
		short = "…" + string(label[from:])
	}
	return ansi.Truncate(short, width, "…")
}

var unfitForFiles = regexp.MustCompile(`[^\pL\d_]+`)

// FileStem returns the start of the names for a game's positions. Any system takes it, and tells it from the other game's.
func (s *Timeline) FileStem(game int) string {
	stem := func(game int) string {
		return strings.Trim(unfitForFiles.ReplaceAllString(s.name+" "+s.ShortLabel(game, LabelWidth), "-"), "-")
	}
	if len(s.Games) == 2 && strings.EqualFold(stem(0), stem(1)) {
		return stem(game) + []string{"-first", "-second"}[game]
	}
	return stem(game)
}

// FileName returns a name for a game's position at a step.
func (s *Timeline) FileName(game, step int) string {
	if moment := s.Steps[step][game]; moment < s.Games[game].End() {
		return fmt.Sprintf("%s-move%d.mine", s.FileStem(game), moment+1)
	}
	return s.FileStem(game) + "-end.mine"
}

// align returns the moments at which two games on one layout make the same
// decisions, and after them, if the games part, the moments at which they do.
func align(a, b *Game) (anchors []Step, parted bool) {
	if a.Start != b.Start { // each was dealt a layout for its own first cell
		return []Step{{}}, true
	}
	for from := (Step{}); ; {
		at := Step{a.nextGuess(from[0]), b.nextGuess(from[1])}
		if !alike(a, b, at) {
			return append(anchors, divergence([2]*Game{a, b}, from, at)), true
		}
		if at[0] == a.End() {
			return anchors, false
		}
		anchors, from = append(anchors, at), Step{at[0] + 1, at[1] + 1}
	}
}

// alike reports whether the next decisions, or ends, of two games are the same.
// A guess that both survive is, though one may have put off some safe cells.
// Where the games stop, those cells count.
func alike(a, b *Game, at Step) bool {
	endA, endB := at[0] == a.End(), at[1] == b.End()
	switch {
	case endA != endB, endA && a.Outcome != b.Outcome:
		return false
	case endA: // both may have gone on from their last guess by other safe moves
	case a.Moves[at[0]].Cell != b.Moves[at[1]].Cell:
		return false
	case !a.Layout.Mine(a.Moves[at[0]].Cell):
		return true
	}
	return a.After(at[0]).String() == b.After(at[1]).String()
}

// divergence returns the moments to show for two decisions that differ. The game
// with fewer cells open came to its decision first. The other may have had no
// need of one then: its moment is the first at which it opens a cell that the
// first game still had closed.
func divergence(games [2]*Game, from, at Step) Step {
	first, other := 0, 1
	if games[1].Opened(at[1]) < games[0].Opened(at[0]) {
		first, other = 1, 0
	}
	seen := games[first].After(at[first])
	for moment := from[other]; moment < at[other]; moment++ {
		if seen.Number(games[other].Moves[moment].Cell) == board.Closed {
			at[other] = moment
			break
		}
	}
	return at
}
