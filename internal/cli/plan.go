package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/solver/bot"
)

const (
	defaultGames = 2000
	defaultSeed  = 1
)

// planFlags are the flags that say which games are played. Those that are set
// override the experiment file.
type planFlags struct {
	flags        *pflag.FlagSet
	defaultGames int64

	solvers, boards []string
	starts          []*board.Start
	given           harness.Plan // the flags that a plan holds as they are
	bots            bot.Options

	// Making the plan notes the files that it reads, and the tables and plots that its experiment file asks for.
	inputs  []string
	outputs []experiment.Output
}

// addTo adds all but --shard.
func (f *planFlags) addTo(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.solvers, "solver", nil, "a `SOLVER` to rank; repeat for more (default all)")
	flags.StringVar(&f.given.Baseline, "baseline", "", "compare every solver with the one that has this `LABEL`")
	f.addGameFlags(flags, defaultGames, "games for each solver on each board")
}

// addGameFlags adds the flags that say nothing about solvers.
func (f *planFlags) addGameFlags(flags *pflag.FlagSet, games int64, gamesHelp string) {
	f.addBoardFlags(flags, games, gamesHelp)
	addClockFlag(flags, &f.given.Clock)
	flags.BoolVar(&f.given.Audit, "audit", false, "compute the exact risk of every move, to take luck out of the figures")
	flags.StringVar(&f.given.Title, "title", "", "a `TITLE` for the results")
	addBotFlags(flags, &f.bots)
}

// addBoardFlags adds the flags that say which layouts are played.
func (f *planFlags) addBoardFlags(flags *pflag.FlagSet, games int64, gamesHelp string) {
	f.flags, f.defaultGames, f.given.Seed = flags, games, defaultSeed
	flags.StringArrayVar(&f.boards, "board", nil, "a `BOARD` to play; repeat for more (default 1, 2, 3 and 4)")
	flags.Var(command.List(&f.starts, parseStart, "RULE", board.Start{}.String()), "start", startHelp+"; repeat for more")
	flags.VarP(parsed(&f.given.Games, parseCount[int64](limit.Games), "GAMES", strconv.FormatInt(games, 10)), "games", "n", gamesHelp)
	addSeedFlag(flags, &f.given.Seed, "the run's seed, from which the games get theirs")
}

func addShardFlag(flags *pflag.FlagSet, shard *harness.Shard) {
	flags.Var(parsed(shard, parseShard, "I/N", ""), "shard", "play only part I of N, for merge to join")
}

var shardPattern = regexp.MustCompile(`^0*([1-9]\d{0,8})/0*([1-9]\d{0,8})$`)

func parseShard(text string) (harness.Shard, error) {
	match := shardPattern.FindStringSubmatch(text)
	if match == nil {
		return harness.Shard{}, fmt.Errorf("bad shard %q: use I/N with I from 1 to N, as in 2/8", text)
	}
	index, _ := strconv.Atoi(match[1])
	count, _ := strconv.Atoi(match[2])
	return harness.Shard{Index: index, Count: count}, nil
}

// plan returns the checked plan of the experiment file, if one is given, and
// the flags. Its errors have their exit status.
func (f *planFlags) plan(strategies experiment.Catalogue, file ...string) (harness.Plan, error) {
	plan, err := f.draft(strategies, file...)
	if err != nil {
		return plan, err
	}
	if err := experiment.CheckBaseline(plan); err != nil {
		return plan, usage(err)
	}
	return plan, usage(plan.Check())
}

// draft is plan without the final checks.
func (f *planFlags) draft(strategies experiment.Catalogue, file ...string) (plan harness.Plan, err error) {
	study := experiment.Default(strategies, f.defaultGames)
	if len(file) > 0 {
		study, err = experiment.Load(file[0], strategies, f.defaultGames, f.bots)
		if err != nil {
			return plan, err
		}
	}
	plan = study.Plan
	if err := f.chooseBoards(&plan, study.Starts); err != nil {
		return plan, boardError(err)
	}
	if !study.HasGames {
		plan.Games = source.DefaultGames(plan.Boards, f.defaultGames)
	}
	plan.Entrants, err = f.chooseEntrants(strategies, plan.Entrants)
	if err != nil {
		return plan, usage(err)
	}
	if experiment.CheckBaseline(plan) != nil { // --solver has left the file's baseline out
		plan.Baseline = ""
	}
	f.flags.Visit(func(flag *pflag.Flag) { f.override(&plan, flag.Name) })
	f.inputs, f.outputs = append(inputsOf(plan.Boards, plan.Entrants), file...), study.Outputs
	return plan, command.Guard(f.flags, f.inputs...)
}

// inputsOf returns what a plan reads: its layouts, and its bots' own files.
func inputsOf(boards []board.Board, entrants []harness.Entrant) (paths []string) {
	for _, b := range boards {
		if list := source.ListOf(b); list != nil {
			paths = append(paths, list.Origin())
		}
	}
	for _, e := range entrants {
		if e.Strategy.Program == nil {
			continue
		}
		switch kind, rest, _ := strings.Cut(e.Strategy.Name, ":"); kind {
		case "exec":
			paths = append(paths, process.FilesOf(rest, e.Settings, e.Strategy.Program.Dir)...)
		case "java":
			_, location, _ := strings.Cut(rest, "@")
			paths = append(paths, jdk.Files(userfile.Resolve(cmp.Or(location, "."), e.Strategy.Program.Dir))...)
		}
	}
	return paths
}

func (f *planFlags) override(plan *harness.Plan, flag string) {
	switch flag {
	case "title":
		plan.Title = f.given.Title
	case "games":
		plan.Games = f.given.Games
	case "seed":
		plan.Seed = f.given.Seed
	case "clock":
		plan.Clock = f.given.Clock
	case "audit":
		plan.Audit = f.given.Audit
	case "baseline":
		plan.Baseline = f.given.Baseline
	case "shard":
		plan.Shard = f.given.Shard
	}
}

// chooseBoards puts the flags' boards in place of the plan's, or else the flags' starts in place of its boards' own.
func (f *planFlags) chooseBoards(plan *harness.Plan, starts []*board.Start) error {
	if len(f.starts) > 0 {
		starts = f.starts
	} else if len(f.boards) == 0 {
		return nil
	}
	listed, labels := plan.Boards, slices.Concat(plan.BoardLabels, make([]string, len(plan.Boards)))
	plan.Boards, plan.BoardLabels = nil, nil
	for _, name := range f.boards {
		own := starts
		if own == nil {
			own = []*board.Start{nil}
		}
		for _, start := range own {
			b, err := source.Parse(name, start, "")
			if err != nil {
				return err
			}
			plan.Boards, plan.BoardLabels = append(plan.Boards, b), append(plan.BoardLabels, source.Label(name, b))
		}
	}
	for i, b := range listed {
		if len(f.boards) > 0 || slices.ContainsFunc(listed[:i], func(other board.Board) bool { return other.Name() == b.Name() }) {
			continue
		}
		for _, start := range starts {
			started, err := source.WithStart(b, *start)
			if err != nil {
				return err
			}
			plan.Boards, plan.BoardLabels = append(plan.Boards, started), append(plan.BoardLabels, labels[i])
		}
	}
	return nil
}

// boardError makes a usage error of any but one in a board's files.
func boardError(err error) error {
	if _, inFile := errors.AsType[source.FileError](err); inFile {
		return command.WithStatus(err, command.StatusFailure)
	}
	return usage(err)
}

// chooseEntrants reads each --solver as the label of a listed entrant, if it is one.
func (f *planFlags) chooseEntrants(strategies experiment.Catalogue, listed []harness.Entrant) ([]harness.Entrant, error) {
	if len(f.solvers) == 0 {
		return listed, nil
	}
	var entrants []harness.Entrant
	for _, text := range f.solvers {
		if i := slices.IndexFunc(listed, func(e harness.Entrant) bool { return e.Name() == text || e.Label == text }); i >= 0 {
			entrants = append(entrants, listed[i])
			continue
		}
		entrant, err := strategies.Entrant(text, f.bots)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, entrant)
	}
	return entrants, nil
}
