package herc

import (
	"context"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func lowest(view *View, _ uint64) (Card, error) { return view.Legal().first(), nil }

// firsts returns a run of seed 1 in which the entrant, if any, takes seat 1 from the bot first.
func firsts(games int64, others ...Entrant) Run {
	first := Chooser(lowest).entrant("first")
	run := Run{Entrants: [...]Entrant{first, first, first, first}, Dealer: Shuffled(1), Games: games}
	copy(run.Entrants[1:], others)
	return run
}

var times = regexp.MustCompile(`( \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d+){2}\n`)

func readLog(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return times.ReplaceAllString(string(text), " TIMES\n")
}

func logOf(ctx context.Context, run Run) (string, error) {
	var log strings.Builder
	err := run.Play(ctx, &Log{Out: &log})
	return times.ReplaceAllString(log.String(), " TIMES\n"), err
}

func TestANameIsOneLineOfPlainTextInTheLog(t *testing.T) {
	log, err := logOf(t.Context(), firsts(1, Chooser(lowest).entrant("a\x1b[31m\n>>>")))
	require.NoError(t, err)
	assert.Contains(t, log, "\n# Igralec [1]: a [31m >>>\n")
}

func TestLogsAreTheOriginalReferees(t *testing.T) {
	illegal := Chooser(func(view *View, _ uint64) (Card, error) { return (wholeDeck &^ view.Hand).first(), nil })

	random := readLog(t, "testdata/herc-log-random-seed42-p2.txt")
	moves := regexp.MustCompile(`(?m)^- \[\d\] (..)`).FindAllStringSubmatch(random, -1)
	replay := Chooser(func(*View, uint64) (Card, error) {
		defer func() { moves = moves[1:] }()
		return parseCard(moves[0][1])
	}).entrant("random")

	for file, run := range map[string]Run{
		"first-seed1":      firsts(8),
		"forfeit-seed1":    firsts(2, illegal.entrant("illegal")),
		"random-seed42-p2": {Entrants: [...]Entrant{replay, replay, replay, replay}, Dealer: Shuffled(42), Games: int64(len(moves) / deckSize), Leader: 2},
	} {
		got, err := logOf(t.Context(), run)
		require.NoError(t, err)
		assert.Equal(t, readLog(t, "testdata/herc-log-"+file+".txt"), got, file)
	}
}

// A dawdler takes its time over each call, and may fail to begin.
type dawdler struct {
	Player
	begin, choose, end time.Duration
	failure            error
	ends               *[]Points
}

func (d dawdler) Begin(Start, time.Duration) error {
	time.Sleep(d.begin)
	return d.failure
}

func (d dawdler) Choose(view View, left time.Duration) (Card, error) {
	time.Sleep(d.choose)
	return d.Player.Choose(view, left)
}

func (d dawdler) End(_ View, points Points) {
	time.Sleep(d.end)
	*d.ends = append(*d.ends, points)
}

func TestTheClockAndCrashes(t *testing.T) {
	const late, regular = "igralec [1] je prekoračil časovno omejitev", "regularen"
	unheld := &chooserPlayer{choose: func(*View, uint64) (Card, error) { return 0, nil }}
	for name, c := range map[string]struct {
		dawdler
		person  bool
		outcome string
		moves   int // of the first game
	}{
		"choices add up":           {dawdler{choose: 4 * time.Second}, false, late, 10},
		"the start counts":         {dawdler{begin: 11 * time.Second}, false, late, 1},
		"time comes before a card": {dawdler{Player: unheld, choose: 11 * time.Second}, false, late, 1},
		"each game has its own":    {dawdler{begin: 9 * time.Second, end: time.Hour}, false, regular, 52},
		"a person has none":        {dawdler{choose: time.Hour}, true, regular, 52},
		"a crash":                  {dawdler{failure: errors.New("gone")}, false, "igralec [1] je odigral neveljavno potezo (null)", 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if c.ends = new([]Points); c.Player == nil {
					c.Player = &chooserPlayer{choose: lowest}
				}
				run := firsts(2, Entrant{Person: c.person, New: func(context.Context) (Player, error) { return c.dawdler, nil }})
				run.Clock = 10 * time.Second
				log, err := logOf(t.Context(), run)
				require.NoError(t, err)
				assert.Equal(t, 2, strings.Count(log, "# Izid: "+c.outcome+"\n"))
				game, _, _ := strings.Cut(log, ">>>")
				assert.Equal(t, c.moves, strings.Count(game, "TIMES"))
				require.Len(t, *c.ends, 2, "the result comes after a forfeit too")
				assert.Equal(t, c.outcome != regular, (*c.ends)[0] == Points{208, 0, 208, 0})
			})
		})
	}
}

func TestAnInterruptedGameStaysOutOfTheLog(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	choices := 0
	log, err := logOf(ctx, firsts(3, Chooser(func(view *View, _ uint64) (Card, error) {
		if choices++; choices > handSize+5 {
			stop()
		}
		return view.Legal().first(), ctx.Err()
	}).entrant("first")))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, strings.SplitAfter(readLog(t, "testdata/herc-log-first-seed1.txt"), ">>>\n\n")[0], log)
}

func TestAnInterruptedGameIsNotPlayedOn(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	moves := 0
	game := Game{Deal: Shuffled(1)(), Watch: func(Turn) { moves++; interrupt() }}
	for seat := range game.Players {
		game.Players[seat] = &chooserPlayer{choose: func(v *View, _ uint64) (Card, error) { return v.Legal().first(), nil }}
	}
	_, err := game.play(ctx)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, moves)
}
