package poison

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

func entrants(t *testing.T, names string) (all []Entrant) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		entrant, err := ParseBuiltin(name)
		require.NoError(t, err)
		all = append(all, entrant)
	}
	return all
}

func runTournament(t *testing.T, players, workers int, all []Entrant) *tournament.Standings {
	t.Helper()
	rules := Standard(players)
	rules.Rounds = 1
	l, err := NewTournament(rules, all)
	require.NoError(t, err)
	standings, err := l.standings(t.Context(), tournament.Options{Deals: 4, Seed: 1, Workers: workers, Warn: func(io.Writer, string) {}})
	require.NoError(t, err)
	return standings
}

// With shared deals and every seat for everyone, luck cancels exactly.
func TestEqualBotsDrawExactly(t *testing.T) {
	for players, share := range map[int]float64{2: 50, 3: 100.0 / 3, 4: 25, 7: 25, 20: 25} {
		standings := runTournament(t, players, 1, entrants(t, "optimal optimal optimal optimal"))
		for i := range 4 {
			assert.InDelta(t, share, standings.Mean(i).Value, 1e-9, "%d players", players)
		}
	}
}

func TestWorkersDoNotChangeResults(t *testing.T) {
	all := entrants(t, "random strong:work=1 dump collect")
	alone := runTournament(t, 3, 1, all)
	together := runTournament(t, 3, 3, all)
	assert.Equal(t, alone, together)
}

type quitter struct{}

func (quitter) Choose(context.Context, *State) (Move, error) {
	return Move{}, errors.New("crash")
}

func TestOffenderWinsFromNoneOfItsSeats(t *testing.T) {
	all := append(entrants(t, "simple"), Entrant{New: func(*rand.Rand) Bot { return quitter{} }})
	standings := runTournament(t, 5, 1, all)
	assert.Equal(t, "100 0 [0 8]", fmt.Sprintf("%.0f %.0f %v", standings.Mean(0).Value, standings.Mean(1).Value, standings.Forfeits().Values))
}

func TestTournamentLimits(t *testing.T) {
	for count, want := range map[int]string{1: "2 to 32 bots, not 1", 33: "2 to 32 bots, not 33", 32: "need 9617286240 games a deal"} {
		_, err := NewTournament(Standard(16), entrants(t, strings.Repeat("simple ", count)))
		assert.ErrorContains(t, err, want)
	}
}
