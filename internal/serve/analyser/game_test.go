package analyser

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestAnyFirstClickOnANoGuessBoardOpensTheRecommendedCell(t *testing.T) {
	for start, recommended := range map[string]int{"": 0, "opening": 2*9 + 2} {
		for click := range 81 {
			g := game{Board: "noguess:beginner", Start: start, Seed: strconv.Itoa(click + 1)}
			before, err := play(t.Context(), g)
			require.NoError(t, err)
			assert.True(t, before.Forced)
			assert.Equal(t, recommended, before.Guaranteed)

			g.Actions = []int{click}
			after, err := play(t.Context(), g)
			require.NoError(t, err)
			assert.NotEqual(t, "mine", after.Outcome)
			assert.NotEqual(t, byte('H'), after.Position.Cells[recommended])
		}
	}
}

func TestOtherFirstClicksOpenTheirOwnCell(t *testing.T) {
	for _, g := range []game{
		{Board: "beginner"}, {Board: "beginner", Start: "safe@0,0"}, {Board: "noguess:1"}, {Board: "noguess:1", Start: "safe@4,4"},
	} {
		g.Seed, g.Actions = "1", []int{80}
		round, err := g.replay(t.Context())
		require.NoError(t, err)
		assert.Equal(t, 80, round.Size().Index(round.Last), g)
	}
}

func TestEvilIsDealtWithAnyFirstClickSafe(t *testing.T) {
	s, err := play(t.Context(), game{Board: "evil", Seed: "1"})
	require.NoError(t, err)
	assert.Equal(t, []int{30, 20, 130, -1}, []int{s.Position.Width, s.Position.Height, s.Position.Mines, s.Guaranteed})
}

func linked(t *testing.T, link string) *Opened {
	t.Helper()
	opened, err := read(t.Context(), file{Data: []byte(link)})
	require.NoError(t, err)
	return opened
}

func TestAChordThatIsSureToLoseCostsTheWholeChance(t *testing.T) {
	g := linked(t, "#board=beginner&seed=276&moves=0.72.8.80.31.40.30.39.29.2.3.56.23.14.15.24.16.26.17.6.54.73.-64.-65.73").Game
	words, err := cost(t.Context(), aboutGame{*g})
	require.NoError(t, err)
	assert.Contains(t, words, "It cost exactly 50.0 points")
	found, err := review(t.Context(), *g)
	require.NoError(t, err)
	assert.Contains(t, found.Summary, "a mistake")
}

func TestThePriceOfAChordIsThatOfBruteForce(t *testing.T) {
	random, priced := rand.New(rand.NewPCG(2, 3)), 0
	for seed := 1; priced < 150; seed++ {
		g := game{Board: "3x4_3", Start: "safe", Seed: strconv.Itoa(seed), Actions: []int{random.IntN(12)}}
		before, err := g.replay(t.Context())
		require.NoError(t, err)
		position, size := before.Position(), before.Size()
		clue, number := position.Revealed(random.IntN(position.Opened()))
		around := slices.DeleteFunc(slices.Collect(size.Neighbours(clue)), func(c board.Cell) bool { return position.Number(c) != board.Closed })
		if before.Over() || len(around) < number+2 {
			continue
		}
		for range number {
			n := random.IntN(len(around))
			g.Actions = append(g.Actions, ^size.Index(around[n]))
			around = slices.Delete(around, n, n+1)
		}
		g.Actions = append(g.Actions, size.Index(clue))
		words, err := cost(t.Context(), aboutGame{g})
		require.NoError(t, err)
		var got float64
		if !strings.Contains(words, "It cost nothing") {
			_, err = fmt.Sscanf(words, "It cost exactly %f points", &got)
			require.NoError(t, err, words)
		}
		want := boardtest.ChordLoss(position, around, false) - slices.Min(boardtest.Losses(position, false))
		require.InDelta(t, 100*want, got, 0.0501, "%+v", g)
		priced++
	}
}

func TestAGameIsWordedAsItWasPlayed(t *testing.T) {
	g := game{Board: "beginner", Seed: "45", Actions: []int{0, 20}, Player: "prob"}
	found, err := review(t.Context(), g)
	require.NoError(t, err)
	assert.Equal(t, "prob took no needless risk and made no forced guess, and then a mistake that was sure to lose.", found.Summary)

	g.Actions = []int{^80, 80, 0, 0}
	s, err := play(t.Context(), g)
	require.NoError(t, err)
	assert.Equal(t, []int{^80, 0}, s.Actions, "a flagged cell and a number without its flags do nothing")

	g.Actions = []int{^0}
	advice, err := hint(t.Context(), g)
	require.NoError(t, err)
	assert.Contains(t, advice.Text, "Your flag is wrong: (0, 0) is safe")

	for _, name := range []string{"beginner", "noguess:beginner"} {
		first, err := weigh(t.Context(), subject{Game: &game{Board: name, Seed: "1"}})
		require.NoError(t, err)
		assert.Zero(t, slices.Max(first.Risks), name)
	}
}

func TestALinkCarriesAllThatTheOddsDependOn(t *testing.T) {
	flagged := position{Width: 3, Height: 1, Mines: 1, Cells: "FHH", Start: "safe@0,2"}
	for _, link := range []string{
		"#analysis=adabaaab9T&flags=ignore&objective=score&start=safe%400%2C2",
		"http://127.0.0.1:1/?board=3x1x1&analysis=adabaaab9T&start=safe@0,2&objective=score&flags=ignore",
		"#text=3x1x1%0AFHH%0Astart%20safe%400%2C2&objective=score&flags=ignore",
	} {
		opened := linked(t, link)
		assert.Equal(t, &Opened{Position: &flagged, IgnoreFlags: true, Objective: "score"}, opened, link)
	}
	text, err := save(t.Context(), subject{Position: flagged, IgnoreFlags: true})
	require.NoError(t, err)
	assert.Equal(t, "3x1x1\nHHH\nstart safe@0,2\n", text)
	found, err := weigh(t.Context(), subject{Position: *linked(t, text).Position})
	require.NoError(t, err)
	assert.Equal(t, []float64{0.5, 0.5, 0}, found.Risks)

	opened := linked(t, "localhost:8099/#board=beginner&seed=7&moves=0.-81&at=1\n")
	assert.Equal(t, &game{Board: "beginner", Seed: "7", Actions: []int{0, -81}}, opened.Game)
	assert.Equal(t, 1, opened.At)

	grid, err := read(t.Context(), file{Data: []byte("HH\n1H"), Mines: " 1"})
	require.NoError(t, err)
	assert.Equal(t, "HH1H", grid.Position.Cells)
	for mines, message := range map[string]string{"1.5": "1.5 is no number of mines", "200": "200 mines cannot lie in 3 closed cells"} {
		_, err = read(t.Context(), file{Data: []byte("HH\n1H"), Mines: mines})
		assert.ErrorContains(t, err, message)
	}
}

func FuzzRead(f *testing.F) {
	for _, link := range []string{"#board=1&seed=7&moves=0.-81&at=1", "#text=3x1x1%0AFHH&start=safe", "?analysis=adabaaab9T&start=contest&flags=x"} {
		f.Add(link)
	}
	f.Fuzz(func(t *testing.T, link string) {
		if strings.Contains(link, "noguess") { // which may take long to deal
			return
		}
		opened, err := read(t.Context(), file{Data: []byte(link)})
		if err == nil && opened.Game == nil {
			_, err := opened.Position.marked()
			require.NoError(t, err)
		} else if err == nil {
			require.LessOrEqual(t, opened.At, len(opened.Game.Actions))
		}
	})
}
