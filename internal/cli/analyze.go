package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/analysis"
	"github.com/sweeplab/sweeplab/internal/findings"
	"github.com/sweeplab/sweeplab/internal/heat"
	"github.com/sweeplab/sweeplab/internal/savefile"
)

var analysisFormats = []string{"text", "json", "svg", "png"}

// analyzer holds the command's flags.
type analyzer struct {
	reading        boardfile.PositionOptions
	ignoreFlags    bool
	request        findings.Request
	why            []string
	format, output string
}

func analyzeCommand() *cobra.Command {
	var an analyzer
	q := &an.request.Question
	*q = analysis.Question{Objective: analysis.Score, Moves: 3, Prove: analysis.DefaultProve}
	cmd := &cobra.Command{
		Use:   "analyze [FILE]",
		Short: "Give the probabilities and the best moves of a position",
		Long: `Give a position's probabilities, its number of layouts, its safe cells, mines, dead
cells and unavoidable 50/50s, and its best moves with their values.

FILE is a .mine file, or a plain grid with --mines. Without one, or with -, the
position comes from standard input. Rows and columns count from 0.

A move's value is the chance to win or, for the score, the expected final share
of safe cells opened. Where it cannot be proved it is estimated, and marked so.`,
		Example: `  sweeplab analyze FILE.mine --objective win
  sweeplab analyze FILE.mine --why 3,14
  sweeplab analyze FILE.mine -o FILE.svg
  sweeplab analyze FILE.txt --dialect minesweepr --mines 10 --format json`,
		Args: atMost(1),
		RunE: an.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(parsed(&q.Objective, oneOf(analysis.Score, analysis.Win), "GOAL", string(q.Objective)), "objective", "what to play for: score or win")
	flags.Var(parsed(&an.format, oneOf(analysisFormats...), "FORMAT", ""), "format", "text, json, svg or png (default by the name given to -o, or text)")
	flags.VarP(parsed(&an.output, parsePath, "FILE", ""), "out", "o", "write to a file, in place of standard output")
	flags.StringArrayVar(&an.why, "why", nil, "show the clues that make the cell at `ROW,COL` certain; repeat for more, or give all")
	flags.Var(parsed(&an.reading.Mines, parseCount(board.MaxSide*board.MaxSide), "N", ""), "mines", "the mines of a plain grid, flagged ones included")
	flags.Var(parsed(&an.reading.Dialect, boardfile.ParseDialect, "NAME", ""), "dialect", "of a plain grid: contest, minesweepr or minesolve")
	flags.BoolVar(&an.ignoreFlags, "ignore-flags", false, "take flagged cells as merely closed, since they may be wrong")
	flags.Var(parsed(&q.Moves, parseCount(100), "N", strconv.Itoa(q.Moves)), "moves", "the most moves to list")
	flags.Var(parsed(&q.Prove, parseCount(1_000_000), "N", strconv.Itoa(q.Prove)), "prove", "search to the end if there are at most so many layouts")
	flags.VarP(parsed(&q.Games, parseCount(100_000_000), "N", ""), "games", "n", "the games behind each estimate (default as many as are quick)")
	return cmd
}

// oneOf returns a parser of a few words.
func oneOf[Word ~string](words ...Word) func(string) (Word, error) {
	return func(text string) (Word, error) {
		names := make([]string, len(words))
		for i, word := range words {
			if names[i] = string(word); strings.EqualFold(text, names[i]) {
				return word, nil
			}
		}
		return "", fmt.Errorf("unknown value %q: use one of %s", text, strings.Join(names, ", "))
	}
}

func (an *analyzer) run(cmd *cobra.Command, args []string) error {
	path := "-"
	if len(args) > 0 {
		path = args[0]
	}
	if err := cmp.Or(an.parseWhy(), an.settleOutput(path)); err != nil {
		return usage(err)
	}
	if len(args) == 0 && isatty.IsTerminal(os.Stdin.Fd()) {
		return usage(errors.New("no position: give a file, or - to type one"))
	}
	marked, name, err := an.read(cmd, path)
	if err != nil {
		return err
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
	found, err := findings.Gather(cmd.Context(), a, marked.Flags, an.request)
	if cmd.Context().Err() != nil {
		return errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return an.deliver(cmd.OutOrStdout(), found)
}

var cellPattern = regexp.MustCompile(`^\(?(\d{1,9}), ?(\d{1,9})\)?$`)

func (an *analyzer) parseWhy() error {
	for _, text := range an.why {
		if text == "all" {
			an.request.WhyAll = true
			continue
		}
		match := cellPattern.FindStringSubmatch(text)
		if match == nil {
			return fmt.Errorf("--why: bad cell %q: use ROW,COL as in 3,14, or all", text)
		}
		row, _ := strconv.Atoi(match[1])
		col, _ := strconv.Atoi(match[2])
		an.request.Why = append(an.request.Why, board.Cell{Row: row, Col: col})
	}
	return nil
}

func (an *analyzer) settleOutput(input string) error {
	if named := strings.ToLower(strings.TrimPrefix(filepath.Ext(an.output), ".")); an.format == "" && named != "" && named != "txt" {
		if an.format = named; !slices.Contains(analysisFormats, named) {
			return fmt.Errorf("the name %q gives no format: end it in .txt, .json, .svg or .png, or use --format", an.output)
		}
	}
	if an.output == "" && an.format == "png" && isatty.IsTerminal(os.Stdout.Fd()) {
		return errors.New("a terminal cannot show a PNG: save it, with -o FILE.png")
	}
	from, _ := os.Stat(input)
	if to, err := os.Stat(an.output); err == nil && from != nil && os.SameFile(from, to) {
		return fmt.Errorf("-o would overwrite the position in %s: name another file", input)
	}
	return nil
}

// read also returns what to call the position in messages.
func (an *analyzer) read(cmd *cobra.Command, path string) (marked boardfile.Marked, name string, err error) {
	in, name := cmd.InOrStdin(), "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return marked, path, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
		}
		defer file.Close()
		in, name = file, path
	}
	marked, err = boardfile.ReadPosition(in, name, an.reading)
	return marked, name, err
}

func (an *analyzer) deliver(stdout io.Writer, found *findings.Findings) error {
	if an.output == "" {
		return an.write(stdout, found)
	}
	var data bytes.Buffer
	if err := an.write(&data, found); err != nil {
		return err
	}
	return savefile.Write(an.output, data.Bytes())
}

func (an *analyzer) write(w io.Writer, found *findings.Findings) error {
	switch an.format {
	case "json":
		return found.WriteJSON(w)
	case "svg":
		return found.Picture().WriteSVG(w)
	case "png":
		return found.Picture().WritePNG(w)
	}
	return found.WriteText(heat.Terminal(w))
}
