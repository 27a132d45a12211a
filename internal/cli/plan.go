package cli

import (
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/spec"
)

const (
	defaultGames = 20_000
	defaultSeed  = 1
	maxGames     = 1_000_000_000_000
)

// planFlags are the flags that say which games are played.
type planFlags struct {
	boards      []string
	start       board.Start
	games, seed int64
	clock       time.Duration
}

func (f *planFlags) addTo(flags *pflag.FlagSet) {
	f.games, f.seed = defaultGames, defaultSeed
	flags.StringArrayVar(&f.boards, "board", nil, "a `BOARD` to play; repeat for more (default 1, 2, 3 and 4)")
	addStartFlag(flags, &f.start)
	flags.VarP(parsed(&f.games, parseCount[int64](maxGames), "GAMES", strconv.Itoa(defaultGames)), "games", "n",
		"games for each solver on each board")
	addSeedFlag(flags, &f.seed, "the run's seed, from which the games get theirs")
	addClockFlag(flags, &f.clock)
}

// plan returns the checked plan for the named solvers.
func (f *planFlags) plan(strategies spec.Catalogue, solvers []string) (harness.Plan, error) {
	plan := harness.Plan{Games: f.games, Seed: f.seed, Clock: f.clock}
	for _, name := range f.boardNames() {
		b, err := board.Parse(name, f.start)
		if err != nil {
			return plan, err
		}
		plan.Boards = append(plan.Boards, b)
	}
	for _, text := range solvers {
		entrant, err := strategies.Entrant(text)
		if err != nil {
			return plan, err
		}
		plan.Entrants = append(plan.Entrants, entrant)
	}
	return plan, plan.Check()
}

func (f *planFlags) boardNames() []string {
	if len(f.boards) > 0 {
		return f.boards
	}
	var names []string
	for _, preset := range board.Presets() {
		names = append(names, preset.Name())
	}
	return names
}
