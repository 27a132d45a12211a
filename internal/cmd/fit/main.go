// Command fit improves the model of the strategy search by self-play. Run it in the
// repository's root, where it replaces the files in internal/engine/guess/weights:
//
//	go run ./internal/cmd/fit -objective win -part correction -games 60000 -seed 6000000001
//
// A call fits one part, to games that the current model plays, so it is one step of
// policy iteration. Each part builds on those before it, and leaves those after it to be fitted again:
//
//   - lookahead, the linear ratings after one move, and linear, those of the other two stages.
//     At each guess several alternatives are played out, and their results are regressed on their features.
//   - prospect, the network that values a position, learns from whole playouts.
//   - correction, the network on top of the last stage, learns what the linear ratings miss of those results.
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
	o, names := objective{goal: goal, endgameLayouts: 300}, "3 4 16x30_99/safe@0,0 16x30_99/opening@3,3 16x30_99/safe@0,0 2 16x16_40/safe@0,0 8x8_10/safe@0,0"
	if goal == guess.Score {
		o, names = objective{goal: goal, endgameLayouts: 100}, "4 4 4 4 3 3 2 16x30_99/safe@0,0"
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

const lookahead, linear, prospect, correction part = "lookahead", "linear", "prospect", "correction"

func main() {
	name := flag.String("objective", "score", "score or win")
	fitted := flag.String("part", string(correction), "lookahead, linear, prospect or correction")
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
	if !slices.Contains([]part{lookahead, linear, prospect, correction}, fitted) {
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
	sums := map[guess.Stage]*regression{guess.Static: newRegression(guess.Static), guess.TwoMoves: newRegression(guess.TwoMoves)}
	var lessons []lesson
	newExplorer := func() pool.Worker[examples] {
		// Neither can fail, since the model has loaded.
		chooser, _ := guess.New(guess.At(goal, 0))
		playouts, _ := playout.New(guess.At(goal, 0))
		return &explorer{objective: o, part: fitted, seed: seed, chooser: chooser, playouts: playouts}
	}
	err = pool.Run(ctx, 0, games, runtime.GOMAXPROCS(0), newExplorer, func(played []examples) error {
		for _, found := range played {
			lessons = append(lessons, found.lessons...)
			for _, l := range found.samples {
				sums[l.stage].add(l)
			}
		}
		bar.Add(len(played))
		return nil
	})
	switch {
	case err != nil:
	case fitted == lookahead: // its features are the first of the second move's
		err = sums[guess.TwoMoves].solve(&model.Linear, guess.OneMove)
	case fitted == linear:
		err = errors.Join(sums[guess.Static].solve(&model.Linear, guess.Static), sums[guess.TwoMoves].solve(&model.Linear, guess.TwoMoves))
	case fitted == prospect:
		err = replace(bar, &model.Prospect, lessons, 1)
	default:
		const usualCorrection = 0.03
		err = replace(bar, &model.Correction, lessons, usualCorrection)
	}
	return model, err
}

// replace trains a network afresh, and says how it does on the last few lessons, which it has not seen.
func replace(log io.Writer, net *network.Network, lessons []lesson, unit float64) error {
	seen := len(lessons) * 19 / 20
	if seen == 0 {
		return errors.New("too few games to learn from")
	}
	before := meanLoss(net, lessons[seen:])
	*net = train(lessons[:seen], unit)
	_, err := fmt.Fprintf(log, "fit: after %d positions, the loss on %d others is %.4g, and was %.4g\n", seen, len(lessons)-seen, meanLoss(net, lessons[seen:]), before)
	return err
}
