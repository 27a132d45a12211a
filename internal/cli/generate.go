package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

type generateFlags struct {
	board  string
	series source.Series
	start  *board.Start
	count  int64 // 0 if not given
	format source.Format
	dir    string
}

func generateCommand() *cobra.Command {
	f := generateFlags{series: source.Series{Range: source.Any}, format: source.Contest}
	cmd := &cobra.Command{
		Use:   "generate BOARD -s SEED [-n COUNT] [-o DIR]",
		Short: "Print the layout of a game's seed, or write many to files",
		Long: `Print the layout of a game's seed, with + for a mine and - for a safe cell.
'sweeplab play -r' reads it back. Further layouts are those of the next seeds. Printed
together they get headings, and do not read back: use -o for a set to play.

The formats contest, mbf and hex hold the layout, and mine the position once the
start cell is open. 3BV is the fewest clicks that clear a layout without chords.
A board from files needs no seed: its layouts are converted, and filtered.

` + anyBoardHelp,
		Example: `  sweeplab generate 1 -s 42
  sweeplab generate 8x8_10 -s 7 --start safe@0,0
  sweeplab generate noguess:3 -s 1 -n 20 --3bv 150..180 --format mbf -o boards
  sweeplab generate file:layout.txt --format hex`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.prepare(cmd); err != nil {
				return err
			}
			if f.dir != "" {
				return f.save(cmd)
			}
			return f.print(cmd)
		},
	}
	flags := cmd.Flags()
	addOperand(cmd, &f.board, "board", needsBoardAndSeed)
	addSeedFlag(flags, &f.series.Seed, "the game's seed, as games.csv gives it")
	addStartFlag(flags, &f.start)
	flags.VarP(parsed(&f.count, parseCount[int64](limit.Games), "COUNT", ""), "games", "n", "how many layouts (default 1, or all of a folder)")
	flags.Var(parsed(&f.format, source.ParseFormat, "FORMAT", string(f.format)), "format", "contest, mbf, hex or mine")
	flags.VarP(command.Path(&f.dir, command.OutputFolder, "DIR"), "out", "o", "the folder for a file of each layout; no file is ever replaced")
	flags.Var(parsed(&f.series.Range, source.ParseRange, "RANGE", ""), "3bv", "keep only layouts with this 3BV: N, MIN..MAX, MIN.. or ..MAX")
	flags.Var(parsed(&f.series.Tries, parseCount[int64](limit.Games), "SEEDS", ""), "tries", "how many seeds --3bv may try for each layout (default a few seconds' worth)")
	return cmd
}

const needsBoardAndSeed = "a layout needs a board and a seed: give both, as in 'sweeplab generate 1 -s 42'"

func (f *generateFlags) prepare(cmd *cobra.Command) (err error) {
	if f.series.Tries > 0 && !cmd.Flags().Changed("3bv") {
		return usage(errors.New("--tries limits the search of --3bv: give a range too, or leave it out"))
	}
	f.series.Board, err = source.Parse(f.board, f.start, "")
	if err != nil {
		return boardError(err)
	}
	if source.IsFile(f.board) {
		return command.Guard(cmd.Flags(), source.Path(f.board))
	}
	if f.series.Seed == 0 {
		return usage(errors.New(needsBoardAndSeed))
	}
	return usage(f.series.Range.Check(f.series.Board.Size()))
}

// most is how many layouts there will be, unless the filter leaves fewer of a folder.
func (f *generateFlags) most() int64 {
	if f.count > 0 {
		return f.count
	}
	return source.DefaultGames([]board.Board{f.series.Board}, 1)
}

// each passes the layouts to write, and returns how many of them it took.
func (f *generateFlags) each(cmd *cobra.Command, write func(source.Pick) error) (int64, error) {
	most := f.most()
	for done := range most {
		pick, err := f.series.Next(cmd.Context())
		if errors.Is(err, source.ErrNoMore) && f.count == 0 && done > 0 {
			return done, nil
		}
		if err == nil {
			err = write(pick)
		}
		if err != nil && done > 0 {
			err = fmt.Errorf("stopped after writing %s: %w", english.Count(done, "layout"), err)
		}
		if err != nil {
			return done, err
		}
	}
	return most, nil
}

// print gives each of several layouts a heading that readers refuse. They skip
// empty lines and comments, and would take the layouts for one tall one.
func (f *generateFlags) print(cmd *cobra.Command) error {
	several := f.most() > 1
	if f.format == source.Binary && (several || isTerminal(os.Stdout)) {
		return usage(errors.New("an MBF file is bytes, and holds one layout: give a folder with -o, or use --format hex"))
	}
	if info, err := os.Stdout.Stat(); several && err == nil && info.Mode().IsRegular() {
		warn(cmd.ErrOrStderr(), "a file of several layouts does not read back: use -o DIR for a set to play")
	}
	gap := ""
	_, err := f.each(cmd, func(pick source.Pick) error {
		data, err := f.format.Encode(pick)
		if err != nil {
			return err
		}
		if f.series.Range != source.Any { // nothing else tells which seed it is
			say(cmd.ErrOrStderr(), fmt.Sprintf("%s has a 3BV of %d", pick.Origin, pick.ThreeBV))
		}
		if several {
			data, gap = fmt.Appendf(nil, "%s==> %s <==\n%s", gap, userfile.Printable(pick.Origin), data), "\n"
		}
		_, err = cmd.OutOrStdout().Write(data)
		return err
	})
	return err
}

func (f *generateFlags) save(cmd *cobra.Command) error {
	bar := command.StartBar(cmd.ErrOrStderr(), f.most(), "layouts")
	var last source.Pick
	done, err := f.each(cmd, func(pick source.Pick) error {
		defer bar.Add(1)
		last = pick
		return f.format.Save(f.dir, pick)
	})
	bar.Close()
	if err != nil {
		return err
	}
	text := fmt.Sprintf("Wrote %s to %s, up to %s.\n", english.Count(done, "layout"), f.dir, last.Origin)
	if f.format != source.Position {
		text += "Play them with: " + process.JoinCommand(cmd.Root().Name(), "run", "--board", "file:"+f.dir, "--start", f.series.Board.Start().String()) + "\n"
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
