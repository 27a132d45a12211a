package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/internal/cards/herc"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

// hercPerson is the name of a seat that a person takes.
const hercPerson = "-"

// hercReferee has the flags of the original referee.
type hercReferee struct {
	*hercFlags
	games, seed  int64 // the seed is 0 if not given
	leader       int
	log          string
	quiet, hide  bool
	text, window bool
	where        webpage.Flags
}

func hercCommand() *cobra.Command {
	r := &hercReferee{games: 1}
	cmd := &cobra.Command{
		Use:   "herc [BOT]...",
		Short: "Referee Herc, for people and bots",
		Long: `Play Herc, with the original referee's arguments. Name up to four bots in seat order.
A - or a missing name is a person, who types cards such as sA or rT and has no clock.
The suits are s (hearts, always trumps), p (spades), a (diamonds) and r (clubs).
With --window, people click their cards, and the first line of output is the page's address.

` + hercBotsHelp,
		Example: `  cardlab herc - strong strong strong
  cardlab herc - strong strong strong -h --window
  cardlab herc strong random strong random -s 1 -n 8 -d games.log -q`,
		Args: command.AtMost(herc.Seats),
		RunE: r.play,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.VarP(command.Parsed(&r.games, command.ParseRange[int64](1, maxTournamentDeals), "N", "1"), "games", "n", "how many games to play")
	flags.VarP(command.Parsed(&r.leader, command.ParseRange(0, herc.Seats-1), "SEAT", "0"), "leader", "p", "who leads in the first game (default 0)")
	addSeedFlag(cmd, &r.seed, "decides the deals, unless -r does (default a random one)")
	flags.VarP(command.Path(&r.log, command.OutputLog, "FILE"), "log", "d", "append the games to this log")
	flags.BoolVarP(&r.quiet, "quiet", "q", false, "print no games")
	flags.BoolVarP(&r.hide, "hide", "h", false, "do not show the bots' hands; text mode never does if a person plays")
	flags.BoolVarP(&r.text, "text", "b", false, "text mode, which is the default")
	flags.BoolVar(&r.window, "window", false, "open the table in a browser, until Ctrl-C")
	r.where.AddTo(flags)
	r.hercFlags = addHercFlags(cmd)
	flags.Bool("help", false, "help for herc") // cobra's own would claim -h
	cmd.AddCommand(hercTournamentCommand())
	return cmd
}

func (r *hercReferee) play(cmd *cobra.Command, names []string) (err error) {
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	table, err := r.newWindow(ctx, cmd)
	if err != nil {
		return err
	}
	seed := r.seed
	if r.dealFile != "" {
		seed = 0
	} else if seed == 0 {
		seed = 1 + rand.Int64N(maxSeed)
	}
	run := herc.Run{Games: r.games, Leader: herc.Seat(r.leader), Clock: r.clock, Seed: uint64(seed)}
	if run.Dealer, _, err = r.dealer(cmd.Context(), seed); err != nil {
		return err
	}
	if run.Entrants, err = r.seat(cmd, names, table); err != nil {
		return err
	}
	var observers []herc.Observer
	if r.log != "" { // first, so that it has every game that the screen has
		if err := command.Guard(cmd.Flags(), r.inputs(names)...); err != nil {
			return err
		}
		log, openErr := appendLog(r.log)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, log.Close()) }()
		observers = append(observers, &herc.Log{Out: log})
	}
	if !r.quiet {
		people := slices.ContainsFunc(run.Entrants[:], func(e herc.Entrant) bool { return e.Person })
		observers = append(observers, &hercNarrator{out: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr(), open: !people && !r.hide})
	} else if table != nil { // for the details of forfeits, which the page may not have
		observers = append(observers, &hercNarrator{out: io.Discard, stderr: cmd.ErrOrStderr()})
	}
	play := func(last ...herc.Observer) error {
		if !r.quiet && seed != 0 && r.seed == 0 {
			if _, err := fmt.Fprintf(cmd.OutOrStdout(), "Seed %d\n", seed); err != nil {
				return err
			}
		}
		if run.Clock == 0 {
			return run.Play(ctx, append(observers, last...)...)
		}
		// A game that was shown cannot be played again, so its clock is metered from the start.
		return process.PlayAlone(ctx, func(meter *process.ContentionMeter) (time.Duration, error) {
			const neverAgain = -1
			run.Meter = meter
			return neverAgain, run.Play(ctx, append(observers, last...)...)
		})
	}
	if table != nil {
		return r.playInWindow(ctx, stop, cmd, table, play)
	}
	return play()
}

// inputs returns the files that the referee may read, beside those that a flag names.
func (r *hercReferee) inputs(names []string) []string {
	paths := slices.Concat(jdk.Files(r.bots.Entries), jdk.Files(r.bots.Skupno))
	if r.window {
		paths = append(paths, herc.DelaysFile)
	}
	for _, name := range names {
		if _, program, found := strings.Cut(name, "exec:"); found {
			paths = append(paths, process.FilesOf(program, nil, "")...)
		} else if _, location, found := strings.Cut(name, "@"); found {
			paths = append(paths, jdk.Files(location)...)
		}
	}
	return paths
}

func (r *hercReferee) seat(cmd *cobra.Command, names []string, table *herc.Window) (entrants [herc.Seats]herc.Entrant, err error) {
	questions, stderr := cmd.OutOrStdout(), cmd.ErrOrStderr()
	if r.quiet {
		questions = stderr
	} else {
		r.bots.Stderr = stderr
	}
	known := map[string]herc.Entrant{
		hercPerson: newHercPerson(cmd.Context(), cmd.InOrStdin(), questions, func(complaint string) { say(stderr, complaint) }),
	}
	if table != nil {
		known[hercPerson] = table.Person()
	}
	for seat := range entrants {
		name := hercPerson
		if seat < len(names) {
			name = names[seat]
		}
		if _, ok := known[name]; !ok {
			if known[name], err = r.entrant(cmd, name); err != nil {
				return entrants, err
			}
		}
		entrants[seat] = known[name]
	}
	return entrants, nil
}

const hercBotsHelp = `A BOT is one of these, with an optional LABEL= in front:
  random, first, strong, strong:playouts=N   built in
  exec:COMMAND                               a program that speaks Herc's protocol
  NAME                                       the Java entry Stroj_NAME, found in --entries
  java:CLASS[@PATH]                          a Java entry by its class and package`

// hercFlags are those that the referee and the tournament share.
type hercFlags struct {
	clock    time.Duration
	dealFile string
	bots     herc.Options
}

func addHercFlags(cmd *cobra.Command) *hercFlags {
	f := &hercFlags{clock: 10 * time.Second, bots: herc.Options{Entries: "."}}
	flags := cmd.Flags()
	flags.VarP(command.Parsed(&f.clock, limit.ParseClock, "SECONDS", "10"), "clock", "t", "a bot's time for one game in one seat, or 0 for no limit")
	flags.VarP(command.Path(&f.dealFile, command.Input, "FILE"), "read", "r", "take the deals from this file, in order and round again")
	flags.Var(command.Path(&f.bots.Entries, command.Input, "PATH"), "entries", "the folder or ZIP with the Java entries")
	flags.Var(command.Path(&f.bots.Skupno, command.Input, "PATH"), "skupno", "the folder or ZIP with the contest's package skupno (default --entries)")
	return f
}

// dealer also returns the number of deals in the deal file, or 0 without one.
func (f *hercFlags) dealer(ctx context.Context, seed int64) (herc.Dealer, int64, error) {
	if f.dealFile == "" {
		return herc.Shuffled(seed), 0, nil
	}
	deals, err := parseFile(ctx, f.dealFile, herc.MaxDealFile, herc.ParseDeals)
	return herc.Cycle(deals), int64(len(deals)), err
}

func (f *hercFlags) entrant(cmd *cobra.Command, name string) (herc.Entrant, error) {
	f.bots.Warn = func(message string) { warn(cmd.ErrOrStderr(), message) }
	entrant, err := herc.Parse(cmd.Context(), name, f.bots)
	if errors.Is(err, herc.ErrName) {
		err = command.Usage(err)
	}
	return entrant, err
}
