package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

const (
	searchedGames = 200
	defaultTop    = 5
	maxTop        = 100
)

// replayGames is the flags that say which games to replay.
type replayGames struct {
	planFlags
	programs programFlags
	options  harness.Options
	start    *board.Start
	top      int
}

func (f *replayGames) addTo(flags *pflag.FlagSet) {
	f.flags, f.defaultGames, f.top = flags, searchedGames, defaultTop
	flags.StringArrayVar(&f.solvers, "solver", nil, "a `SOLVER`, or its label in the run; repeat for a second")
	flags.StringArrayVar(&f.boards, "board", nil, "a `BOARD`; repeat to search more (default the run's, or 1, 2, 3 and 4)")
	addStartFlag(flags, &f.start)
	addSeedFlag(flags, &f.given.Seed, "the game's own seed; with -n, the seed from which the games get theirs")
	flags.VarP(parsed(&f.given.Games, parseCount[int64](limit.Games), "GAMES", strconv.Itoa(searchedGames)), "games", "n", "without a run, the games to search on each board")
	flags.Var(parsed(&f.top, parseCount(maxTop), "N", strconv.Itoa(defaultTop)), "top", "how many games a search keeps")
	addClockFlag(flags, &f.given.Clock)
	flags.Lookup("clock").Usage += "; a run has its own"
	addWorkersFlag(flags, &f.options.Workers)
}

// selection finds the games, and plays them.
func (f *replayGames) selection(cmd *cobra.Command, strategies experiment.Catalogue, args []string) (replay.Selection, error) {
	if len(f.solvers) > 2 {
		return replay.Selection{}, usage(errors.New("a replay shows one solver, or two side by side: give --solver at most twice"))
	}
	var replayer replay.Replayer
	var err error
	if len(args) == 0 {
		replayer, err = f.fromFlags(cmd, strategies)
	} else {
		replayer, err = f.fromRun(cmd, strategies, args[0])
	}
	if err != nil && !errors.Is(err, replay.ErrEnough) {
		return replay.Selection{}, err
	}
	return replayer.Selection(cmd.Context())
}

func (f *replayGames) fromFlags(cmd *cobra.Command, strategies experiment.Catalogue) (replayer replay.Replayer, err error) {
	single := f.flags.Changed("seed") && !f.flags.Changed("games")
	switch {
	case len(f.solvers) == 0:
		return replayer, seeHelp(cmd, errors.New("nothing to replay: give a run's folder, or --solver"))
	case single && len(f.boards) != 1:
		return replayer, usage(errors.New("-s is the seed of one game: give its one --board, or add -n to search several games"))
	}
	if f.flags.Changed("start") {
		f.starts = []*board.Start{f.start}
	}
	seed := f.given.Seed
	if f.bots = f.programs.bots; single {
		f.given.Seed = defaultSeed // the plan's limits on a run's seed are not a game's
	}
	plan, err := f.plan(strategies)
	if err != nil {
		return replayer, err
	}
	replayer = replay.Replayer{Entrants: plan.Entrants, Search: &replay.Search{
		Plan: plan, Entrants: lists.Indices(plan.Entrants), Boards: lists.Indices(plan.Boards), Keep: f.top,
	}}
	if single {
		replayer.Search.Pick(seed)
		return replayer, checkOneLayout(plan.Boards[0])
	}
	replayer.Source = "the search"
	_, err = watched(cmd, plan, f.options, func(options harness.Options) (*harness.Summary, error) {
		progress := options.Watch
		options.Watch = func(records []harness.Record) error { return cmp.Or(progress(records), replayer.Search.Add(records)) }
		return harness.Run(cmd.Context(), plan, options)
	})
	return replayer, err
}

func (f *replayGames) fromRun(cmd *cobra.Command, strategies experiment.Catalogue, path string) (replayer replay.Replayer, err error) {
	if f.flags.Changed("games") {
		return replayer, usage(errors.New("a run has its own games: leave out -n"))
	}
	run, err := harness.Open(path)
	if err != nil {
		if _, notBoard := board.Parse(path, board.Start{Rule: board.None}); notBoard == nil || source.IsNamed(path) {
			err = fmt.Errorf("%w, or write --board %s", err, path)
		}
		return replayer, err
	}
	search := &replay.Search{Plan: run.Plan, Seed: f.given.Seed, Keep: f.top}
	if f.flags.Changed("clock") {
		search.Plan.Clock = f.given.Clock
	}
	if search.Entrants, err = experiment.PickEntrants(run.Plan, f.solvers); err != nil {
		return replayer, usage(err)
	}
	var start *board.Start
	if f.flags.Changed("start") {
		start = f.start
	}
	if search.Boards, err = experiment.PickBoards(run.Plan, f.boards, start); err != nil {
		return replayer, usage(err)
	}
	var chosen harness.Plan // the run's other programs need not be allowed
	for _, i := range search.Entrants {
		chosen.Entrants = append(chosen.Entrants, run.Plan.Entrants[i])
	}
	playable, err := f.programs.strategies(cmd.ErrOrStderr(), chosen, strategies)
	if err != nil {
		return replayer, err
	}
	replayer = replay.Replayer{Search: search, Source: "the run"}
	for side, i := range search.Entrants {
		entrant, change, err := run.Revive(i, playable[side])
		if err != nil {
			return replayer, err
		}
		if replayer.Entrants = append(replayer.Entrants, entrant); change != "" {
			replayer.Warnings = append(replayer.Warnings, fmt.Sprintf("The moves may not be those of the run: %s.", change))
		}
	}
	inputs := append(inputsOf(nil, replayer.Entrants), path)
	if err := command.Guard(f.flags, append(inputs, lists.Map(f.boards, source.Path)...)...); err != nil {
		return replayer, err
	}
	return replayer, run.Read(cmd.Context(), search.Add)
}
