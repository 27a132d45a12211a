package tarok

import "fmt"

// ForfeitScore is the offender's score, and the worst of a regular game. Its
// opposite is the best.
const ForfeitScore = -285

// Game is the record of a game, as far as it got.
type Game struct {
	Deal Deal
	Bids []Bid
	// Declarer holds once all four have bid.
	Declarer int
	Exchange Exchange
	// The last of the Tricks may be unfinished after a forfeit.
	Tricks []Trick
	// Forfeit is nil after a regular game.
	Forfeit *Forfeit
}

// Forfeit is the fault that ended a game.
type Forfeit struct {
	Seat  int
	Cause error
}

// Bid returns the winning bid.
func (g *Game) Bid() Bid { return g.Bids[g.Declarer] }

// Partner returns the seat that was dealt the called king, or the declarer's
// own if the declarer is alone.
func (g *Game) Partner() int {
	for seat := range Seats {
		if SetOf(g.Deal.Hand(seat))&g.Bid().King() != 0 {
			return seat
		}
	}
	return g.Declarer
}

// Points returns the card points of the declarer's side.
func (g *Game) Points() int {
	points, partner := SetOf(g.Exchange.Discarded).Points(), g.Partner()
	for _, trick := range g.Tricks {
		if winner := trick.Winner(); winner == g.Declarer || winner == partner {
			points += trick.Points()
		}
	}
	return points
}

// Scores returns each seat's score.
func (g *Game) Scores() (scores [Seats]int) {
	if g.Forfeit != nil {
		scores[g.Forfeit.Seat] = ForfeitScore
		return scores
	}
	score := g.Bid().Score(g.Points())
	scores[g.Declarer], scores[g.Partner()] = score, score
	return scores
}

// Outcome says in a line how the game ended.
func (g *Game) Outcome() string {
	if g.Forfeit != nil {
		return fmt.Sprintf("seat %d forfeits: %v", g.Forfeit.Seat, g.Forfeit.Cause)
	}
	company, verb, points := "alone", "loses", g.Points()
	if partner := g.Partner(); partner != g.Declarer {
		company = fmt.Sprint("with seat ", partner)
	}
	if g.Bid().Score(points) > 0 {
		verb = "wins"
	}
	return fmt.Sprintf("seat %d %s %v %s, %d points to %d", g.Declarer, verb, g.Bid(), company, points, TotalPoints-points)
}
