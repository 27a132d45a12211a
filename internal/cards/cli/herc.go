package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/internal/cards/herc"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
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
	flags.VarP(number(&r.games, 1, maxTournamentDeals, "N"), "games", "n", "how many games to play")
	flags.VarP(number(&r.leader, 0, herc.Seats-1, "SEAT"), "leader", "p", "who leads in the first game (default 0)")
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
	run.Dealer, _, err = r.dealer(cmd.Context(), seed)
	if err != nil {
		return err
	}
	run.Entrants, err = r.seat(cmd, names, table)
	if err != nil {
		return err
	}
	var observers []herc.Observer
	if r.log != "" { // first, so that it has every game that the screen has
		if err := command.Guard(cmd.Flags(), r.inputs(names)...); err != nil {
			return err
		}
		log, openErr := openLog(r.log, false)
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
			known[name], err = r.entrant(cmd, name)
			if err != nil {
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
	entrant, err := herc.ParseBot(cmd.Context(), name, f.bots)
	if errors.Is(err, herc.ErrName) {
		err = command.Usage(err)
	}
	return entrant, err
}

// newWindow returns nil in text mode.
func (r *hercReferee) newWindow(ctx context.Context, cmd *cobra.Command) (*herc.Window, error) {
	switch {
	case !r.window && (cmd.Flag("listen").Changed || cmd.Flag("no-open").Changed):
		return nil, command.Usage(errors.New("--listen and --no-open are for --window"))
	case !r.window:
		return nil, nil
	case r.text:
		return nil, command.Usage(errors.New("give -b for text or --window, not both"))
	case cmd.Flag("games").Changed:
		warn(cmd.ErrOrStderr(), "-n does not apply: the window has a button for the next game")
	}
	r.games = math.MaxInt64
	delays, err := parseFile(ctx, herc.DelaysFile, herc.MaxDelaysFile, herc.ParseDelays)
	if errors.Is(err, fs.ErrNotExist) {
		delays, err = herc.DefaultDelays, nil
	}
	return herc.NewWindow(ctx, delays, r.hide), err
}

// playInWindow serves the page beside the run, until either fails or the command is interrupted.
func (r *hercReferee) playInWindow(ctx context.Context, stop context.CancelFunc, cmd *cobra.Command, w *herc.Window, play func(...herc.Observer) error) error {
	server, err := r.where.Open(cmd)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(func() error {
		defer stop()
		return server.Serve(ctx, herc.PageFiles(), w)
	})
	err = play(w)
	if ctx.Err() != nil {
		err = nil // an interruption is the usual way to leave
	}
	stop()
	return errors.Join(err, group.Wait())
}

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
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if len(names) < 2 || slices.Contains(names, hercPerson) {
			return command.Usage(errors.New("a tournament takes two or more bots and no people, as in 'cardlab herc tournament strong random'"))
		}
		flags.bots.Tournament = true
		dealer, inFile, err := flags.dealer(cmd.Context(), options.Seed)
		if err != nil {
			return err
		}
		t := herc.Tournament{Dealer: dealer, Clock: flags.clock}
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
