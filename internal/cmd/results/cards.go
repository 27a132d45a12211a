package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// cards is the name that stands for all of the tournaments.
const cards = "cards"

// tournament is cardlab's arguments, the first of which is the game. They spell
// out the deals and the seed, so that the page does.
type tournament string

// No bot was tuned on this seed.
var tournaments = []tournament{
	"herc tournament strong random first -n 2000 -s 20261226",
	"tarok tournament strong random dumb -n 1000 -s 20261226",
	"poison tournament -n 300 -s 20261226",
}

func (t tournament) args() []string { return append(strings.Fields(string(t)), "--format", "markdown") }
func (t tournament) page() string   { return "results/" + cards + "/" + t.args()[0] + ".md" }

func (t tournament) footer() string {
	return fmt.Sprintf("\nPrinted by `cardlab %s`, where `-n` is the number of deals and `-s` the seed.\n"+
		"`go run ./internal/cmd/results %s` regenerates this page.\n", strings.Join(t.args(), " "), cards)
}

func regenerateCards(ctx context.Context) error {
	program, err := build(ctx, "runs", "cardlab")
	if err != nil {
		return err
	}
	for _, t := range tournaments {
		fmt.Fprintln(os.Stderr, "results: cardlab", t)
		if err := t.regenerate(ctx, program); err != nil {
			return fmt.Errorf("%s: %w", t.page(), err)
		}
	}
	return nil
}

// regenerate replaces the page once the tournament has ended well.
func (t tournament) regenerate(ctx context.Context, program string) error {
	play := exec.CommandContext(ctx, program, t.args()...)
	play.Stderr = os.Stderr
	tables, err := play.Output()
	if err != nil {
		return err
	}
	if err := os.MkdirAll("results/"+cards, 0o777); err != nil {
		return err
	}
	return userfile.Write(t.page(), append(tables, t.footer()...))
}
