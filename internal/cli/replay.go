package cli

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/heat"
	"github.com/sweeplab/sweeplab/internal/replay"
	"github.com/sweeplab/sweeplab/internal/replay/screen"
	"github.com/sweeplab/sweeplab/internal/replay/web"
	"github.com/sweeplab/sweeplab/internal/savefile"
	"github.com/sweeplab/sweeplab/internal/spec"
)

func replayCommand(strategies spec.Catalogue) *cobra.Command {
	var (
		games  replayGames
		output replayOutput
	)
	cmd := &cobra.Command{
		Use:   "replay [DIR]",
		Short: "Step through a game, or see where two solvers part",
		Long: `Step through a game, with the probabilities before each guess, or through two
solvers' games side by side. The games are those of the run in DIR, or new ones.

-s picks a game by its own seed, as games.csv has it. Without -s, or with -n, replay
searches: for one solver's first losses, or for the boards where the scores of two
differ most. It shows the move where those two part.

On a terminal you step through with the keys. Piped, it prints text.
A run may name outside programs. They are shown, and run only with --allow-programs.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab replay --board 3 -s 7 --solver prob
  sweeplab replay --board 2 -n 200 --solver csp --solver prob
  sweeplab replay DIR --solver prob --solver search -o FILE.html
  sweeplab replay DIR --solver prob -s 7 --move last -o FILE.mine`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := output.settleFormat(); err != nil {
				return usage(err)
			}
			reel, err := games.reel(cmd, strategies, args)
			if err != nil {
				return err
			}
			return output.present(cmd, reel)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	games.addTo(flags)
	flags.Var(parsed(&output.move, parseMoveNumber, "MOVE", ""), "move", "go to the position before the first solver's move: a number from 1, last or end")
	flags.Var(parsed(&output.format, parseReplayFormat, "FORMAT", ""), "format", "text, html, or mine for one position (default by the name of the file)")
	flags.VarP(parsed(&output.path, parsePath, "FILE", ""), "out", "o", "write to a .txt, .html or .mine file")
	games.programs.addTo(flags)
	return cmd
}

// replayOutput is the flags that say how to show the games.
type replayOutput struct {
	move   int // 0 if not given
	format string
	path   string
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

var replayFormats = map[string]string{".txt": "text", ".html": "html", ".htm": "html", ".mine": "mine"}

func parseReplayFormat(text string) (string, error) {
	for _, format := range replayFormats {
		if text == format {
			return text, nil
		}
	}
	return "", fmt.Errorf("unknown format %q: use text, html or mine", text)
}

func (o *replayOutput) settleFormat() error {
	if o.path == "" {
		return nil
	}
	switch format := replayFormats[strings.ToLower(filepath.Ext(o.path))]; {
	case format == "":
		return fmt.Errorf("the name %q gives no format: end it in .txt, .html or .mine", o.path)
	case o.format != "" && o.format != format:
		return fmt.Errorf("the name %q is not one for %s: leave out --format, or change the name", o.path, o.format)
	default:
		o.format = format
		return nil
	}
}

func (o replayOutput) present(cmd *cobra.Command, reel replay.Reel) error {
	first := reel.Shows[0]
	for _, show := range reel.Shows {
		for _, warning := range show.Warnings {
			warn(cmd.ErrOrStderr(), "%s: %s", show.Title, warning)
		}
	}
	if err := o.seek(first); err != nil {
		return usage(err)
	}
	out, display := heat.Terminal(cmd.OutOrStdout())
	if o.path != "" {
		display = heat.Screen{}
	}
	var data bytes.Buffer
	var err error
	switch {
	case o.format == "" && isInteractive():
		saved, err := screen.View(cmd.Context(), reel, display.Colour)
		for _, name := range saved {
			say(cmd.ErrOrStderr(), "saved "+name)
		}
		return err
	case o.format == "html":
		err = web.Write(&data, reel)
	case o.format == "mine":
		data.Write(first.Games[0].MineFile(first.Steps[first.First][0]))
	default:
		err = screen.WriteText(&data, reel, display, o.move != 0)
	}
	if err != nil {
		return err
	}
	if o.path != "" {
		return savefile.Write(o.path, data.Bytes())
	}
	_, err = out.Write(data.Bytes())
	return err
}

// seek makes the show open at the move.
func (o replayOutput) seek(show *replay.Show) error {
	game := show.Games[0]
	switch {
	case o.move == 0 && o.format == "mine" && show.Parting < 0:
		return errors.New("a .mine file holds one position: choose it with --move, as in --move last")
	case o.move == 0:
	case o.move == afterLast:
		show.First = show.Last()
	case o.move == lastMove && game.Record.Outcome.Forfeit():
		show.First = show.StepOf(0, game.End()) // the move that it failed to make
	case o.move == lastMove:
		show.First = show.StepOf(0, game.End()-1)
	case o.move > game.End():
		return fmt.Errorf("there is no move %d, as %s made %d: use a smaller number, last or end", o.move, game.Label, game.End())
	default:
		show.First = show.StepOf(0, o.move-1)
	}
	return nil
}
