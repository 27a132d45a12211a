package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// analyzer holds the command's flags.
type analyzer struct {
	reading     boardfile.PositionOptions
	ignoreFlags bool
	request     analysis.Request
	why, moves  []string
	output      output
}

func analyzeCommand() *cobra.Command {
	var an analyzer
	q := &an.request.Question
	*q = analysis.DefaultQuestion
	cmd := &cobra.Command{
		Use:   "analyze [FILE|LINK]",
		Short: "Give the probabilities and the best moves of a position",
		Long: `Give a position's probabilities, its number of layouts, its safe cells, mines, dead
cells and unavoidable 50/50s, and its best moves with their values.

FILE is a .mine file, or with --mines a plain grid or an array with -1 for a
closed cell. Without one, or with -, the position comes from standard input.
A LINK is one of sweeplab web or of JSMinesweeper. It is decoded, never fetched.
Rows and columns count from 0.

A move's value is the chance to win or, for the score, the expected final share
of safe cells opened. Where it cannot be proved it is estimated, and marked so.`,
		Example: `  sweeplab analyze FILE.mine --objective score
  sweeplab analyze FILE.mine --why 3,14
  sweeplab analyze FILE.mine --move 0,0 --move 3,7
  sweeplab analyze FILE.mine -o FILE.svg
  sweeplab analyze FILE.txt --dialect minesweepr --mines 10 --format json`,
		Args: atMost(1),
		RunE: an.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(parsed(&q.Objective, parseObjective, "GOAL", ""), "objective", "what to play for: score or win (default a link's, or win)")
	an.output.addTo(flags, "text", "json", "svg", "png")
	flags.StringArrayVar(&an.why, "why", nil, "show the clues that make the cell at `ROW,COL` certain; repeat for more, or give all")
	flags.StringArrayVar(&an.moves, "move", nil, "value the move at `ROW,COL` beside the best; repeat for more")
	addGridFlags(flags, &an.reading)
	flags.BoolVar(&an.ignoreFlags, "ignore-flags", false, "take flagged cells as merely closed, since they may be wrong")
	flags.Var(parsed(&q.Moves, parseCount(100), "N", strconv.Itoa(q.Moves)), "moves", "the most moves to list")
	flags.Var(parsed(&q.Prove, parseCount(1_000_000), "N", strconv.Itoa(q.Prove)), "prove", "search to the end if there are at most so many layouts")
	flags.VarP(parsed(&q.Games, parseCount(100_000_000), "N", ""), "games", "n", "the games behind each estimate (default as many as are quick)")
	return cmd
}

func (an *analyzer) run(cmd *cobra.Command, args []string) error {
	path := "-"
	if len(args) > 0 {
		path = args[0]
	}
	if err := cmp.Or(an.parseCells(), an.output.settle(), an.checkOutput(), command.Guard(cmd.Flags(), path)); err != nil {
		return usage(err)
	}
	if len(args) == 0 && isTerminal(os.Stdin) {
		return usage(errors.New("no position: give a file, or - to type one"))
	}
	marked, name, err := readPosition(cmd, path, an.reading)
	if err != nil {
		return err
	}
	if marked.Objective != "" && !cmd.Flags().Changed("objective") {
		an.request.Objective = guess.Objective(marked.Objective)
	}
	trusted := marked.Flags
	if an.ignoreFlags {
		trusted = nil
	}
	a, err := analysis.New(marked.Position, trusted)
	if conflict, ok := errors.AsType[*analysis.Conflict](err); ok && conflict.Flagged {
		err = fmt.Errorf("%w; if a flag may be wrong, use --ignore-flags", err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	found, err := analysis.Gather(cmd.Context(), a, append(marked.Flags, marked.Ignored...), an.request)
	if cmd.Context().Err() != nil {
		return errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return an.output.write(cmd.OutOrStdout(), func(w io.Writer, screen heatmap.Screen) error {
		switch an.output.format {
		case "json":
			return table.WriteJSON(w, found.Document())
		case "svg":
			return heatmap.AnalysisPicture(found).WriteSVG(w)
		case "png":
			return heatmap.AnalysisPicture(found).WritePNG(w)
		}
		return heatmap.WriteText(w, found, screen)
	})
}

var cellPattern = regexp.MustCompile(`^\(?(\d{1,9}), ?(\d{1,9})\)?$`)

func parseCell(text string) (cell board.Cell, ok bool) {
	match := cellPattern.FindStringSubmatch(text)
	if match != nil {
		cell.Row, _ = strconv.Atoi(match[1])
		cell.Col, _ = strconv.Atoi(match[2])
	}
	return cell, match != nil
}

func (an *analyzer) parseCells() error {
	for _, text := range an.why {
		if strings.EqualFold(text, "all") {
			an.request.WhyAll = true
		} else if cell, ok := parseCell(text); ok {
			an.request.Why = append(an.request.Why, cell)
		} else {
			return fmt.Errorf("--why: bad cell %q: use ROW,COL as in 3,14, or all", text)
		}
	}
	for _, text := range an.moves {
		cell, ok := parseCell(text)
		if !ok {
			return fmt.Errorf("--move: bad cell %q: use ROW,COL as in 3,14", text)
		}
		an.request.Ask = append(an.request.Ask, cell)
	}
	return nil
}

func (an *analyzer) checkOutput() error {
	if an.output.path == "" && an.output.format == "png" && isTerminal(os.Stdout) {
		return errors.New("a terminal cannot show a PNG: save it, with -o FILE.png")
	}
	return nil
}

// addGridFlags adds those that say what a plain grid does not.
func addGridFlags(flags *pflag.FlagSet, options *boardfile.PositionOptions) {
	flags.Var(parsed(&options.Mines, command.ParseRange(0, board.MaxSide*board.MaxSide), "N", ""), "mines", "the mines of a plain grid, flagged ones included")
	flags.Var(parsed(&options.Dialect, boardfile.ParseDialect, "NAME", ""), "dialect", "of a plain grid: contest, minesweepr or minesolve")
}

// readPosition also returns what to call the position in messages.
func readPosition(cmd *cobra.Command, path string, options boardfile.PositionOptions) (marked boardfile.Marked, name string, err error) {
	options.NoMines = cmd.Flags().Changed("mines") && options.Mines == 0
	in, name := cmd.InOrStdin(), "standard input"
	if _, missing := os.Stat(path); missing != nil && (boardfile.IsLink(path) || strings.Contains(path, "://")) {
		in, name = strings.NewReader(path), "the argument"
	} else if path != "-" {
		if isFolder(path) {
			return marked, path, fmt.Errorf("%s is a folder: give a .mine file or a plain grid", path)
		}
		file, err := os.Open(path)
		if err != nil {
			return marked, path, fmt.Errorf("cannot read %s: %w: give a .mine file or a plain grid", path, errors.Unwrap(err))
		}
		defer file.Close()
		in, name = file, path
	}
	marked, err = boardfile.ReadPosition(in, name, options)
	if mendable, ok := errors.AsType[boardfile.OptionError](err); ok {
		err = fmt.Errorf("%w (see --%s)", err, mendable.Option)
	}
	return marked, name, err
}
