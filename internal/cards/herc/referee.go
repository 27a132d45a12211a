package herc

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// unlimited is the time left to a player without a clock.
const unlimited time.Duration = math.MaxInt64

var (
	// errTimeout is what a player returns when it has used up the time that it was given.
	errTimeout = errors.New("it ran out of time")
	// ErrLeft ends the run instead of forfeiting the game: a person has gone.
	ErrLeft = errors.New("the input ended before the game did")
)

// Start is what a seat is told before a game.
type Start struct {
	Seat, Leader Seat
	Hand         Hand
	// Random seeds the player's own generator. It is below 2³¹.
	Random uint64
}

// Player occupies one seat. Begin and Choose are on the clock, and must not wait
// for ever once the time left is over. Any error before End forfeits the game,
// unless it is [process.ErrMachine].
type Player interface {
	// Prepare comes before each game, for work such as restarting a process.
	Prepare() error
	Begin(start Start, left time.Duration) error
	Choose(view View, left time.Duration) (Card, error)
	// End comes after each game, whatever failed in it.
	End(view View, points Points)
	Close()
}

// Entrant is a bot or a person, who may take several seats.
type Entrant struct {
	Name string
	// LogName, if set, stands for the name in the log.
	LogName string
	// Person has no clock.
	Person bool
	// New makes a player, which stops waiting for anything when the context ends.
	New func(context.Context) (Player, error)
}

func (e Entrant) seat(ctx context.Context) (Player, error) {
	player, err := e.New(ctx)
	if err != nil {
		return nil, fmt.Errorf("bot %s: %w", e.Name, err)
	}
	return player, nil
}

// Chooser is a player that needs nothing but its view and its seed.
type Chooser func(view *View, random uint64) (Card, error)

func (c Chooser) entrant(name string) Entrant {
	return Entrant{Name: name, New: func(context.Context) (Player, error) { return &chooserPlayer{choose: c}, nil }}
}

// Person returns the entrant for a chooser that asks a person.
func (c Chooser) Person() Entrant {
	entrant := c.entrant("human")
	entrant.Person = true
	return entrant
}

type chooserPlayer struct {
	choose Chooser
	random uint64
	view   View // kept here, so that a move allocates nothing
}

func (*chooserPlayer) Prepare() error   { return nil }
func (*chooserPlayer) End(View, Points) {}
func (*chooserPlayer) Close()           {}

func (p *chooserPlayer) Begin(start Start, _ time.Duration) error {
	p.random = start.Random
	return nil
}

func (p *chooserPlayer) Choose(view View, _ time.Duration) (Card, error) {
	p.view = view
	return p.choose(&p.view, p.random)
}

// Game is all that the referee needs for one deal.
type Game struct {
	Deal    Deal
	Leader  Seat
	Players [Seats]Player
	// Clocks are each seat's time for the game, or 0 for no limit.
	Clocks [Seats]time.Duration
	// Seed is the source of the players' own seeds.
	Seed uint64
	// Watch, if set, sees each legal move as it is made.
	Watch func(Turn)
	// Meter, if set, keeps the time that other programs take off the clocks.
	Meter *process.ContentionMeter
}

// Turn is a legal move, and when it was chosen.
type Turn struct {
	Move
	Asked, Answered time.Time
	// Used is the seat's time in this game so far.
	Used time.Duration
	// Completed is the trick, if this was its last card.
	Completed Trick
}

// Offence is a way to forfeit.
type Offence int

// The offences.
const (
	Illegal Offence = iota
	Timeout
	Crash
)

func (o Offence) String() string {
	return [...]string{Illegal: "an illegal card", Timeout: "out of time", Crash: "a crash"}[o]
}

// Forfeit says who ended a game early, and how.
type Forfeit struct {
	Seat    Seat
	Offence Offence
	// Card is the illegal one.
	Card  Card
	Cause error
}

// Result is how a game ended.
type Result struct {
	Points Points
	// Forfeit is nil if all 13 tricks were played.
	Forfeit *Forfeit
}

// play referees the game once. It fails only if the context ends, a person leaves,
// or a program cannot start or is ended from outside.
func (g Game) play(ctx context.Context) (Result, error) {
	r := referee{Game: g}
	attempt := r.play(ctx)
	if errors.Is(attempt.Fault, process.ErrSignalled) && ctx.Err() == nil {
		return Result{}, fmt.Errorf("the bot in seat %d got a signal, so the game does not count: %w", r.Forfeit.Seat, attempt.Fault)
	}
	return r.result(ctx)
}

// playWithReplays is play for a game that nobody watches, and that can therefore start again.
func (g Game) playWithReplays(ctx context.Context) (Result, error) {
	var r referee
	err := tournament.Replay(ctx, func(meter *process.ContentionMeter) tournament.Attempt {
		g.Meter = meter
		r = referee{Game: g}
		return r.play(ctx)
	})
	if err != nil {
		return Result{}, err
	}
	return r.result(ctx)
}

type referee struct {
	Game
	Result
	table position
	used  [Seats]time.Duration
	// failed holds a seat's error until its card is due, which is when the rules judge it.
	failed [Seats]error
}

func (r *referee) left(seat Seat) time.Duration {
	if r.Clocks[seat] == 0 {
		return unlimited
	}
	return r.Clocks[seat] - r.used[seat]
}

func (r *referee) play(ctx context.Context) tournament.Attempt {
	r.table = position{hands: r.Deal, turn: r.Leader}
	for seat, player := range r.Players {
		r.failed[seat] = player.Prepare()
	}
	r.Meter.Reset()
	r.Meter.OnThread(func() { // on which the built-in bots think
		for seat := range Seat(Seats) {
			r.begin(seat)
		}
		for r.table.hands[r.table.turn] != 0 && r.Forfeit == nil && ctx.Err() == nil {
			r.takeTurn()
		}
	})
	r.Points = r.table.points()
	attempt := tournament.Attempt{Spare: min(r.left(0), r.left(1), r.left(2), r.left(3))}
	if f := r.Forfeit; f != nil {
		r.Points, attempt.Fault = forfeitPoints(f.Seat), f.Cause
		if f.Offence == Timeout {
			attempt.Spare = -1 // also for a limit that is off the clock
		}
	}
	if _, err := r.result(ctx); err == nil {
		for seat, player := range r.Players {
			player.End(r.table.view(Seat(seat)), r.Points)
		}
	}
	return attempt
}

func (r *referee) result(ctx context.Context) (Result, error) {
	if ctx.Err() != nil { // which makes programs fail, through no fault of theirs
		return Result{}, context.Cause(ctx)
	}
	if f := r.Forfeit; f != nil && (errors.Is(f.Cause, ErrLeft) || errors.Is(f.Cause, process.ErrMachine)) {
		return Result{}, f.Cause
	}
	return r.Result, nil
}

func (r *referee) begin(seat Seat) {
	if r.failed[seat] != nil {
		return
	}
	start := Start{Seat: seat, Leader: r.Leader, Hand: r.Deal[seat], Random: rng.Hash(r.Seed, uint64(seat)) >> 33}
	asked := awake.Now()
	r.failed[seat] = r.Players[seat].Begin(start, r.left(seat))
	r.used[seat] += awake.Now() - asked
}

func (r *referee) takeTurn() {
	seat := r.table.turn
	view, err := r.table.view(seat), r.failed[seat]
	turn := Turn{Move: Move{Seat: seat}, Asked: time.Now()}
	asked := awake.Now()
	if err == nil && r.left(seat) > 0 {
		turn.Card, err = r.Players[seat].Choose(view, r.left(seat))
	}
	turn.Answered = time.Now()
	r.used[seat] += awake.Now() - asked
	switch {
	case errors.Is(err, errTimeout):
		r.Forfeit = &Forfeit{Seat: seat, Offence: Timeout, Cause: err}
	case err != nil:
		r.Forfeit = &Forfeit{Seat: seat, Offence: Crash, Cause: err}
	case r.left(seat) <= 0:
		r.Forfeit = &Forfeit{Seat: seat, Offence: Timeout, Cause: errTimeout}
	case !view.Legal().has(turn.Card):
		cause := fmt.Errorf("it played %v, and could play only %v", turn.Card, view.Legal())
		r.Forfeit = &Forfeit{Seat: seat, Offence: Illegal, Card: turn.Card, Cause: cause}
	default:
		turn.Used, turn.Completed = r.used[seat], r.table.play(turn.Card)
		if r.Watch != nil {
			r.Watch(turn)
		}
	}
}
