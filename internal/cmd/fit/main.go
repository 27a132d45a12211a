// Command fit improves the model of the strategy search by self-play. Run it in the
// repository's root, where it replaces the files in internal/engine/guess/weights:
//
//	go run ./internal/cmd/fit -objective win -part last-stage -games 100000 -seed 11000000001
//
// A call fits one part, to games that the current model plays, so it is one step of
// policy iteration. Each part builds on those before it, and leaves those after it to be fitted again:
//
//   - prospect, the network that values a position, learns from whole playouts.
//   - lookahead, the linear ratings after one move. At each guess several alternatives are played out,
//     and their results are regressed on their features. The static ratings learn to foretell the present ones.
//   - last-stage, the linear ratings after two moves, learns likewise, and its network what those miss.
//   - careful adjusts that network to playouts that look ahead at every guess. They take four times as
//     long, and have less bias: quick ones overrate a guess that they would fail to find a move later.
//   - shortlists, the networks of the first two stages, learn to foretell which guess the last stage will rate best.
//
// New weights change the moves: raise the strategy's revision with them, and
// measure it on seeds that no fit has used.
//
// A call replaces the weights that played its games, so repeating it does not give the same ones again.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/pool"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/network"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
)

// objective is what a model is trained on.
type objective struct {
	goal   guess.Objective
	boards []board.Board
	// Positions with no more layouts than this are the endgame's, and teach nothing.
	endgameLayouts float64
}

func newObjective(goal guess.Objective) (objective, error) {
	// A board is listed more often the more there is to gain on it.
	o, names := objective{goal: goal, endgameLayouts: 300}, "3 4 16x30_99/safe@0,0 16x30_99/opening@3,3 16x30_99/safe@0,0 16x30_99/safe@0,0 16x16_40/safe@0,0 8x8_10/safe@0,0 6x6_8/none 4x8_8/none"
	if goal == guess.Score {
		o, names = objective{goal: goal, endgameLayouts: 100}, "4 4 4 4 4 4 3 16x30_99/safe@0,0"
	}
	for text := range strings.FieldsSeq(names) {
		name, rule, _ := strings.Cut(text, "/")
		start, startErr := board.ParseStart(cmp.Or(rule, "contest"))
		b, err := board.Parse(name, start)
		if err := errors.Join(startErr, err); err != nil {
			return o, err
		}
		o.boards = append(o.boards, b)
	}
	return o, nil
}

// A part is what one call fits.
type part string

const prospect, lookahead, lastStage, careful, shortlists part = "prospect", "lookahead", "last-stage", "careful", "shortlists"

var (
	prospectRecipe  = recipe{loss: prospectLoss, units: []int{32}, size: 1, epochs: 10, batch: 256, rate: 0.006, decay: 0.1}
	lastStageRecipe = recipe{loss: ratingLoss, units: []int{64, 32}, size: 0.03, epochs: 20, batch: 256, rate: 0.004, decay: 0.1}
	shortlistRecipe = recipe{loss: shortlistLoss, units: []int{32}, size: 0.03, epochs: 6, batch: 64, rate: 0.006, decay: 0.02}
)

func main() {
	name := flag.String("objective", "score", "score or win")
	fitted := flag.String("part", string(lastStage), "prospect, lookahead, last-stage, careful or shortlists")
	games := flag.Int64("games", 60_000, "games to learn from")
	seed := flag.Int64("seed", 5_000_000_001, "their seed, far from those of any study")
	flag.Parse()
	model, err := fit(context.Background(), guess.Objective(*name), part(*fitted), *games, *seed)
	if err == nil {
		for file, text := range model.Files() {
			err = errors.Join(err, os.WriteFile(filepath.Join("internal/engine/guess/weights", *name, file), text, 0o666))
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

func fit(ctx context.Context, goal guess.Objective, fitted part, games, seed int64) (*guess.Model, error) {
	if !slices.Contains([]part{prospect, lookahead, lastStage, careful, shortlists}, fitted) {
		return nil, fmt.Errorf("there is no part %q", fitted)
	}
	model, err := guess.LoadModel(goal)
	if err != nil {
		return nil, err
	}
	o, err := newObjective(goal)
	if err != nil {
		return nil, err
	}
	bar := command.StartBar(os.Stderr, games, "games")
	defer bar.Close()
	all, err := o.collect(ctx, bar, fitted, games, seed)
	if err != nil {
		return nil, err
	}
	return model, learn(bar, model, fitted, all)
}

// collect plays the games, and returns what they teach.
func (o objective) collect(ctx context.Context, bar *command.Bar, fitted part, games, seed int64) (all examples, err error) {
	const exploringEffort = 3
	newExplorer := func() pool.Worker[examples] {
		// Neither can fail, since the model has loaded.
		chooser, _ := guess.New(guess.At(o.goal, exploringEffort))
		playouts, _ := playout.New(guess.At(o.goal, 0))
		return &explorer{objective: o, part: fitted, seed: seed, chooser: chooser, playouts: playouts}
	}
	err = pool.Run(ctx, 0, games, runtime.GOMAXPROCS(0), newExplorer, func(played []examples) error {
		for _, found := range played {
			for stage, lessons := range found {
				all[stage] = append(all[stage], lessons...)
			}
		}
		bar.Add(len(played))
		return nil
	})
	return all, err
}

// learn fits a part of the model to what the games have taught.
func learn(log io.Writer, model *guess.Model, fitted part, all examples) error {
	switch fitted {
	case prospect:
		return prospectRecipe.replace(log, &model.Prospect, all[0])
	case lookahead:
		return errors.Join(fitLinear(&model.Linear, guess.Static, all[guess.Static]), fitLinear(&model.Linear, guess.OneMove, all[guess.OneMove]))
	}
	if fitted == lastStage {
		if err := fitLinear(&model.Linear, guess.TwoMoves, all[guess.TwoMoves]); err != nil {
			return err
		}
	}
	for stage := range guess.Stages {
		for n := range all[stage] {
			all[stage][n].rateLinearly(model, stage)
		}
	}
	correct := func(stage guess.Stage, r recipe) error { return r.replace(log, &model.Corrections[stage], all[stage]) }
	switch fitted {
	case lastStage:
		return correct(guess.TwoMoves, lastStageRecipe)
	case careful:
		return adjust(&model.Corrections[guess.TwoMoves], all[guess.TwoMoves])
	}
	return errors.Join(correct(guess.Static, shortlistRecipe), correct(guess.OneMove, shortlistRecipe))
}

// replace trains a network afresh, and says how it does on the last few lessons, which it has not seen.
func (r recipe) replace(log io.Writer, net *network.Network, lessons []lesson) error {
	seen := len(lessons) * 19 / 20
	if seen == 0 {
		return errors.New("too few games to learn from")
	}
	before := r.loss.mean(net, lessons[seen:])
	*net = r.train(lessons[:seen])
	_, err := fmt.Fprintf(log, "fit: after %d positions, the loss on %d others is %.5g, and was %.5g\n", seen, len(lessons)-seen, r.loss.mean(net, lessons[seen:]), before)
	return err
}
