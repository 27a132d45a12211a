package tarok

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

func entrants(t *testing.T, names ...string) (all []Entrant) {
	t.Helper()
	for _, name := range names {
		entrant, err := ParseBot(name)
		require.NoError(t, err)
		all = append(all, entrant)
	}
	return all
}

// quitter gives up every game at its bid.
type quitter struct {
	Bot
	before func()
}

func (q quitter) Bid([]Card) (Bid, error) {
	q.before()
	return Bid{}, errors.New("gave up")
}

func quitting(name string, before func()) Entrant {
	return Entrant{Name: name, New: func(uint64) Bot { return quitter{dumbEntrant.New(0), before} }}
}

type output struct{ standings, csv, trace, statistics strings.Builder }

func run(ctx context.Context, all []Entrant, options tournament.Options) (*output, error) {
	o := new(output)
	options.Warn = func(io.Writer, string) {}
	return o, Event{Entrants: all, Logs: Logs{&o.csv, &o.trace, &o.statistics}}.Play(ctx, options, &o.standings)
}

func records(t *testing.T, text *strings.Builder) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

func TestEveryFourSitInAll24Ways(t *testing.T) {
	ways := map[seating]map[seating]bool{}
	for _, seats := range allSeatings(6) {
		four := seating(slices.Sorted(slices.Values(seats[:])))
		if ways[four] == nil {
			ways[four] = map[seating]bool{}
		}
		ways[four][seats] = true
	}
	assert.Len(t, ways, 15)
	assert.Len(t, allSeatings(6), 15*24)
	for _, seatings := range ways {
		assert.Len(t, seatings, 24)
	}
}

func TestWorkersDoNotChangeAnything(t *testing.T) {
	all := entrants(t, "strong:samples=1", "random", "dumb", "random")
	alone, err := run(t.Context(), all, tournament.Options{Deals: 3, Seed: 5, Workers: 1})
	require.NoError(t, err)
	together, err := run(t.Context(), all, tournament.Options{Deals: 3, Seed: 5, Workers: 3})
	require.NoError(t, err)
	assert.Equal(t, alone.standings.String(), together.standings.String())
	assert.Equal(t, alone.trace.String(), together.trace.String())
	assert.Equal(t, alone.statistics.String(), together.statistics.String())
	assert.Equal(t, 72, strings.Count(alone.statistics.String(), "Game "))
}

func TestStandingsAddUpTheGames(t *testing.T) {
	all := append(entrants(t, "random", "dumb", "dumb", "random"), quitting("=1+1", func() {}))
	o, err := run(t.Context(), all, tournament.Options{Deals: 2, Seed: 1, Format: tournament.CSV})
	require.NoError(t, err)
	totals := map[string]int{}
	for _, row := range records(t, &o.csv) {
		score, err := strconv.Atoi(row[6])
		require.NoError(t, err)
		totals[row[3]] += score
		require.Equal(t, strconv.Itoa(totals[row[3]]), row[7])
	}
	const games = 2 * 4 * 24
	assert.Equal(t, -285*games, totals["'=1+1"])
	previous := 285 * games
	for _, row := range records(t, &o.standings)[:len(all)] {
		total := totals[row[1]]
		mean, err := strconv.ParseFloat(row[4], 64)
		require.NoError(t, err)
		assert.InDelta(t, float64(total)/games, mean, 1e-9)
		assert.Equal(t, []string{strconv.Itoa(total), strconv.Itoa(games)}, row[7:9])
		assert.LessOrEqual(t, total, previous)
		previous = total
	}
}

func TestAnInterruptedGameIsNoForfeit(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	games := 0
	all := append(entrants(t, "dumb", "dumb", "dumb"), quitting("quitter", func() {
		if games++; games == 3 {
			stop()
		}
	}))
	o, err := run(ctx, all, tournament.Options{Deals: 1, Workers: 1})
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, records(t, &o.csv), 2*Seats)
}

func TestAFirstForfeitIsExplainedOnce(t *testing.T) {
	for _, workers := range []int{1, 3} {
		var warnings []string
		e := Event{
			Entrants: append(entrants(t, "dumb", "dumb", "dumb"), quitting("quitter", func() {})), OneTable: true,
		}
		warn := func(_ io.Writer, message string) { warnings = append(warnings, message) }
		require.NoError(t, e.Play(t.Context(), tournament.Options{Deals: 5, Workers: workers, Format: tournament.CSV, Warn: warn}, io.Discard))
		assert.Equal(t, []string{"quitter first forfeited in game 1: gave up"}, warnings)
	}
}
