package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"

	"github.com/spf13/cobra"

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
		Use:   "replay [DIR]",
		Short: "Step through a game, or see where two solvers part",
		Long: `Step through a game, with the probabilities before each guess, or through two
solvers' games side by side. The games are those of the run in DIR, or new ones.

-s picks a game by its own seed, as games.csv has it. Without -s, or with -n, replay
searches: for one solver's first losses, or for the boards where the scores of two
differ most. It shows the move where those two part.

On a terminal you step through with the keys. Piped, it prints text. The format html
is one page with all the games, and mine is one position.
A run may name outside programs. They are shown, and run only with --allow-programs.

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
	if address, err := url.Parse(text); err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https") {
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
		saved, err := terminal.View(cmd.Context(), selection, display.Colour)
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
			_, err := w.Write(first.Games[0].MineFile(first.Steps[first.First][0]))
			return err
		}
		return terminal.WriteText(w, selection, display, v.move != 0)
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
	case v.move == lastMove && game.Record.Outcome.Forfeit():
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
