package playout

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/solver/prob"
)

func guesserWith(t *testing.T, config guess.Config, m *memory) *Guesser {
	g, err := NewGuesser(config)
	require.NoError(t, err)
	g.memory = func() *memory { return m }
	return g
}

// decisions plays one game, and returns each guess with the work that it left.
func decisions(t *testing.T, g *Guesser, b board.Board, n int64) (all [][2]int) {
	var (
		game   board.Game
		engine prob.Engine
	)
	game.Deal(b, b.Seed(1, n))
	g.Begin()
	for outcome := board.Playing; outcome == board.Playing; {
		cells, err := engine.Safe(game.Position())
		assert.NoError(t, err) //nolint:testifylint // workers may not stop the test
		if len(cells) == 0 {
			known, err := engine.Odds(game.Position())
			assert.NoError(t, err) //nolint:testifylint // likewise
			table := (*odds.Ref)(known).Table()
			choice, err := g.Choose(table, 0)
			assert.NoError(t, err)
			all, cells = append(all, [2]int{int(choice.Cell), g.left}), []board.Cell{table.State().Cell(choice.Cell)}
		}
		outcome = game.Open(cells...)
	}
	return all
}

func (m *memory) count() (kept, uses int) {
	for n := range m.buckets {
		kept += m.buckets[n].kept
		for _, d := range m.buckets[n].decisions {
			uses += int(d.uses)
		}
	}
	return kept, uses
}

func TestMovesDoNotDependOnWhatIsRemembered(t *testing.T) {
	const games, workers = 40, 3
	b := boardtest.Board(t, "6x6_7", "safe@0,0")
	configs := []guess.Config{guess.At(guess.Win, 3), guess.At(guess.Score, guess.DefaultEffort)}
	roomy, full := newMemory(1024), newMemory(1)
	for _, config := range configs {
		var alone [games][][2]int
		for n := range alone {
			alone[n] = decisions(t, guesserWith(t, config, newMemory(1)), b, int64(n))
		}
		for _, m := range []*memory{roomy, full} {
			var group sync.WaitGroup
			for worker := range workers {
				g := guesserWith(t, config, m)
				group.Go(func() {
					for n := worker; n < games; n += workers {
						assert.Equal(t, alone[n], decisions(t, g, b, int64(n)), "game %d", n)
					}
				})
			}
			group.Wait()
		}
	}
	_, uses := roomy.count()
	assert.Greater(t, uses, games/2, "decisions were recalled")
	kept, _ := full.count()
	assert.Greater(t, kept, 10*len(full.buckets[0].decisions), "decisions were displaced")
}

func TestAHurriedChoiceIsNotKept(t *testing.T) {
	m := newMemory(1)
	table := guesses(t, boardtest.Board(t, "9x9_20", "safe@0,0"), 3)[0]
	g := guesserWith(t, guess.At(guess.Win, 3), m)
	choice, err := g.Choose(table, awake.Now())
	require.NoError(t, err)
	require.True(t, choice.Hurried)
	kept, _ := m.count()
	assert.Zero(t, kept)

	_, err = g.Choose(table, 0)
	require.NoError(t, err)
	kept, _ = m.count()
	assert.Equal(t, 1, kept)
}

func TestADecisionInUseOutlastsThoseThatAreNot(t *testing.T) {
	m, common := newMemory(1), decision{key: key{1}, work: 1, cell: 7}
	m.keep(common)
	for n := range uint64(1000) {
		recalled, known := m.recall(common.key)
		require.True(t, known)
		require.Equal(t, common.cell, recalled.cell)
		m.keep(decision{key: key{2, n}, work: 1})
	}
}
