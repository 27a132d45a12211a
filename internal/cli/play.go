package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/insight/handplay"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/study/person"
	"github.com/sweeplab/sweeplab/internal/view/terminal"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// playFlags are the flags of the contest's referee, and a few of ours.
type playFlags struct {
	boards, solvers []string
	file, dir       string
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

With -o your games are kept as a run, and the same command plays its next game. -s is then
the run's seed. Only first attempts count, and a game that you leave is lost. If the first
game has hints or odds, the run is labelled so; if not, its other games cannot have them.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab play 1
  sweeplab play expert -o runs/me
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
			if f.dir != "" && len(solvers) > 0 {
				return usage(errors.New("-o keeps a person's games: for a solver's, use run"))
			} else if f.dir != "" {
				return f.playInRun(cmd, boards)
			}
			d, err := f.deal(boards)
			if err != nil {
				return err
			}
			if len(solvers) == 0 && isInteractive() {
				return playOnScreen(cmd, terminal.Games{First: d, Another: anotherLike(d)})
			}
			if len(solvers) == 0 {
				return playOnce(cmd, d, terminal.Person(typedInput(), cmd.OutOrStdout(), warnAboveBar), 0, nil)
			}
			entrant, err := strategies.Entrant(experiment.OrClass(solvers[0]), f.bots)
			if err != nil {
				return usage(err)
			}
			return playOnce(cmd, d, entrant, f.clock, nil)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.boards, "board", nil, "the `BOARD`, in place of the argument")
	flags.StringArrayVar(&f.solvers, "solver", nil, "the `SOLVER`, in place of the argument")
	addSeedFlag(flags, &f.seed, "the game's seed (default a random one)")
	flags.VarP(command.Path(&f.file, command.Input, "FILE"), "read", "r", "a layout file to play, under --start none unless you give another")
	flags.VarP(command.Path(&f.dir, command.OutputFolder, "DIR"), "out", "o", "the folder that keeps your games as a run")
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

var errOneBoard = usage(errors.New("a game needs one board: give beginner, intermediate, expert, evil, a preset from 1 to 4, HEIGHTxWIDTH_MINES or -r FILE"))

func (f playFlags) deal(boards []string) (handplay.Deal, error) {
	switch {
	case f.file != "" && (len(boards) > 0 || f.seed != 0):
		return handplay.Deal{}, usage(errors.New("-r gives the whole layout: leave out the board and -s"))
	case f.file != "":
		return dealFromFile(f.file, f.start)
	case len(boards) != 1:
		return handplay.Deal{}, errOneBoard
	}
	return dealFromName(boards[0], f.start, f.seed)
}

// playInRun lets a person play the next games of their run.
func (f playFlags) playInRun(cmd *cobra.Command, boards []string) error {
	if f.file != "" {
		boards = append(boards, "file:"+f.file)
	}
	if len(boards) != 1 {
		return errOneBoard
	}
	b, err := source.Parse(boards[0], f.start, "")
	if err != nil {
		return boardError(err)
	}
	if err := cmp.Or(refuseBenchmark(f.dir), command.Guard(cmd.Flags(), inputsOf([]board.Board{b}, nil)...)); err != nil {
		return err
	}
	run, err := person.Open(cmd.Context(), runfolder.Options{Dir: f.dir, Command: commandLine(), Warn: warnAboveBar}, b, f.seed)
	if err != nil {
		return err
	}
	next := func() (handplay.Deal, error) {
		game, seed, err := run.Next()
		if err != nil {
			return handplay.Deal{}, err
		}
		return dealGame(b, game, seed)
	}
	first, err := next()
	if err != nil {
		return err
	}
	defer func() { say(cmd.ErrOrStderr(), run.String()) }()
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP) // closing the window leaves a game too
	defer stop()
	if isInteractive() {
		cmd.SetContext(ctx)
		return playOnScreen(cmd, terminal.Games{First: first, Another: next, Run: run})
	}
	// A signal ends the input and not the referee, who then tells how far the game went.
	cmd.SetContext(context.WithoutCancel(ctx))
	err = playOnce(cmd, first, terminal.Person(readUntilDone(ctx, typedInput()), cmd.OutOrStdout(), warnAboveBar), 0, run)
	if errors.Is(err, terminal.ErrUnfinished) {
		return cmp.Or(context.Cause(ctx), err)
	}
	return err
}

// readUntilDone returns a reader that fails once the context has ended, even while it waits.
func readUntilDone(ctx context.Context, in io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	go func() {
		_, err := io.Copy(writer, in)
		writer.CloseWithError(err)
	}()
	return reader
}

// playOnce adds the game to a person's run, unless that is nil.
func playOnce(cmd *cobra.Command, d handplay.Deal, entrant harness.Entrant, clock time.Duration, run *person.Run) error {
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), d.Title); err != nil {
		return err
	}
	record, err := harness.Play(cmd.Context(), harness.Match{Entrant: entrant, Layout: d.Layout, Start: d.Start, Seed: d.Seed, Clock: clock, Transcribe: true})
	if err == nil && run != nil && record.Moves > 0 {
		err = run.Add(cmd.Context(), *record.Transcript, record.Time, false)
	}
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
	return dealGame(b, 0, cmp.Or(seed, 1+rand.Int64N(distinctSeeds)))
}

// checkOneLayout refuses a folder, in which a seed picks no layout.
func checkOneLayout(b board.Board) error {
	if list := source.ListOf(b); list != nil && list.Len() > 1 {
		return usage(fmt.Errorf("board %s has %d layouts, and a game takes one: give the path of a file in it, such as %s", b.Name(), list.Len(), list.Path(0)))
	}
	return nil
}

func dealGame(b board.Board, game, seed int64) (handplay.Deal, error) {
	layout, err := b.Layout(game, seed)
	title := fmt.Sprintf("Board %s%s, start %v, seed %d", b.Name(), source.FileNote(b, game), b.Start(), seed)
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

// anotherLike returns a dealer of random games on a deal's board, or nil if that has no others.
func anotherLike(d handplay.Deal) func() (handplay.Deal, error) {
	if d.Board.Fixed() {
		return nil
	}
	return func() (handplay.Deal, error) { return dealFromName(d.Board.Name(), new(d.Start), 0) }
}

// playOnScreen lets a person play until they quit, and then prints how their last game went.
func playOnScreen(cmd *cobra.Command, games terminal.Games) error {
	result, err := terminal.Play(cmd.Context(), games)
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), result)
	return err
}
