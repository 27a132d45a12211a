package tournament_test

import (
	"context"
	"log"
	"math/rand/v2"
	"os"

	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// Two bots throw the same dice. One keeps the first, and one the higher,
// so the true means are 3.5 and 161/36, about 4.47.
func Example() {
	throw := func(_ context.Context, deal tournament.Deal) ([]float64, error) {
		dice := rand.New(rand.NewPCG(deal.Seed, 0))
		first, second := 1+dice.IntN(6), 1+dice.IntN(6)
		return []float64{float64(first), float64(max(first, second))}, nil
	}
	options := tournament.Options{Deals: 1000, Seed: 1}
	standings := tournament.NewStandings([]string{"first", "higher"}, tournament.Measure{Heading: "Pips", Low: 1, High: 6, Decimals: 2})
	err := tournament.Run(context.Background(), options, throw,
		func(pips []float64, _ func(string)) error { standings.Add(pips); return nil })
	if err == nil {
		err = standings.Write(os.Stdout, tournament.Markdown, tournament.Report{Title: "Dice"})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// ### Dice
	//
	// | Rank | Bot    | Pips | 95% interval |
	// |-----:|:-------|-----:|-------------:|
	// |    1 | higher | 4.49 | 4.40 to 4.57 |
	// |    2 | first  | 3.53 | 3.43 to 3.64 |
	//
	// Deals: 1000. All the games of a deal count as one observation.
	//
	// ### Paired differences
	//
	// | Bot    | Against |  Pips |   95% interval | Verdict |
	// |:-------|:--------|------:|---------------:|:--------|
	// | higher | first   | +0.96 | +0.87 to +1.04 | better  |
	//
	// Each interval is for its own pair, with no correction for the number of pairs.
}
