package herc

import (
	"fmt"
	"time"
)

// table is all that lies on the table, hidden hands included.
type table struct {
	hide    bool
	version int64 // counts the changes
	totals  Points
	shownGame
}

type shownGame struct {
	number   int64
	entrants [Seats]Entrant
	hands    Deal
	clocks   [Seats]time.Duration
	used     [Seats]time.Duration
	captured Points
	turn     Seat
	trick    Trick
	taken    bool  // the trick has gone to its winner, whose turn it is
	asked    *View // that of the person whose card is due
	result   *Result
	left     bool // someone has asked for the next game
}

func (t *table) deal(number int64, entrants [Seats]Entrant, g Game) {
	t.shownGame = shownGame{number: number, entrants: entrants, hands: g.Deal, clocks: g.Clocks, turn: g.Leader}
}

func (t *table) play(turn Turn) {
	t.hands[turn.Seat], t.used[turn.Seat] = t.hands[turn.Seat].without(turn.Card), turn.Used
	t.trick, t.turn = append(t.trick, turn.Move), turn.Seat.next()
	if turn.Completed != nil {
		t.turn = t.trick.Best().Seat
	}
}

func (t *table) takeTrick() {
	t.captured[t.turn] += t.trick.Value()
	t.taken = true
}

func (t *table) clearTrick() { t.trick, t.taken = nil, false }

// A scene is what the page may know of the table. The script's types.js explains its fields.
type scene struct {
	Version int64            `json:"version"`
	Game    int64            `json:"game"`
	Seats   [Seats]seatScene `json:"seats"`
	Turn    Seat             `json:"turn"`
	Stage   stage            `json:"stage"`
	Points  Points           `json:"points"`
	Totals  Points           `json:"totals"`
	Forfeit string           `json:"forfeit"`
}

type seatScene struct {
	Name     string   `json:"name"`
	Person   bool     `json:"person"`
	Hand     []string `json:"hand"`
	Legal    []string `json:"legal"`
	Played   string   `json:"played"`
	Clock    *float64 `json:"clock"`
	Captured int      `json:"captured"`
}

type stage string

const (
	playing  stage = "playing"
	complete stage = "complete"
	taken    stage = "taken"
	over     stage = "over"
)

func (t *table) hides(seat Seat) bool { return t.hide && !t.entrants[seat].Person }

func (t *table) scene() scene {
	s := scene{Version: t.version, Game: t.number, Turn: t.turn, Stage: playing, Totals: t.totals}
	for seat := range Seat(Seats) {
		s.Seats[seat] = t.seatScene(seat)
	}
	for _, move := range t.trick {
		s.Seats[move.Seat].Played = move.Card.String()
	}
	switch {
	case t.result != nil:
		s.Stage, s.Points, s.Forfeit = over, t.result.Points, t.forfeit()
	case t.taken:
		s.Stage = taken
	case len(t.trick) == Seats:
		s.Stage = complete
	}
	return s
}

func (t *table) seatScene(seat Seat) seatScene {
	s := seatScene{Name: t.entrants[seat].Name, Person: t.entrants[seat].Person, Hand: t.hands[seat].names(), Legal: []string{}, Captured: t.captured[seat]}
	if t.hides(seat) {
		clear(s.Hand)
	}
	if t.asked != nil && t.asked.Seat == seat {
		s.Legal = t.asked.Legal().names()
	}
	if t.clocks[seat] > 0 {
		s.Clock = new((t.clocks[seat] - t.used[seat]).Seconds())
		if r := t.result; r != nil && r.Forfeit != nil && r.Forfeit.Seat == seat && r.Forfeit.Offence == Timeout {
			*s.Clock = 0
		}
	}
	return s
}

// forfeit leaves out the details of a hidden seat, since its legal cards or its last words may show its hand.
func (t *table) forfeit() string {
	f := t.result.Forfeit
	if f == nil {
		return ""
	}
	words := fmt.Sprintf("Seat %d, %s, forfeits: %v", f.Seat, t.entrants[f.Seat].Name, f.Offence)
	switch {
	case f.Offence == Timeout:
	case !t.hides(f.Seat):
		words += fmt.Sprintf(" (%v)", f.Cause)
	case f.Offence == Illegal:
		words += fmt.Sprintf(" (%v)", f.Card)
	}
	return words + "."
}
