package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/terminal"
)

func replayCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		games replayGames
		view  replayView
	)
	cmd := &cobra.Command{
		Use:   "replay [DIR|FILE.csv]",
		Short: "Step through a game, or see where two solvers part",
		Long: `Step through a game, with the probabilities before each guess, or through two
solvers' games side by side. The games are those of a run or a CSV file, or new ones.

-s picks a game by its own seed, as games.csv has it. Without -s, or with -n, replay
searches: for one solver's first losses, or for the boards where the scores of two
differ most. It shows the move where those two part.

On a terminal you step through with the keys. Piped, it prints text. The format html
is one page with all the games, and mine is one position.
A game whose moves were not kept is played again: by an outside program only with --allow-programs.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab replay --board 3 -s 7 --solver prob
  sweeplab replay --board 2 -n 200 --solver csp --solver prob
  sweeplab replay DIR --solver prob --solver search -o FILE.html
  sweeplab replay DIR --solver prob -s 7 --move last -o FILE.mine`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := view.settle(); err != nil {
				return usage(err)
			}
			selection, err := games.selection(cmd, strategies, args)
			if err != nil {
				return err
			}
			return view.present(cmd, selection)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	games.addTo(flags)
	flags.Var(parsed(&view.move, parseMoveNumber, "MOVE", ""), "move", "go to the position before the first solver's move: a number from 1, last or end")
	view.addTo(flags, "text", "html", "mine")
	view.analyser = boardpage.DefaultAnalyser
	flags.Var(parsed(&view.analyser, parseWebAddress, "URL", view.analyser), "analyser", "where a page opens its positions: the address of sweeplab web, or of its static site")
	games.programs.addTo(flags)
	return cmd
}

// replayView is the flags that say how to show the games.
type replayView struct {
	output
	move     int // 0 if not given
	analyser string
}

func parseWebAddress(text string) (string, error) {
	full := text
	if _, _, err := net.SplitHostPort(text); err == nil && !strings.Contains(text, "://") {
		full = "http://" + strings.TrimSuffix(text, "/") + "/"
	}
	if address, err := url.Parse(full); err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https") {
		address.Fragment = ""
		return address.String(), nil
	}
	return "", fmt.Errorf("bad address %q: use one such as %s", text, boardpage.DefaultAnalyser)
}

// The moves that have a name.
const (
	lastMove  = -1
	afterLast = -2
)

func parseMoveNumber(text string) (int, error) {
	if named := map[string]int{"last": lastMove, "end": afterLast}[text]; named != 0 {
		return named, nil
	}
	move, err := parseCount(math.MaxInt32)(text)
	if err != nil {
		return 0, fmt.Errorf("bad move %q: use a number from 1, last or end", text)
	}
	return move, nil
}

func (v *replayView) present(cmd *cobra.Command, selection replay.Selection) error {
	first := selection.Timelines[0]
	for _, timeline := range selection.Timelines {
		for _, warning := range timeline.Warnings {
			warn(cmd.ErrOrStderr(), "%s: %s", timeline.Title, warning)
		}
	}
	if err := v.seek(first); err != nil {
		return usage(err)
	}
	if v.format == "" && isInteractive() {
		_, display := heatmap.Terminal(cmd.OutOrStdout())
		saved, err := terminal.Replay(cmd.Context(), selection, display.Colour)
		for _, name := range saved {
			say(cmd.ErrOrStderr(), "saved "+name)
		}
		return err
	}
	return v.write(cmd.OutOrStdout(), func(w io.Writer, display heatmap.Screen) error {
		switch v.format {
		case "html":
			return boardpage.WriteReplay(w, selection, v.analyser)
		case "mine":
			_, err := w.Write(replay.MineFile(first.Games[0].After(first.Steps[first.First][0])))
			return err
		}
		return terminal.WriteReplay(w, selection, display, v.move != 0)
	})
}

// seek makes the timeline open at the move.
func (v *replayView) seek(timeline *replay.Timeline) error {
	game := timeline.Games[0]
	switch {
	case v.move == 0 && v.format == "mine" && timeline.Divergence < 0:
		return errors.New("a .mine file holds one position: choose it with --move, as in --move last")
	case v.move == 0:
	case v.move == afterLast:
		timeline.First = timeline.Last()
	case v.move == lastMove && game.Outcome.Forfeit():
		timeline.First = timeline.StepOf(0, game.End()) // the move that it failed to make
	case v.move == lastMove:
		timeline.First = timeline.StepOf(0, game.End()-1)
	case v.move > game.End():
		return fmt.Errorf("there is no move %d, as %s made %d: use a smaller number, last or end", v.move, game.Label, game.End())
	default:
		timeline.First = timeline.StepOf(0, v.move-1)
	}
	return nil
}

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
	var r replayer
	var err error
	if len(args) == 0 {
		r, err = f.fromFlags(cmd, strategies)
	} else {
		r, err = f.fromRun(cmd, strategies, args[0])
	}
	if err != nil && !errors.Is(err, replay.ErrEnough) {
		return replay.Selection{}, err
	}
	return r.search.Selection(cmd.Context(), r.transcribe)
}

func (f *replayGames) fromFlags(cmd *cobra.Command, strategies experiment.Catalogue) (r replayer, err error) {
	single := f.flags.Changed("seed") && !f.flags.Changed("games")
	switch {
	case len(f.solvers) == 0:
		return r, seeHelp(cmd, errors.New("nothing to replay: give a run's folder, or --solver"))
	case single && len(f.boards) != 1:
		return r, usage(errors.New("-s is the seed of one game: give its one --board, or add -n to search several games"))
	}
	if f.flags.Changed("start") {
		f.starts = []*board.Start{f.start}
	}
	seed := f.given.Seed
	f.bots = f.programs.bots
	if single {
		f.given.Seed = defaultSeed // the plan's limits on a run's seed are not a game's
	}
	plan, err := f.plan(strategies)
	if err != nil {
		return r, err
	}
	r = replayer{search: &replay.Search{
		Plan: plan, Entrants: lists.Indices(plan.Entrants), Boards: lists.Indices(plan.Boards), Keep: f.top,
	}}
	if single {
		r.search.Pick(seed)
		return r, checkOneLayout(plan.Boards[0])
	}
	f.options.Moves = new(true)
	_, err = watched(cmd, plan, f.options, func(options harness.Options) (*harness.Summary, error) {
		progress := options.Watch
		options.Watch = func(records []harness.Record) error { return cmp.Or(progress(records), r.search.Add(records)) }
		return harness.Run(cmd.Context(), plan, options)
	})
	return r, err
}

func (f *replayGames) fromRun(cmd *cobra.Command, strategies experiment.Catalogue, path string) (r replayer, err error) {
	if f.flags.Changed("games") {
		return r, usage(errors.New("a run has its own games: leave out -n"))
	}
	choice := storedFlags{solvers: f.solvers, boards: f.boards, start: f.start, programs: f.programs}
	r.stored, err = choice.open(cmd, strategies, path)
	if err != nil {
		return r, err
	}
	r.search = &replay.Search{Plan: r.stored.Plan, Entrants: r.stored.entrants, Boards: r.stored.boards, Seed: f.given.Seed, Keep: f.top}
	if f.flags.Changed("clock") {
		r.search.Plan.Clock = f.given.Clock
	}
	return r, r.stored.Read(cmd.Context(), r.search.Add)
}
