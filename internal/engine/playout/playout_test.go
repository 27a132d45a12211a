package playout

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// guesses returns the positions in which some games had to guess.
func guesses(t testing.TB, b board.Board, games int64) (all []*odds.Table) {
	for n := range games {
		var opened []board.Cell
		for {
			game, engine := new(board.Game), new(prob.Engine)
			game.Deal(b, b.Seed(1, n))
			if len(opened) > 0 && game.Open(opened...) != board.Playing {
				break
			}
			outcome := board.Playing
			for outcome == board.Playing {
				safe, err := engine.Safe(game.Position())
				require.NoError(t, err)
				if len(safe) == 0 {
					break
				}
				opened, outcome = append(opened, safe...), game.Open(safe...)
			}
			if outcome != board.Playing {
				break
			}
			known, err := engine.Odds(game.Position())
			require.NoError(t, err)
			table, cell := (*odds.Ref)(known).Table(), known.Safest()[0]
			require.NoError(t, table.Tidy())
			all, opened = append(all, table), append(opened, cell)
		}
	}
	return all
}

// rivals returns the best few guesses by the static rating.
func rivals(t testing.TB, table *odds.Table, objective guess.Objective, most int) []guess.Candidate {
	chooser, err := guess.New(guess.At(objective, 0))
	require.NoError(t, err)
	require.NoError(t, chooser.Ranker.Survey(table))
	all := chooser.Ranker.Candidates()
	return all[:min(len(all), most)]
}

func cellsOf(rated []guess.Candidate) []grid.Index {
	return lists.Map(rated, func(c guess.Candidate) grid.Index { return c.Cell })
}

func play(tb testing.TB, player *Player, root *odds.Table, firsts []grid.Index, seed uint64, worths []float64) (work int) {
	tb.Helper()
	work, err := player.Play(root, firsts, seed, worths)
	require.NoError(tb, err)
	return work
}

func TestAGameThatIsGivenUpIsAnErrorAndNoLoss(t *testing.T) {
	player, err := New(guess.At(guess.Win, 0))
	require.NoError(t, err)
	root := guesses(t, board.Presets()[3], 1)[0]
	firsts, worths := cellsOf(rivals(t, root, guess.Win, 2)), make([]float64, 2)
	player.GuessBy(func(*odds.Table) (board.Cell, error) { return board.Cell{}, frontier.ErrTooWide })
	_, err = player.Play(root, firsts, 1, worths)
	require.ErrorIs(t, err, frontier.ErrTooWide)
	player.GuessBy(nil)
	play(t, player, root, firsts, 1, worths)
}

func TestGamesThatMeetAreWorthWhatTheyWouldBeAlone(t *testing.T) {
	for _, objective := range []guess.Objective{guess.Score, guess.Win} {
		player, err := New(guess.At(objective, 0))
		require.NoError(t, err)
		var gaps []float64
		var workAlone, workTogether int
		for n, root := range guesses(t, board.Presets()[2], 150) {
			cells := cellsOf(rivals(t, root, objective, 4))
			together, alone := make([]float64, len(cells)), make([]float64, 1)
			for seed := range uint64(4) {
				seed = rng.Hash(uint64(n), seed)
				workTogether += play(t, player, root, cells, seed, together)
				for k := range cells {
					workAlone += play(t, player, root, cells[k:k+1], seed, alone)
					gaps = append(gaps, together[k]-alone[0])
				}
			}
		}
		mean, spread := stat.MeanStdDev(gaps, nil)
		assert.InDelta(t, 0, mean, 4*stat.StdErr(spread, float64(len(gaps))), objective)
		assert.Less(t, spread, 0.05, "they differ only in when they begin to take their real risks")
		assert.Less(t, workTogether, workAlone*4/5)
	}
}

// Opening (0, 2) wins 285 of the 360 layouts, and nothing wins more.
func TestPlayoutsOverruleAWrongRating(t *testing.T) {
	const c = board.Closed
	position, err := board.NewPosition([][]int{{c, c, c, c, c}, {c, 1, c, c, c}, {c, 3, c, c, c}, {c, c, c, c, c}}, 5)
	require.NoError(t, err)
	known, err := prob.Analyze(position)
	require.NoError(t, err)
	table := (*odds.Ref)(known).Table()
	best, risky := table.State().Index(board.Cell{Col: 2}), table.State().Index(board.Cell{Row: 3, Col: 1})
	player, err := New(guess.At(guess.Win, 0))
	require.NoError(t, err)

	rated := []guess.Candidate{{Cell: risky, Safety: 1 - table.Risk(risky), Value: 1}, {Cell: best, Value: 0.99}}
	choose := func(workPerWin float64, work int, late bool) (grid.Index, int) {
		cell, spent, err := player.best(table, rated, limits{guess.Playouts{WorkPerWin: workPerWin, Horizon: 32}, work, func() bool { return late }})
		require.NoError(t, err)
		return cell, spent
	}
	cell, work := choose(1e13, odds.Second, false)
	assert.Equal(t, best, cell)
	assert.Less(t, work, 100*odds.Millisecond, "it stops once it is sure")

	cell, _ = choose(1e13, 1, false)
	assert.Equal(t, risky, cell, "with no work to spend")
	cell, work = choose(1e13, odds.Second, true)
	assert.Equal(t, risky, cell, "with no time left")
	assert.Zero(t, work)
	_, work = choose(odds.Millisecond, odds.Second, false)
	assert.Zero(t, work, "where a game is not worth it")
}

func TestShortPlayoutsAgreeWithWholeOnes(t *testing.T) {
	player, err := New(guess.At(guess.Score, 0))
	require.NoError(t, err)
	var short, whole []float64
	for n, root := range guesses(t, board.Presets()[3], 12) {
		const layouts = 30
		rated := rivals(t, root, guess.Score, 1)
		values, stake, err := player.Values(root, rated, guess.Playouts{Careful: 3, Horizon: 56}, layouts, uint64(n))
		require.NoError(t, err)
		mean, worth := 0.0, make([]float64, 1)
		for layout := range uint64(layouts) {
			play(t, player, root, cellsOf(rated), rng.Hash(layout), worth)
			mean += (worth[0] - player.worthIfLost(root.State())) / layouts
		}
		short, whole = append(short, values[0]*stake), append(whole, mean)
	}
	assert.InEpsilon(t, stat.Mean(whole, nil), stat.Mean(short, nil), 0.05)
	assert.Greater(t, stat.Correlation(short, whole, nil), 0.95)
}

func TestExcessIsCloseToTheNormalDistributions(t *testing.T) {
	for z := 0.0; z < 5; z += 0.1 {
		assert.InDelta(t, distuv.UnitNormal.Prob(z)-z*distuv.UnitNormal.Survival(z), excess(z), 0.006)
	}
}

// BenchmarkPlay times playouts from the guesses of preset 4: of one move, and of the best five together.
func BenchmarkPlay(b *testing.B) {
	roots := guesses(b, board.Presets()[3], 100)
	for _, objective := range []guess.Objective{guess.Score, guess.Win} {
		for _, moves := range []int{1, 5} {
			firsts := lists.Map(roots, func(root *odds.Table) []grid.Index { return cellsOf(rivals(b, root, objective, moves)) })
			b.Run(fmt.Sprintf("%s/%d", objective, moves), func(b *testing.B) {
				player, err := New(guess.At(objective, 0))
				require.NoError(b, err)
				worths, played := make([]float64, moves), 0
				for n := 0; b.Loop(); n++ {
					play(b, player, roots[n%len(roots)], firsts[n%len(roots)], rng.Hash(uint64(n)), worths)
					played += len(firsts[n%len(roots)])
				}
				b.ReportMetric(float64(played)/b.Elapsed().Seconds(), "playouts/s")
			})
		}
	}
}

// BenchmarkShort is BenchmarkPlay for the short playouts of search's default effort, of the best five moves.
func BenchmarkShort(b *testing.B) {
	roots := guesses(b, board.Presets()[3], 100)
	for _, objective := range []guess.Objective{guess.Score, guess.Win} {
		rated := lists.Map(roots, func(root *odds.Table) []guess.Candidate { return rivals(b, root, objective, 5) })
		b.Run(string(objective), func(b *testing.B) {
			config := guess.At(objective, guess.DefaultEffort)
			chooser, err := guess.New(config)
			require.NoError(b, err)
			player, err := New(config)
			require.NoError(b, err)
			played := 0
			for n := 0; b.Loop(); n++ {
				values, _, err := player.Values(roots[n%len(roots)], rated[n%len(roots)], chooser.Playouts(), lookEvery, uint64(n))
				require.NoError(b, err)
				played += lookEvery * len(values)
			}
			b.ReportMetric(float64(played)/b.Elapsed().Seconds(), "playouts/s")
		})
	}
}
