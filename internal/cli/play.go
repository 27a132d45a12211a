package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/insight/handplay"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/terminal"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// playFlags are the flags of the contest's referee, and a few of ours.
type playFlags struct {
	boards, solvers []string
	file            string
	seed            int64 // 0 if not given
	start           *board.Start
	clock           time.Duration
	bots            bot.Options
}

func playCommand(strategies experiment.Catalogue) *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play (BOARD [-s SEED] | -r FILE) [SOLVER]",
		Short: "Play one game, or let a solver play it",
		Long: `Play one game. The arguments are those of the contest's referee, in any order.

Without a solver you play, with no clock. On a terminal that is a game with keys and
mouse, flags, hints and odds. When input or output is piped, each line is a move: a row
and a column, counted from 0. There a cell that is off the board or already open loses.
A class with its package, as in s12345678.Stroj_Nakljucko, stands for java:CLASS.
That one is the contest's random engine, unless the current folder has such a class.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab play 1
  sweeplab play --board 2 -s 5 --solver prob
  sweeplab play -r layout.txt csp -t 0.5`,
		Args: atMost(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			boards, solvers := sortArguments(args)
			boards, err := argumentOrFlag(boards, "board", f.boards)
			if err != nil {
				return err
			}
			if i := slices.IndexFunc(solvers, isRegularFile); i >= 0 && len(boards) == 0 && f.file == "" && !experiment.IsScript(solvers[i]) {
				return usage(fmt.Errorf("%s is a file: to play the layout in it, put -r in front", solvers[i]))
			}
			solvers, err = argumentOrFlag(solvers, "solver", f.solvers)
			if err != nil {
				return err
			}
			if len(solvers) > 1 {
				return usage(fmt.Errorf("%q and %q are not a board and a solver: give one of each, as in 'sweeplab play 1 prob'", solvers[0], solvers[1]))
			}
			d, err := f.deal(boards)
			if err != nil {
				return err
			}
			if len(solvers) == 0 && isInteractive() {
				return playOnScreen(cmd, d)
			}
			if len(solvers) == 0 {
				return playOnce(cmd, d, terminal.Person(typedInput(), cmd.OutOrStdout(), warnAboveBar), 0)
			}
			entrant, err := strategies.Entrant(experiment.OrClass(solvers[0]), f.bots)
			if err != nil {
				return usage(err)
			}
			return playOnce(cmd, d, entrant, f.clock)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.boards, "board", nil, "the `BOARD`, in place of the argument")
	flags.StringArrayVar(&f.solvers, "solver", nil, "the `SOLVER`, in place of the argument")
	addSeedFlag(flags, &f.seed, "the game's seed (default a random one)")
	flags.VarP(command.Path(&f.file, command.Input, "FILE"), "read", "r", "a layout file to play, under --start none unless you give another")
	addStartFlag(flags, &f.start)
	addClockFlag(flags, &f.clock)
	addBotFlags(flags, &f.bots)
	return cmd
}

// sortArguments tells boards from solvers. A board starts with a digit, which a
// solver can only do in a label or as a script, or with file: or noguess:, or is a level.
func sortArguments(args []string) (boards, solvers []string) {
	for _, arg := range args {
		if source.IsNamed(arg) || strings.IndexAny(arg, "0123456789") == 0 && !strings.Contains(arg, "=") && !experiment.IsScript(arg) {
			boards = append(boards, arg)
		} else {
			solvers = append(solvers, arg)
		}
	}
	return boards, solvers
}

func (f playFlags) deal(boards []string) (handplay.Deal, error) {
	switch {
	case f.file != "" && (len(boards) > 0 || f.seed != 0):
		return handplay.Deal{}, usage(errors.New("-r gives the whole layout: leave out the board and -s"))
	case f.file != "":
		return dealFromFile(f.file, f.start)
	case len(boards) != 1:
		return handplay.Deal{}, usage(errors.New("a game needs one board: give beginner, intermediate, expert, evil, a preset from 1 to 4, HEIGHTxWIDTH_MINES or -r FILE"))
	}
	return dealFromName(boards[0], f.start, f.seed)
}

func playOnce(cmd *cobra.Command, d handplay.Deal, entrant harness.Entrant, clock time.Duration) error {
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), d.Title); err != nil {
		return err
	}
	record, err := harness.Play(cmd.Context(), harness.Match{Entrant: entrant, Layout: d.Layout, Start: d.Start, Seed: d.Seed, Clock: clock, Transcribe: true})
	switch {
	case err != nil:
		return err
	case errors.Is(record.Fault, terminal.ErrUnfinished):
		return record.Fault
	case record.Fault != nil:
		warnAboveBar(fmt.Sprintf("solver %s failed: %v", entrant.Name(), record.Fault))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), terminal.GameText(*record.Transcript, d.Board.Weight()))
	return err
}

func typedInput() io.Reader {
	if isTerminal(os.Stdin) { // the decoder waits for three bytes, which a first line may not have
		return os.Stdin
	}
	return userfile.NewTextReader(os.Stdin)
}

// dealFromName deals a game of any board. A seed of 0 stands for a random one,
// or on a board from a file, where it only seeds the solver, for the default.
func dealFromName(name string, start *board.Start, seed int64) (handplay.Deal, error) {
	b, err := source.Parse(name, start, "")
	if err != nil {
		return handplay.Deal{}, boardError(err)
	}
	if err := checkOneLayout(b); err != nil {
		return handplay.Deal{}, err
	}
	if source.IsFile(name) {
		seed = cmp.Or(seed, defaultSeed)
	}
	const distinctSeeds = 1 << 48 // in the contest's generator
	return dealFromSeed(b, cmp.Or(seed, 1+rand.Int64N(distinctSeeds)))
}

// checkOneLayout refuses a folder, in which a seed picks no layout.
func checkOneLayout(b board.Board) error {
	if list := source.ListOf(b); list != nil && list.Len() > 1 {
		return usage(fmt.Errorf("board %s has %d layouts, and a game takes one: give the path of a file in it, such as %s", b.Name(), list.Len(), list.Path(0)))
	}
	return nil
}

func dealFromSeed(b board.Board, seed int64) (handplay.Deal, error) {
	layout, err := b.Layout(0, seed)
	title := fmt.Sprintf("Board %s, start %v, seed %d", b.Name(), b.Start(), seed)
	return handplay.Deal{Title: title, Layout: layout, Start: b.Start(), Board: b, Seed: seed}, err
}

// dealFromFile refuses a layout that breaks the start's guarantee. A file has no
// seed, so solvers get the same random number for every one.
func dealFromFile(path string, start *board.Start) (handplay.Deal, error) {
	if isFolder(path) {
		return handplay.Deal{}, fmt.Errorf("%s is a folder: give the path of a layout file", path)
	}
	d, err := dealFromName("file:"+path, start, defaultSeed)
	d.Title = fmt.Sprintf("Board %v, start %v, read from a file", d.Board.Size(), d.Board.Start())
	return d, err
}

func isTerminal(file *os.File) bool { return isatty.IsTerminal(file.Fd()) }

// isInteractive reports whether a person can be given the whole screen.
func isInteractive() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

// playOnScreen lets a person play until they quit, and then prints how their last game went.
func playOnScreen(cmd *cobra.Command, first handplay.Deal) error {
	var another func() (handplay.Deal, error)
	if !first.Board.Fixed() {
		another = func() (handplay.Deal, error) { return dealFromName(first.Board.Name(), new(first.Start), 0) }
	}
	result, err := terminal.Play(cmd.Context(), first, another)
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), result)
	return err
}
