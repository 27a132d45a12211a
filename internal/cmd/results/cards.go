package main

import (
	"context"
	"fmt"
	"os"
	"strings"
)

// tournaments holds cardlab's arguments, the first of which is the game. They spell out
// the deals and the seed, so that the page does. No bot was tuned on this seed.
var tournaments = []string{
	"herc tournament strong random first -n 2000 -s 20261226",
	"tarok tournament strong random dumb -n 1000 -s 20261226",
	"poison tournament -n 300 -s 20261226",
}

const cardsFoot = "\nPrinted by `cardlab %s`, where `-n` is the number of deals and `-s` the seed.\n" +
	"`go run ./internal/cmd/results cards` regenerates this page.\n"

func renderCards(ctx context.Context) (files, error) {
	results := make(files)
	for _, tournament := range tournaments {
		fmt.Fprintln(os.Stderr, "results: cardlab", tournament)
		args := append(strings.Fields(tournament), "--format", "markdown")
		tables, err := run(ctx, "cardlab", args...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", tournament, err)
		}
		results[args[0]+".md"] = fmt.Appendf(tables, cardsFoot, strings.Join(args, " "))
	}
	return results, nil
}
