package harness_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func builtIn(tb testing.TB, name string) harness.Entrant {
	tb.Helper()
	i := slices.IndexFunc(builtin.All(), func(s solver.Strategy) bool { return s.Name == name })
	require.GreaterOrEqual(tb, i, 0)
	return harness.Entrant{Strategy: builtin.All()[i]}
}

func stored(tb testing.TB, plan harness.Plan, options harness.Options) string {
	tb.Helper()
	if options.Dir == "" {
		options.Dir = tb.TempDir()
	}
	_, err := harness.Run(tb.Context(), plan, options)
	require.NoError(tb, err)
	return options.Dir
}

// keepers counts each solver's rows that have cells.
func keepers(t *testing.T, dir string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for _, row := range readRows(t, dir) {
		if len(row) == 11 && row[10] != "" {
			counts[row[0]]++
		}
	}
	return counts
}

func verifyAlone(t *testing.T, path string) (*harness.Verification, error) {
	t.Helper()
	run, err := harness.Load(t.Context(), harness.Input{Path: path})
	if err != nil {
		return nil, err
	}
	return run.Verify(t.Context(), harness.VerifyOptions{})
}

func TestWhoKeepsMoves(t *testing.T) {
	prob, both := planOf(3, builtIn(t, "prob")), planOf(3, builtIn(t, "prob"), gambling)
	for _, c := range []struct {
		plan   harness.Plan
		moves  *bool
		format int
		want   map[string]int
	}{
		{prob, nil, 1, map[string]int{}},
		{prob, new(true), 2, map[string]int{"prob": 6}},
		{both, nil, 2, map[string]int{"gambler": 6}},
		{both, new(true), 2, map[string]int{"prob": 6, "gambler": 6}},
		{both, new(false), 1, map[string]int{}},
	} {
		dir := stored(t, c.plan, harness.Options{Moves: c.moves})
		assert.Equal(t, c.want, keepers(t, dir))
		assert.Contains(t, readFile(t, dir, "run.json"), fmt.Sprintf(`"format": %d,`, c.format))
	}
}

func TestARunGainsMovesOnlyWithANewSolverOrOnRequestAndNeverLosesThem(t *testing.T) {
	dir := withoutMoves(t, gamble(2, "a"))
	asked := copyOf(t, dir)
	stored(t, gamble(3, "a"), harness.Options{Dir: dir})
	assert.Contains(t, readFile(t, dir, "run.json"), `"format": 1,`)
	stored(t, gamble(4, "a", "b"), harness.Options{Dir: dir})
	assert.Equal(t, map[string]int{"a": 2, "b": 8}, keepers(t, dir))
	stored(t, gamble(5, "a", "b", "c"), harness.Options{Dir: dir, Moves: new(false)})
	assert.Equal(t, map[string]int{"a": 2, "b": 8}, keepers(t, dir))
	assert.Equal(t, readDigest(t, finished(t, gamble(5, "a", "b", "c"))), readDigest(t, dir))

	stored(t, gamble(3, "a"), harness.Options{Dir: asked, Moves: new(true)})
	assert.Equal(t, map[string]int{"a": 2}, keepers(t, asked))
	found, err := verifyAlone(t, asked)
	require.NoError(t, err)
	assert.True(t, found.Inconclusive)
	assert.EqualValues(t, 4, found.Unchecked)
	found, err = verify(t, asked, gamble(3, "a"), 0)
	require.NoError(t, err)
	assert.False(t, found.Inconclusive)
}

func TestVerifyCatchesEveryEditWithTheDigestMended(t *testing.T) {
	plan := planOf(6, builtIn(t, "prob"))
	plan.Boards, plan.Audit = board.Presets()[2:3], true
	dir := stored(t, plan, harness.Options{Moves: new(true)})
	found, err := verifyAlone(t, dir)
	require.NoError(t, err)
	assert.EqualValues(t, 6, found.Checked)
	assert.Equal(t, []string{"prob"}, found.Unasked)

	const outcome, opened, cells = 4, 5, 15
	rows := readRows(t, dir)
	lost := slices.IndexFunc(rows, func(row []string) bool { return row[outcome] == "mine" })
	won := slices.IndexFunc(rows, func(row []string) bool { return row[outcome] == "win" })
	played, line := rows[lost][cells], lost+2
	asWin := func(text string) string { return setField(line, opened, "381")(setField(line, outcome, "win")(text)) }
	for name, edit := range map[string]func(string) string{
		"a loss as a win":        asWin,
		"with another's cells":   func(text string) string { return setField(line, cells, rows[won][cells])(asWin(text)) },
		"a loss as a crash":      setField(line, outcome, "crash"),
		"opened":                 setField(line, opened, "380"),
		"moves":                  setField(line, 6, "1"),
		"guesses":                setField(line, 10, "0"),
		"needless":               setField(line, 11, "1"),
		"certain_mine":           setField(line, 12, "1"),
		"opened_luck":            setField(line, 13, "-0.9"),
		"win_luck":               setField(line, 14, "-0.9"),
		"without the fatal cell": setField(line, cells, played[:strings.LastIndexAny(played, " +")]),
		"a further cell":         setField(line, cells, played+" 0"),
	} {
		edited := copyOf(t, dir)
		rewrite(t, edited, "games.csv", edit)
		forgeDigest(t, edited)
		_, err := verifyAlone(t, edited)
		assert.ErrorContains(t, err, fmt.Sprintf("games.csv:%d: the game of solver prob on board 3", line), name)
	}

	rewrite(t, dir, "games.csv", func(text string) string { return setField(line, cells, "")(asWin(text)) })
	forgeDigest(t, dir)
	found, err = verifyAlone(t, dir)
	require.NoError(t, err)
	assert.True(t, found.Inconclusive, "a row without its cells")
}

// peeker plays as its solver does, but knows the layouts, and so steps aside from a share of its mines.
type peeker struct {
	solver.Solver
	layouts map[uint32]board.Layout
	game    solver.Game
}

func (p *peeker) Begin(game solver.Game) error {
	p.game = game
	return p.Solver.Begin(game)
}

func (p *peeker) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := p.Solver.Choose(turn)
	layout := p.layouts[p.game.Random]
	if err != nil || !layout.Mine(answer.Cells[0]) || p.game.Random%2 == 0 {
		return answer, err
	}
	for cell := range p.game.Size.Cells() {
		if !layout.Mine(cell) && turn.Position.Number(cell) == board.Closed {
			return solver.Answer{Cells: []board.Cell{cell}}, nil
		}
	}
	return answer, nil
}

func TestVerifyFlagsARunThatWasPlayedWithTheLayoutInSight(t *testing.T) {
	prob, b := builtIn(t, "prob").Strategy, parse(t, "8x8_14", board.Start{Rule: board.Safe})
	plan := harness.Plan{Boards: []board.Board{b}, Games: 400, Seed: 3, Entrants: []harness.Entrant{{Strategy: prob}}}
	_, err := verifyAlone(t, stored(t, plan, harness.Options{Moves: new(true)}))
	require.NoError(t, err)

	layouts := map[uint32]board.Layout{}
	for game := range plan.Games {
		seed := b.Seed(plan.Seed, game)
		layouts[rng.ForSolver(seed)], _ = b.Layout(game, seed)
	}
	plan.Entrants[0].Strategy = solver.Strategy{Name: "peeker", New: func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		honest, err := prob.New(ctx, settings)
		return &peeker{Solver: honest, layouts: layouts}, err
	}}
	dir := stored(t, plan, harness.Options{})
	for _, path := range []string{dir, filepath.Join(dir, "games.csv")} {
		_, err = verifyAlone(t, path)
		assert.ErrorContains(t, err, "standard errors of luck")
	}
}

func TestAnAuditAfterwardsHasTheFiguresOfOneAtTheTime(t *testing.T) {
	plan := planOf(40, builtIn(t, "prob"), builtIn(t, "simple"), gambling, steady("reader"))
	plan.Boards = append(plan.Boards, parse(t, "beginner", board.Start{Rule: board.Opening, Any: true}))
	timeless := func(input harness.Input) (figures []harness.Figure) {
		for _, f := range summarized(t, "", input).Figures {
			if f.Measure != harness.Seconds {
				figures = append(figures, f)
			}
		}
		return figures
	}
	plain := stored(t, plan, harness.Options{})
	plan.Audit = true
	want := timeless(harness.Input{Path: stored(t, plan, harness.Options{})})
	assert.Equal(t, want, timeless(harness.Input{Path: plain, Audit: &harness.AuditOptions{Strategies: builtin.All()}}))

	_, err := harness.Summarize(t.Context(), []harness.Input{{Path: plain, Audit: new(harness.AuditOptions)}}, "")
	assert.ErrorContains(t, err, "the moves of solver prob on board 1 with seed 1 were not kept")
}

func TestAFileNeedsOnlyBoardsSeedsAndCells(t *testing.T) {
	plan := planOf(30, harness.Entrant{Label: "theirs", Strategy: builtIn(t, "simple").Strategy})
	plan.Audit = true
	dir := stored(t, plan, harness.Options{Moves: new(true)})
	text := "seed,cells,board\n"
	for _, row := range slices.Backward(readRows(t, dir)) {
		text += row[3] + "," + row[15] + "," + row[1] + "\n"
	}
	want, got := summarized(t, "", harness.Input{Path: dir}), summarized(t, "", harness.Input{Path: "theirs.csv", Text: text, Audit: new(harness.AuditOptions)})
	for _, measure := range []harness.Measure{harness.WinRate, harness.Opened, harness.Guesses, harness.WinRate.Adjusted()} {
		assert.Equal(t, figure(want, 0, measure, 1), figure(got, 0, measure, 1), measure)
	}

	// On preset 1 with seed 1, the centre opens 49 cells, and (0, 0) is not among them.
	for row, message := range map[string]string{
		"1,1,40 81,,,":              "games.csv:3: cell 81 is off the board",
		"1,1,40 40 0,,,":            "games.csv:3: move 2 chose a cell that was open already",
		"1,1,40,,,":                 "games.csv:3: the cells end after 1 move",
		"1,1,40,mine,,":             "games.csv:3: the cells end after 1 move",
		"1,1,,,,":                   "games.csv:3: the cells end after 0 moves",
		"1,1,40 40,,50,":            "games.csv:3: it is stored as reopened with 50 cells opened in 2 moves, but its cells give reopened with 49",
		"1,1,40 40,,,1":             "games.csv:3: it is stored as win",
		"1,1,40 40,crash,,":         "games.csv:3: it is stored as crash",
		"1,1,40 x,,,\n1,x,40,,,":    `games.csv:3: "x" is not a cell`,
		"1,1230000000000000000,,,,": "the seed may have lost its last digits",
		"1,1,40,timeout,49,0":       "",
		"1,1,40.0,TIMEOUT,NA,NA":    "",
		"1,1,,crash,,":              "",
		"1,1,,mine,49,":             "",
	} {
		_, err := summarizeForeign(t, "board,seed,cells,outcome,opened,won\n1,5,-1,,,\n"+row+"\n")
		if message == "" {
			assert.NoError(t, err, row)
		} else {
			assert.ErrorContains(t, err, message, row)
		}
	}
}

func TestASolverThatOnlyReordersItsMovesHasChanged(t *testing.T) {
	inOrder := func(cells ...board.Cell) harness.Plan {
		stubs := &stubFactory{choose: func(solver.Turn) (solver.Answer, error) { return solver.Answer{Cells: cells}, nil }}
		plan := planOf(3, stubs.entrant("a"))
		plan.Boards = []board.Board{parse(t, "5x5_15", board.Start{Rule: board.Opening, Cell: board.Cell{Row: 2, Col: 2}})}
		return plan
	}
	one, other := board.Cell{Row: 1, Col: 1}, board.Cell{Row: 3, Col: 3}
	dir := stored(t, inOrder(one, other), harness.Options{})
	assert.Equal(t, readDigest(t, dir), readDigest(t, stored(t, inOrder(other, one), harness.Options{})))
	_, err := harness.Run(t.Context(), inOrder(other, one), harness.Options{Dir: dir})
	require.ErrorIs(t, err, harness.ErrSolverChanged)
	assert.ErrorContains(t, err, "move 1 is stored as cell 6, and replays as 18")
}

// A dawdler plays as the gambler does, takes its time over some games, and counts those that it has seen to their end.
type dawdler struct {
	gambler
	ctx   context.Context
	game  uint32
	pause func(game uint32) time.Duration
	ended func(game uint32)
}

func (d *dawdler) Begin(game solver.Game) error {
	d.game = game.Random
	select {
	case <-time.After(d.pause(d.game)):
	case <-d.ctx.Done():
	}
	return d.gambler.Begin(game)
}

func (d *dawdler) End(solver.Result) error {
	d.ended(d.game)
	return nil
}

func dawdling(games int64, pause func(uint32) time.Duration, ended func(uint32)) harness.Plan {
	return planOf(games, harness.Entrant{Strategy: solver.Strategy{Name: "gambler", New: func(ctx context.Context, _ solver.Settings) (solver.Solver, error) {
		return &dawdler{ctx: ctx, pause: pause, ended: ended}, nil
	}}})
}

func TestNoFinishedGameIsLostToAnInterruption(t *testing.T) {
	random, dir, stop := rand.New(rand.NewPCG(7, 7)), t.TempDir(), errors.New("interrupted")
	var mutex sync.Mutex
	ends, waited := map[uint32]int{}, 0
	for err := stop; err != nil; {
		ctx, cancel := context.WithCancelCause(t.Context())
		left := 1 + random.IntN(40)
		pause := func(game uint32) time.Duration { return time.Duration(game%4*(game%5)*(game%3)) * time.Millisecond }
		plan := dawdling(150, pause, func(game uint32) {
			mutex.Lock()
			defer mutex.Unlock()
			ends[game]++
			left--
			if left == 0 {
				cancel(stop)
			}
		})
		_, err = harness.Run(ctx, plan, harness.Options{Dir: dir, Workers: 16, SameSolver: true})
		cancel(nil)
		if err != nil {
			require.ErrorIs(t, err, stop)
			waited += len(ends) - len(readRows(t, dir))
		}
	}
	assert.Positive(t, waited, "games must end out of turn for this to test anything")
	require.Len(t, ends, 300)
	for game, count := range ends {
		require.Equal(t, 1, count, "game %d", game)
	}
	assertSameRun(t, finished(t, planOf(150, gambling)), dir)
	assert.NoFileExists(t, filepath.Join(dir, ".waiting"))
}

// stuckInTheFirstGame returns a folder as a kill would leave it, with no row and 19 games that wait.
func stuckInTheFirstGame(t *testing.T) (dir string) {
	t.Helper()
	running := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pause := func(game uint32) time.Duration {
		if game == rng.ForSolver(1) {
			return time.Hour
		}
		return 30 * time.Millisecond
	}
	var group sync.WaitGroup
	group.Go(func() {
		_, _ = harness.Run(ctx, dawdling(10, pause, func(uint32) {}), harness.Options{Dir: running, Workers: 4})
	})
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(filepath.Join(running, ".waiting"))
		return strings.Count(string(text), "\n") == 19
	}, time.Minute, 10*time.Millisecond)
	dir = copyOf(t, running)
	cancel()
	group.Wait()
	return dir
}

func TestGamesThatWaitOutliveAKill(t *testing.T) {
	killed, plan := stuckInTheFirstGame(t), planOf(10, gambling)
	dir := copyOf(t, killed)
	assert.EqualValues(t, 1, playInto(t, dir, plan))
	assertSameRun(t, finished(t, plan), dir)

	dir = copyOf(t, killed)
	rewrite(t, dir, ".waiting", func(text string) string { return text[:len(text)-2] })
	assert.EqualValues(t, 2, playInto(t, dir, plan), "a torn row is played again")
	assertSameRun(t, finished(t, plan), dir)

	dir, larger := copyOf(t, killed), planOf(11, steady("first"), gambling)
	assert.EqualValues(t, 25, playInto(t, dir, larger))
	assertSameRun(t, finished(t, larger), dir)
	assert.NoFileExists(t, filepath.Join(dir, ".waiting"))

	assertRefused(t, killed, planOf(10, steady("other")), "holds another run")
	changed := planOf(10, harness.Entrant{Strategy: solver.Strategy{Name: "gambler", New: steady("").Strategy.New}})
	_, err := harness.Run(t.Context(), changed, harness.Options{Dir: killed})
	assert.ErrorIs(t, err, harness.ErrSolverChanged)
}

func TestOnlyTheFailureJustBeforeAnInterruptionIsPlayedAgain(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := 0
	stubs := failingOnce("Choose", func(context.Context) error { return errors.New("killed") })
	stubs.end = func(solver.Result) {
		ended++
		if ended == 7 {
			cancel()
		}
	}
	_, err := harness.Run(ctx, planOf(10, stubs.entrant("a")), harness.Options{Dir: dir, Workers: 1})
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, readRows(t, dir))
	assert.EqualValues(t, 20-7, playInto(t, dir, planOf(10, steady("a"))))
	assertSameRun(t, finished(t, planOf(10, steady("a"))), dir)
}

// BenchmarkMoves sets the reading of stored moves beside prob's playing of the same games. Give it -cpu 1.
// Check works out their results, as report does for a file, and Verify audits them too.
func BenchmarkMoves(b *testing.B) {
	for _, preset := range board.Presets() {
		plan := harness.Plan{Boards: []board.Board{preset}, Entrants: []harness.Entrant{builtIn(b, "prob")}, Games: 5000, Seed: 900_001}
		dir := stored(b, plan, harness.Options{Moves: new(true)})
		run, err := harness.Open(dir)
		require.NoError(b, err)
		measure := func(name string, do func() error) {
			b.Run(preset.Name()+"/"+name, func(b *testing.B) {
				for b.Loop() {
					require.NoError(b, do())
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(int64(b.N)*plan.Games), "µs/game")
			})
		}
		measure("Play", func() error {
			_, err := harness.Run(b.Context(), plan, harness.Options{})
			return err
		})
		measure("Check", func() error {
			_, err := harness.Summarize(b.Context(), []harness.Input{{Path: filepath.Join(dir, "games.csv")}}, "")
			return err
		})
		measure("Verify", func() error {
			_, err := run.Verify(b.Context(), harness.VerifyOptions{})
			return err
		})
	}
}
