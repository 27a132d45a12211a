package tarok

import (
	"fmt"
	"slices"
	"strings"
)

// forfeitScore is the offender's score, and the worst of a regular game. Its
// opposite is the best.
const forfeitScore = -285

// A gameRecord holds a game as far as it got.
type gameRecord struct {
	Deal shuffledDeck
	Bids []Bid
	// Declarer holds once all four have bid.
	Declarer int
	Exchange Exchange
	// The last of the Tricks may be unfinished after a forfeit.
	Tricks []Trick
	// Forfeit is nil after a regular game.
	Forfeit *forfeit
}

type forfeit struct {
	Seat  int
	Cause error
}

// bid returns the winning bid.
func (g *gameRecord) bid() Bid { return g.Bids[g.Declarer] }

// partner returns the seat that was dealt the called king, or the declarer's
// own if the declarer is alone.
func (g *gameRecord) partner() int {
	for seat := range Seats {
		if setOf(g.Deal.hand(seat))&g.bid().king() != 0 {
			return seat
		}
	}
	return g.Declarer
}

// points returns the card points of the declarer's side.
func (g *gameRecord) points() int {
	points, partner := setOf(g.Exchange.Discarded).points(), g.partner()
	for _, trick := range g.Tricks {
		if winner := trick.winner(); winner == g.Declarer || winner == partner {
			points += trick.points()
		}
	}
	return points
}

func (g *gameRecord) scores() (scores [Seats]int) {
	if g.Forfeit != nil {
		scores[g.Forfeit.Seat] = forfeitScore
		return scores
	}
	score := g.bid().score(g.points())
	scores[g.Declarer], scores[g.partner()] = score, score
	return scores
}

func (g *gameRecord) outcome() string {
	if g.Forfeit != nil {
		return fmt.Sprintf("seat %d forfeits: %v", g.Forfeit.Seat, g.Forfeit.Cause)
	}
	company, verb, points := "alone", "loses", g.points()
	if partner := g.partner(); partner != g.Declarer {
		company = fmt.Sprint("with seat ", partner)
	}
	if g.bid().score(points) > 0 {
		verb = "wins"
	}
	return fmt.Sprintf("seat %d %s %v %s, %d points to %d", g.Declarer, verb, g.bid(), company, points, totalPoints-points)
}

// noSuit is the X of a solo bid, which calls no king.
const noSuit = trumpSuit

const bidSuitLetters = "KSRPX"

// Bid names a contract.
type Bid struct {
	Solo bool
	// Take is how many cards the declarer takes from the talon: 1 to 3.
	Take int
	// Called is the suit of the partner's king. A solo ignores it.
	Called Suit
}

func parseBid(word string) (Bid, error) {
	if len(word) == 3 && (word[0] == 'N' || word[0] == 'S') {
		suit := strings.IndexByte(bidSuitLetters, word[2])
		if b := (Bid{word[0] == 'S', int(word[1]) - '0', Suit(suit)}); b.valid() {
			return b, nil
		}
	}
	return Bid{}, fmt.Errorf("%.20q is not a bid: want N or S, then 1 to 3, then K, S, R, P or, in a solo, X", word)
}

func (b Bid) valid() bool {
	return 1 <= b.Take && b.Take <= 3 && (b.Called < noSuit || b.Solo && b.Called == noSuit)
}

func (b Bid) String() string {
	kind := 'N'
	if b.Solo {
		kind = 'S'
	}
	return fmt.Sprintf("%c%d%c", kind, b.Take, bidSuitLetters[min(b.Called, noSuit)])
}

// value returns what the contract is worth, from 30 to 180.
func (b Bid) value() int {
	if b.Solo {
		return 30 * (7 - b.Take)
	}
	return 30 * (4 - b.Take)
}

// king returns the set of the called king, which is empty in a solo.
func (b Bid) king() cardSet {
	if b.Solo {
		return 0
	}
	return b.Called.king().set()
}

// score returns what each player on the declarer's side gains, or loses, when
// that side has captured so many card points.
func (b Bid) score(points int) int {
	margin := points - totalPoints/2
	if margin > 0 {
		return margin + b.value()
	}
	return margin - b.value()
}

// declarer returns the lowest seat among those that bid highest.
func declarer(bids []Bid) int {
	best := 0
	for seat, b := range bids {
		if b.value() > bids[best].value() {
			best = seat
		}
	}
	return best
}

// Bot plays one game. Its methods are the contest's callbacks, in the order of
// their first call. It gets only what its seat may see, in slices of its own.
// An error or a panic forfeits the game, though a series stops at [errAbsent].
type Bot interface {
	// Bid comes before the bot knows its seat.
	Bid(hand []Card) (Bid, error)
	// Exchange is asked of the declarer alone.
	Exchange(hand []Card, groups [][]Card) (Exchange, error)
	Start(Contract) error
	Play(hand []Card, table Trick) (Card, error)
	// Watch shows a finished trick.
	Watch(Trick) error
	// End comes to every bot that was asked to bid, also after a forfeit.
	End(reason string)
}

// Contract is what a seat is told before the first trick.
type Contract struct {
	Seat, Declarer int
	Bid            Bid
	// Untaken and Taken are the two parts of the talon.
	Untaken, Taken []Card
}

// Entrant is a named source of bots.
type Entrant struct {
	Name string
	// New returns a fresh bot, whose random choices follow from the seed.
	New func(seed uint64) Bot
}

func playGame(deal shuffledDeck, bots [Seats]Bot) *gameRecord {
	r := referee{game: &gameRecord{Deal: deal}, bots: bots}
	if err := guarded(r.run); err != nil {
		r.game.Forfeit = &forfeit{Seat: r.asked, Cause: err}
	}
	outcome := r.game.outcome()
	for _, bot := range bots[:min(len(r.game.Bids)+1, Seats)] {
		// The result stands, whatever a bot does on hearing it.
		_ = guarded(func() error { bot.End(outcome); return nil })
	}
	return r.game
}

// guarded turns a bot's panic into an error.
func guarded(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("crashed: %v", cause)
		}
	}()
	return call()
}

type referee struct {
	game  *gameRecord
	bots  [Seats]Bot
	hands [Seats][]Card
	// asked is the seat that was called last, and so is to blame for an error.
	asked int
}

func (r *referee) ask(seat int) Bot {
	r.asked = seat
	return r.bots[seat]
}

func (r *referee) run() error {
	for _, phase := range []func() error{r.auction, r.exchange, r.announce} {
		if err := phase(); err != nil {
			return err
		}
	}
	leader := 0
	for i := range handSize {
		r.game.Tricks = append(r.game.Tricks, Trick{Leader: leader, Cards: make([]Card, 0, Seats)})
		if err := r.play(&r.game.Tricks[i]); err != nil {
			return err
		}
		leader = r.game.Tricks[i].winner()
	}
	return nil
}

func (r *referee) auction() error {
	for seat := range Seats {
		r.hands[seat] = r.game.Deal.hand(seat)
		bid, err := r.ask(seat).Bid(slices.Clone(r.hands[seat]))
		if err != nil {
			return err
		}
		if !bid.valid() {
			return fmt.Errorf("bid %v, which is no contract", bid)
		}
		r.game.Bids = append(r.game.Bids, bid)
	}
	r.game.Declarer = declarer(r.game.Bids)
	return nil
}

func (r *referee) exchange() error {
	g, hand := r.game, r.hands[r.game.Declarer]
	answer, err := r.ask(g.Declarer).Exchange(slices.Clone(hand), g.Deal.groups(g.bid()))
	if err != nil {
		return err
	}
	if err := answer.check(hand, g.Deal.groups(g.bid())); err != nil {
		return err
	}
	g.Exchange = Exchange{Taken: slices.Clone(answer.Taken), Discarded: slices.Clone(answer.Discarded)}
	r.hands[g.Declarer] = g.Exchange.apply(hand)
	return nil
}

func (r *referee) announce() error {
	g := r.game
	talon, taken := g.Deal.talon(), setOf(g.Exchange.Taken)
	for seat := range Seats {
		contract := Contract{Seat: seat, Declarer: g.Declarer, Bid: g.bid(), Untaken: (^taken).filter(talon), Taken: taken.filter(talon)}
		if err := r.ask(seat).Start(contract); err != nil {
			return err
		}
	}
	return nil
}

func (r *referee) play(trick *Trick) error {
	shown := func() Trick { return Trick{trick.Leader, slices.Clone(trick.Cards)} }
	for i := range Seats {
		seat := trick.seat(i)
		card, err := r.ask(seat).Play(slices.Clone(r.hands[seat]), shown())
		switch held := setOf(r.hands[seat]); {
		case err != nil:
			return err
		case !held.has(card):
			return fmt.Errorf("played %v, which it does not hold", card)
		case !trick.legal(held).has(card):
			return fmt.Errorf("played %v, and had to play one of %s", card, spell(trick.legal(held).filter(r.hands[seat])))
		}
		trick.Cards = append(trick.Cards, card)
		r.hands[seat] = slices.DeleteFunc(r.hands[seat], func(c Card) bool { return c == card })
	}
	for seat := range Seats {
		if err := r.ask(seat).Watch(shown()); err != nil {
			return err
		}
	}
	return nil
}
