package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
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
			if solvers, err = argumentOrFlag(solvers, "solver", f.solvers); err != nil {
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

func (f playFlags) deal(boards []string) (deal, error) {
	switch {
	case f.file != "" && (len(boards) > 0 || f.seed != 0):
		return deal{}, usage(errors.New("-r gives the whole layout: leave out the board and -s"))
	case f.file != "":
		return dealFromFile(f.file, f.start)
	case len(boards) != 1:
		return deal{}, usage(errors.New("a game needs one board: give beginner, intermediate, expert, evil, a preset from 1 to 4, HEIGHTxWIDTH_MINES or -r FILE"))
	}
	return dealFromName(boards[0], f.start, f.seed)
}

func playOnce(cmd *cobra.Command, d deal, entrant harness.Entrant, clock time.Duration) error {
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), d.title); err != nil {
		return err
	}
	match := harness.Match{Entrant: entrant, Layout: d.layout, Start: d.board.Start(), Seed: d.seed, Clock: clock}
	return terminal.PlayText(cmd.Context(), cmd.OutOrStdout(), d.board, match, warnAboveBar)
}

func typedInput() io.Reader {
	if isTerminal(os.Stdin) { // the decoder waits for three bytes, which a first line may not have
		return os.Stdin
	}
	return userfile.NewTextReader(os.Stdin)
}
