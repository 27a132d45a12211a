package tally

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// board returns the index of a board, adding it if it is new.
func (j *joined) board(b board.Board) int {
	key := b.Key()
	if i := slices.Index(j.boardKeys, key); i >= 0 {
		return i
	}
	if list := source.ListOf(b); list != nil && slices.ContainsFunc(j.boards, func(other board.Board) bool {
		return other.Name() == b.Name() && source.ListOf(other).Hash() != list.Hash()
	}) {
		b = b.WithSource(list.Renamed(fmt.Sprintf("%s (%.8s)", b.Name(), list.Hash())))
	}
	j.boards, j.boardKeys = append(j.boards, b), append(j.boardKeys, key)
	return len(j.boards) - 1
}

// arrangeBoards gives the plan its boards: in the first run's order if that has
// them all, and otherwise sorted.
func (j *joined) arrangeBoards() {
	shownAs := j.presetsForSizes()
	var shown []int
	for _, i := range shownAs {
		if !slices.Contains(shown, i) {
			shown = append(shown, i)
		}
	}
	if len(shown) > len(j.inputs[0].boards) {
		slices.SortFunc(shown, func(a, b int) int { return compareBoards(j.boards[a], j.boards[b]) })
	}
	for _, i := range shown {
		j.plan.Boards = append(j.plan.Boards, j.boards[i])
	}
	for _, i := range shownAs {
		j.boardAt = append(j.boardAt, slices.Index(shown, i))
	}
}

// presetsForSizes returns, for each board, the index of the preset with its
// layouts, or else its own. A run that has both keeps them apart: its score counts each.
func (j *joined) presetsForSizes() []int {
	presets := make(map[string]int)
	for i, b := range j.boards {
		if source.IsPreset(b) {
			presets[b.LayoutKey()] = i
		}
	}
	shownAs := make([]int, len(j.boards))
	for i, b := range j.boards {
		preset, found := presets[b.LayoutKey()]
		hasBoth := func(in *Input) bool { return slices.Contains(in.boards, i) && slices.Contains(in.boards, preset) }
		shownAs[i] = i
		if found && !slices.ContainsFunc(j.inputs, hasBoth) {
			shownAs[i] = preset
		}
	}
	return shownAs
}

func compareBoards(a, b board.Board) int {
	key := func(b board.Board) []int {
		size, start := b.Size(), b.Start()
		return []int{int(stats.OneIf(!b.Uniform())), int(start.Rule), size.Height, size.Width, size.Mines, int(stats.OneIf(!start.Any)), start.Cell.Row, start.Cell.Col}
	}
	return cmp.Or(slices.Compare(key(a), key(b)), cmp.Compare(a.Name(), b.Name()))
}

// joinedSolver is one solver, in all the inputs that hold it.
type joinedSolver struct {
	runfolder.Solver
	looks string // the appearance of its label
	input int    // the first that holds it
	ofRun bool   // or else of files
	given bool   // the user gave its label, if it is of files
}

// runSolver returns the index of a run's next solver, adding it if it is new.
// Two solvers of one run stay two, however alike.
func (j *joined) runSolver(input int, s runfolder.Solver) int {
	in, looks := j.inputs[input], runfolder.Appearance(process.Mask(s.Label))
	for i, other := range j.solvers {
		if other.looks != looks || slices.Contains(in.solvers, i) || s.CheckPlaysAs(other.Solver) != nil {
			continue
		}
		if s.HasDefaultLabel() && !surelyOne(s, in.Run, j.inputs[other.input].Run) {
			continue
		}
		if other.Label == s.Label || in.Run.Plan.Index(other.Label) < 0 {
			j.solvers[i].NoteAssisted(s.Assisted)
			return i
		}
	}
	j.solvers = append(j.solvers, joinedSolver{Solver: s, looks: looks, input: input, ofRun: true})
	return len(j.solvers) - 1
}

// surelyOne reports whether two runs that describe a solver alike had the same one. A
// description misses a policy's weights, a module that a bot imports, and an edit in Go.
func surelyOne(s runfolder.Solver, a, b *runfolder.Run) bool {
	switch {
	case s.IsBuiltin() || strings.HasPrefix(s.Name, "java:"): // an entry's hash covers all its files
		return true
	case userfile.Same(a.Dir, b.Dir) || a.Digest != "" && a.Digest == b.Digest:
		return true
	case s.IsOwn():
		return a.Own.Same(b.Own)
	}
	first, second := a.Plan.Shard, b.Plan.Shard // of one run, as merge would take them
	return first.Count == second.Count && first.Index != second.Index && a.Plan.Seed == b.Plan.Seed && a.Plan.Games == b.Plan.Games
}

// fileSolver returns the index of a file's solver, adding it if it is new. It is that of another file only
// under a label that the user gave. Of the spellings of its label the shortest is kept, which is the plainest.
func (j *joined) fileSolver(input int, label string, given bool) int {
	looks := runfolder.Appearance(label)
	for i := range j.solvers {
		s := &j.solvers[i]
		if s.ofRun || s.looks != looks {
			continue
		}
		if given || s.given || s.input == input || userfile.Same(j.inputs[input].Path, j.inputs[s.input].Path) {
			if cmp.Or(len(label)-len(s.Label), cmp.Compare(label, s.Label)) < 0 {
				s.Label = label
			}
			return i
		}
	}
	j.solvers = append(j.solvers, joinedSolver{Solver: runfolder.Solver{Label: label}, looks: looks, input: input, given: given})
	return len(j.solvers) - 1
}

// arrangeSolvers gives the plan its solvers: the runs' as they were met, then
// the files' by label. One whose label is taken gets its input's name added.
func (j *joined) arrangeSolvers() {
	order := lists.Indices(j.solvers)
	if ofFiles := slices.IndexFunc(j.solvers, func(s joinedSolver) bool { return !s.ofRun }); ofFiles >= 0 {
		slices.SortFunc(order[ofFiles:], func(a, b int) int { return cmp.Compare(j.solvers[a].looks, j.solvers[b].looks) })
	}
	j.solverAt = make([]int, len(order))
	owners := make(map[string]int) // the input that has each appearance
	for at, i := range order {
		s := j.solvers[i]
		s.Label = process.Mask(s.Label)
		taken := func() bool {
			owner, used := owners[runfolder.Appearance(s.Label)]
			return used && (owner != s.input || !s.ofRun || j.plan.Index(s.Label) >= 0)
		}
		for label, try := s.Label, 0; taken(); try++ {
			s.Label = fmt.Sprintf("%s (%s)", label, nameOfInput(j.inputs[s.input].Path, try))
		}
		owners[runfolder.Appearance(s.Label)], j.solverAt[i] = s.input, at
		j.plan.Solvers = append(j.plan.Solvers, s.Solver)
	}
	tellVersionsApart(j.plan.Solvers)
}

// nameOfInput returns a longer name for each further try.
func nameOfInput(path string, try int) string {
	switch try {
	case 0:
		return filepath.Base(path)
	case 1:
		return path
	}
	return fmt.Sprint(path, " ", try)
}

// tellVersionsApart renames the strategies of one command whose files differ,
// so that nothing takes them for one strategy with other settings.
func tellVersionsApart(solvers []runfolder.Solver) {
	typed := slices.Clone(solvers)
	for i, s := range typed {
		// Only the files that all its namesakes have count: a sweep may go over files.
		common, differs := maps.Clone(s.Files), false
		for _, other := range typed {
			for name, hash := range s.Files {
				if theirs := other.Files[name]; other.Name == s.Name && theirs == "" {
					delete(common, name)
				} else if other.Name == s.Name && theirs != hash {
					differs = true
				}
			}
		}
		if differs {
			solvers[i].Name += fmt.Sprintf(" (%.4x)", sha256.Sum256(fmt.Append(nil, common)))
		}
	}
}
