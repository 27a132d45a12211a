package value_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/endgame"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/prob"
	"github.com/sweeplab/sweeplab/solver/value"
)

const golf = "????? / ?1??? / ?3??? / ?????"

func oddsOf(tb testing.TB, position board.Position) *prob.Odds {
	tb.Helper()
	known, err := prob.Analyze(position)
	require.NoError(tb, err)
	return known
}

// bruteForce returns the value of each cell in row-major order.
func bruteForce(position board.Position, objective value.Objective) []float64 {
	values := boardtest.Losses(position, objective == value.Score)
	for n, loss := range values {
		if objective == value.Score {
			loss /= float64(position.Size().SafeCells())
		}
		values[n] = 1 - loss
	}
	return values
}

func requireExact(t *testing.T, position board.Position, known *prob.Odds) {
	t.Helper()
	size := position.Size()
	for _, objective := range []value.Objective{value.Win, value.Score} {
		want, e := bruteForce(position, objective), value.Endgame{Objective: objective}
		moves, err := e.Values(known)
		require.NoError(t, err)
		require.Len(t, moves, size.Height*size.Width-position.Opened())
		for _, m := range moves {
			require.InDelta(t, want[size.Index(m.Cell)], m.Value, 1e-12, "%v%v for the %s", position, m.Cell, objective)
		}
		best, err := e.Best(known)
		require.NoError(t, err)
		require.InDelta(t, slices.Max(want), best.Value, 1e-12)
		require.InDelta(t, slices.Max(want), want[size.Index(best.Cell)], 1e-12)
	}
}

func TestEndgamesEqualBruteForceAlsoAfterASupposition(t *testing.T) {
	random, supposed := rand.New(rand.NewPCG(1, 2)), 0
	var whatIf prob.WhatIf
	for range 250 {
		position := boardtest.Midgame(t, random, 12)
		known := oddsOf(t, position)
		cell, number := known.Safest()[0], random.IntN(3)
		_, after, err := whatIf.Suppose(known, cell, number)
		require.NoError(t, err)
		requireExact(t, position, known) // which must not spoil the supposition
		if after != nil && position.Opened()+1 < position.Size().SafeCells() {
			requireExact(t, boardtest.With(t, position, cell, number), after)
			supposed++
		}
	}
	assert.Greater(t, supposed, 50)
}

func firstSafest(turn prob.Turn) board.Cell { return turn.Odds.Safest()[0] }

// playedOut returns the mean result of a move over all layouts, when firstSafest makes the guesses after it.
func playedOut(t *testing.T, position board.Position, first board.Cell, objective value.Objective) float64 {
	known, sum := oddsOf(t, position), 0.0
	var game board.Game
	for layout, err := range known.EachLayout() {
		require.NoError(t, err)
		require.NoError(t, game.ResetTo(position, layout))
		outcome := game.Open(first)
		for outcome == board.Playing {
			outcome = game.Open(oddsOf(t, game.Position()).Safest()[0])
		}
		if objective == value.Score || outcome == board.Win {
			sum += float64(game.Position().Opened()) / float64(position.Size().SafeCells())
		}
	}
	return sum / known.Layouts()
}

func TestPlayoutsUnderTheCallersGuessEstimateWhatEveryLayoutGives(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var values, leads []float64 // errors in standard errors
	for seed := range uint64(300) {
		position, objective := boardtest.Midgame(t, random, 14), []value.Objective{value.Win, value.Score}[seed%2]
		closed := slices.DeleteFunc(slices.Collect(position.Size().Cells()), func(c board.Cell) bool { return position.Number(c) != board.Closed })
		cells := []board.Cell{closed[0], closed[len(closed)-1]}
		watchful := func(turn prob.Turn) board.Cell {
			if seed < programtest.Size[uint64](10, 300) {
				require.Zero(t, turn.Odds.SafeCount())
				require.Equal(t, oddsOf(t, turn.Position).Layouts(), turn.Odds.Layouts(), "the position is that of the odds")
			}
			return firstSafest(turn)
		}
		moves, err := value.Playouts{Objective: objective, Layouts: 200, Seed: seed, Guess: watchful}.Values(oddsOf(t, position), cells...)
		require.NoError(t, err)
		first, second := playedOut(t, position, cells[0], objective), playedOut(t, position, cells[1], objective)
		if moves[0].Error > 1e-9 {
			values = append(values, (moves[0].Value-first)/moves[0].Error)
		} else {
			require.InDelta(t, first, moves[0].Value, 0.03, "%v", position)
		}
		if moves[1].LeadError > 1e-9 {
			leads = append(leads, (moves[1].Value-moves[0].Value-second+first)/moves[1].LeadError)
		}
	}
	for _, errors := range [][]float64{values, leads} {
		require.Greater(t, len(errors), 80)
		var sum, squares float64
		for _, z := range errors {
			sum, squares = sum+z, squares+z*z
		}
		count := float64(len(errors))
		assert.Less(t, math.Abs(sum), 3.5*math.Sqrt(count), "no bias")
		assert.InDelta(t, 1, math.Sqrt(squares/count), 0.25, "the errors are as large as they are said to be")
	}
}

func TestAnswersDoNotDependOnEarlierOnes(t *testing.T) {
	known, p := oddsOf(t, boardtest.Position(t, 5, golf)), value.Playouts{Layouts: 20, Seed: 3}
	want, err := p.Values(known)
	require.NoError(t, err)
	_, err = value.Playouts{Guess: firstSafest}.Values(oddsOf(t, boardtest.Position(t, 2, "1??? / ????")))
	require.NoError(t, err)
	got, err := p.Values(known)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

// questions has every call that takes odds, about a cell if it takes one.
func questions(cell board.Cell) map[string]func(*prob.Odds) error {
	return map[string]func(*prob.Odds) error{
		"Endgame.Values":  func(o *prob.Odds) error { _, err := value.Endgame{}.Values(o, cell); return err },
		"Playouts.Values": func(o *prob.Odds) error { _, err := value.Playouts{}.Values(o, cell); return err },
		"Suppose":         func(o *prob.Odds) error { _, _, err := new(prob.WhatIf).Suppose(o, cell, 1); return err },
		"Best":            func(o *prob.Odds) error { _, err := value.Endgame{}.Best(o); return err },
		"Sample":          func(o *prob.Odds) error { _, err := o.Sample(rand.New(rand.NewPCG(1, 1))); return err },
		"EachLayout": func(o *prob.Odds) (last error) {
			for _, err := range o.EachLayout() {
				last = err
			}
			return last
		},
	}
}

func TestOddsThatCannotBeUsedGiveErrors(t *testing.T) {
	position, other, cell := boardtest.Position(t, 5, golf), boardtest.Position(t, 1, "?1"), board.Cell{}
	stale := func(use func(*prob.Engine)) *prob.Odds {
		var engine prob.Engine
		known, err := engine.Odds(position)
		require.NoError(t, err)
		use(&engine)
		return known
	}
	supposed := func(whatIf *prob.WhatIf, before *prob.Odds) *prob.Odds {
		_, after, err := whatIf.Suppose(before, board.Cell{Col: 4}, 1)
		require.NoError(t, err)
		return after
	}
	var again prob.WhatIf
	replaced := supposed(&again, oddsOf(t, position))
	supposed(&again, oddsOf(t, position))
	var orphan *prob.Odds
	stale(func(e *prob.Engine) {
		known, _ := e.Odds(position)
		orphan = supposed(new(prob.WhatIf), known)
		e.Reset()
	})
	lattice := strings.Repeat(strings.Repeat("?", 61)+" "+strings.Repeat("?3", 30)+"? ", 30) + strings.Repeat("?", 61)
	for want, unusable := range map[string][]*prob.Odds{
		"the odds are stale": {
			stale((*prob.Engine).Reset), stale(func(e *prob.Engine) { _, _ = e.Safe(other) }), stale(func(e *prob.Engine) { _, _ = e.Odds(other) }), replaced, orphan,
		},
		"there are no odds": {nil, new(prob.Odds)},
		"too tangled":       {oddsOf(t, boardtest.Position(t, 1050, lattice))},
	} {
		for name, ask := range questions(cell) {
			for n, known := range unusable {
				assert.ErrorContains(t, ask(known), want, "%s of odds %d", name, n)
			}
		}
	}
	for name, ask := range questions(cell) {
		assert.NoError(t, ask(stale(func(e *prob.Engine) { _, _ = e.Safe(position) })), "%s, after the same position", name)
	}
}

func TestQuestionsWithoutAnAnswerGiveErrors(t *testing.T) {
	position := boardtest.Position(t, 5, golf)
	known := oddsOf(t, position)
	for _, cell := range []board.Cell{{Row: -1}, {Col: 5}, {Row: 1, Col: 1}, {Row: math.MaxInt}} {
		for _, name := range []string{"Endgame.Values", "Playouts.Values", "Suppose"} {
			assert.ErrorContains(t, questions(cell)[name](known), "closed cell", name)
		}
		_, err := value.Playouts{Guess: func(prob.Turn) board.Cell { return cell }}.Values(known)
		assert.ErrorContains(t, err, "in a playout is no move")
	}
	for _, e := range []value.Endgame{{Layouts: 359}, {Work: 1000}} {
		_, err := e.Best(known)
		assert.ErrorIs(t, err, value.ErrTooLarge)
		_, err = e.Values(known)
		assert.ErrorIs(t, err, value.ErrTooLarge)
	}
	_, err := value.Endgame{Layouts: math.MaxInt}.Best(oddsOf(t, boardtest.Position(t, 10, strings.Repeat("????????? ", 9))))
	assert.ErrorIs(t, err, value.ErrTooLarge)
	_, err = value.Endgame{Objective: "wins"}.Best(known)
	assert.ErrorContains(t, err, "use win or score")
	_, err = value.Endgame{Work: -1}.Best(known)
	assert.ErrorContains(t, err, "-1 of work")
	_, err = value.Playouts{Layouts: 1}.Values(known)
	assert.ErrorContains(t, err, "use 2 or more")
	_, err = value.Endgame{}.Best(oddsOf(t, boardtest.Position(t, 1, "?1")))
	assert.ErrorContains(t, err, "the game is won")

	var engine prob.Engine
	known, err = engine.Odds(position)
	require.NoError(t, err)
	meddling := func(turn prob.Turn) board.Cell {
		_, _ = engine.Odds(turn.Position)
		return firstSafest(turn)
	}
	_, err = value.Playouts{Guess: meddling}.Values(known)
	assert.ErrorContains(t, err, "the odds are stale")
}

// guesses returns positions from expert games that need a guess, and have so many layouts.
func guesses(b *testing.B, fewest, most float64) (found []*prob.Odds) {
	expert := boardtest.Board(b, "expert", "safe@0,0")
	for seed := int64(1); len(found) < 40; seed++ {
		var game board.Game
		game.Deal(expert, seed)
		for outcome := board.Playing; outcome == board.Playing; {
			known := oddsOf(b, game.Position())
			if known.SafeCount() == 0 && fewest <= known.Layouts() && known.Layouts() <= most {
				require.NoError(b, (*odds.Ref)(known).Table().Tidy())
				found = append(found, known)
			}
			outcome = game.Open(known.Safest()...)
		}
	}
	return found
}

// pair times a public call and the engine's own in turns, and reports the ratio.
func pair(b *testing.B, positions []*prob.Odds, public func(*prob.Odds), internal func(*odds.Table)) {
	var spent [2]time.Duration
	for turn := 0; b.Loop(); turn++ {
		for _, side := range [2]int{turn % 2, 1 - turn%2} {
			began := time.Now()
			for _, known := range positions {
				if side == 0 {
					public(known)
				} else {
					internal((*odds.Ref)(known).Table())
				}
			}
			spent[side] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "public/internal")
}

func BenchmarkEndgame(b *testing.B) {
	for name, limits := range map[string][2]float64{"2 to 30 layouts": {2, 30}, "up to 500": {31, 500}} {
		b.Run(name, func(b *testing.B) {
			var prover endgame.Prover
			pair(b, guesses(b, limits[0], limits[1]), func(known *prob.Odds) { _, _ = value.Endgame{}.Best(known) }, func(table *odds.Table) {
				prover.Take(table)
				prover.Best(endgame.Options{Work: endgame.AmpleWork(endgame.UsualLayouts)}, 1)
			})
		})
	}
}

func BenchmarkPlayouts(b *testing.B) {
	player, err := playout.New(guess.At(guess.Win, 0))
	require.NoError(b, err)
	const layouts = 20
	pair(b, guesses(b, 31, math.Inf(1)), func(known *prob.Odds) { _, _ = value.Playouts{Layouts: layouts}.Values(known, known.Safest()[0]) }, func(table *odds.Table) {
		first, worth := []grid.Index{table.State().Index(table.Safest()[0])}, make([]float64, 1)
		for layout := range uint64(layouts) {
			_, _ = player.Play(table, first, rng.Hash(0, layout), worth)
		}
	})
}

func BenchmarkEachLayout(b *testing.B) {
	pair(b, guesses(b, 31, 500), func(known *prob.Odds) {
		for range known.EachLayout() {
			continue
		}
	}, func(table *odds.Table) {
		for mined := range table.EachLayout {
			table.LayoutOf(mined)
		}
	})
}

func BenchmarkSuppose(b *testing.B) {
	var whatIf prob.WhatIf
	var after odds.Table
	pair(b, guesses(b, 2, math.Inf(1)), func(known *prob.Odds) {
		cell := known.Safest()[0]
		for number := range 9 {
			_, _, _ = whatIf.Suppose(known, cell, number)
		}
	}, func(table *odds.Table) {
		cell := table.State().Index(table.Safest()[0])
		for number := range 9 {
			_, _ = after.Suppose(table, cell, number)
		}
	})
}
