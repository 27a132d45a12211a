package poison

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

const (
	maxEntrants     = 32
	maxGamesPerDeal = 10_000
)

// Tournament plays each deal at a table for every group of entrants that fills one,
// or at one table for all if they are fewer than the players. The group sits in
// an order drawn for the deal, repeated round the table, and then moves on a seat
// for each game until everyone has had every seat.
type Tournament struct {
	rules     Rules
	entrants  []Entrant
	groupSize int
	groups    [][]int
}

// NewTournament refuses a tournament that is past a limit.
func NewTournament(rules Rules, entrants []Entrant) (*Tournament, error) {
	if len(entrants) < 2 || len(entrants) > maxEntrants {
		return nil, fmt.Errorf("a tournament is for 2 to %d bots, not %d", maxEntrants, len(entrants))
	}
	size := min(rules.Players, len(entrants))
	if games := int64(combin.Binomial(len(entrants), size)) * int64(size); games > maxGamesPerDeal {
		return nil, fmt.Errorf("%d bots at tables of %d need %d games a deal, and the limit is %d: enter fewer bots",
			len(entrants), rules.Players, games, maxGamesPerDeal)
	}
	return &Tournament{rules, entrants, size, combin.Combinations(len(entrants), size)}, nil
}

// dealResult is all the games of a deal.
type dealResult struct {
	// wins[a][b] sums a's shares of the win, at tables with b. With a = b, at all tables.
	wins     [][]float64
	forfeits []forfeit
}

type forfeit struct {
	entrant int
	Forfeit
}

func (t *Tournament) playDeal(ctx context.Context, deal tournament.Deal) (dealResult, error) {
	result := dealResult{wins: tournament.Square(len(t.entrants))}
	// It matters much who plays after whom, and rotation alone never changes that.
	random := rand.New(rand.NewPCG(deal.Seed, 0))
	for _, group := range t.groups {
		order := slices.Clone(group)
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for shift := range order {
			if err := t.playGame(ctx, deal.Seed, slices.Concat(order[shift:], order[:shift]), &result); err != nil {
				return dealResult{}, err
			}
		}
	}
	return result, nil
}

func (t *Tournament) playGame(ctx context.Context, seed uint64, order []int, result *dealResult) error {
	entrantAt := func(player int) int { return order[player%len(order)] }
	game := Game{Rules: t.rules, Seed: seed, Seats: make([]Entrant, t.rules.Players)}
	for player := range game.Seats {
		game.Seats[player] = t.entrants[entrantAt(player)]
	}
	outcome, err := game.Play(ctx)
	if err != nil {
		return err
	}
	winners := outcome.Winners()
	if f := outcome.Forfeit; f != nil {
		offender := entrantAt(f.Player)
		result.forfeits = append(result.forfeits, forfeit{offender, *f})
		winners = slices.DeleteFunc(winners, func(player int) bool { return entrantAt(player) == offender })
	}
	for _, player := range winners {
		for _, other := range order {
			result.wins[entrantAt(player)][other] += 1 / float64(len(winners))
		}
	}
	return nil
}

// Play plays the deals, and writes the standings.
func (t *Tournament) Play(ctx context.Context, options tournament.Options, out io.Writer) error {
	standings, err := t.standings(ctx, options)
	if err != nil {
		return err
	}
	hands := "open"
	if t.rules.Hidden {
		hands = "hidden"
	}
	return standings.Write(out, options.Format, tournament.Report{
		Title:  fmt.Sprintf("Poison, %d players, %s hands", t.rules.Players, hands),
		Totals: []tournament.Total{standings.Forfeits()},
		Notes: []string{fmt.Sprintf("Each bot plays %d games a deal. Tied players share the win, and equal bots would win %.1f%%.",
			t.gamesEach(), 100/float64(t.groupSize))},
	})
}

func (t *Tournament) standings(ctx context.Context, options tournament.Options) (*tournament.Standings, error) {
	names := lists.Map(t.entrants, func(e Entrant) string { return e.Name })
	standings := tournament.NewStandings(names, tournament.Measure{Heading: "Wins, %", High: 100, Decimals: 1})
	err := tournament.Run(ctx, options, t.playDeal, func(result dealResult, warn func(string)) error {
		t.add(standings, result.wins)
		for _, f := range result.forfeits {
			if standings.AddForfeit(f.entrant) {
				warn(fmt.Sprintf("first forfeit of %s, as player %d in round %d of deal %d: %v",
					standings.Name(f.entrant), f.Player+1, f.Round+1, standings.Deals(), f.Cause))
			}
		}
		return nil
	})
	return standings, err
}

// gamesEach is the number of games that an entrant plays on one deal.
func (t *Tournament) gamesEach() int {
	return len(t.groups) * t.groupSize * t.groupSize / len(t.entrants)
}

// add turns sums of wins into percentages of the games played.
func (t *Tournament) add(standings *tournament.Standings, wins [][]float64) {
	if t.groupSize == 2 {
		for _, row := range wins {
			for i := range row {
				row[i] *= 100 / 2
			}
		}
		standings.AddDuels(wins)
		return
	}
	figures := make([]float64, len(wins))
	for i := range wins {
		figures[i] = 100 * wins[i][i] / float64(t.gamesEach())
	}
	standings.Add(figures)
}
