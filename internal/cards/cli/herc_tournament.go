package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/cards/herc"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

const maxHercEntrants = 200

func hercTournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament BOT BOT...",
		Short: "Rank bots by their duels",
		Long: `Every two bots play each deal as A B A B and as B A B A, with seat 0 leading. More points
over all deals take their duel. Bots rank by duel points, and then by game points.

` + hercBotsHelp,
		Example: "  cardlab herc tournament strong random first -n 50",
		Args:    command.AtMost(maxHercEntrants),
	}
	options, flags := addTournamentFlags(cmd, 100), addHercFlags(cmd)
	cmd.Flag("read").Usage = "take the deals from this file, by default each once"
	cmd.RunE = func(cmd *cobra.Command, names []string) (err error) {
		if len(names) < 2 || slices.Contains(names, hercPerson) {
			return command.Usage(errors.New("a tournament takes two or more bots and no people, as in 'cardlab herc tournament strong random'"))
		}
		t := herc.Tournament{Clock: flags.clock, Warn: warn}
		flags.bots.Tournament = true
		var inFile int64
		if t.Dealer, inFile, err = flags.dealer(cmd.Context(), options.Seed); err != nil {
			return err
		}
		if inFile > 0 && !cmd.Flag("deals").Changed {
			options.Deals = inFile
		} else if inFile > 0 && options.Deals > inFile {
			warn(cmd.ErrOrStderr(), fmt.Sprintf("-n %d repeats the deals of %s, which makes the intervals too narrow: use -n %d", options.Deals, flags.dealFile, inFile))
		}
		for _, name := range names {
			entrant, err := flags.entrant(cmd, name)
			if cause, unbuilt := errors.AsType[herc.BuildError](err); unbuilt {
				t.Absent = append(t.Absent, tournament.Absentee{Name: entrant.Name, Cause: cause})
				warn(cmd.ErrOrStderr(), fmt.Sprintf("%s cannot play: %v", entrant.Name, cause))
			} else if err != nil {
				return err
			} else {
				t.Entrants = append(t.Entrants, entrant)
			}
		}
		if len(t.Entrants) < 2 {
			return errors.New("fewer than two bots can play")
		}
		return t.Play(cmd.Context(), *options, cmd.OutOrStdout())
	}
	return cmd
}
