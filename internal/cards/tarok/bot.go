package tarok

// Bot plays one game. Its methods are the contest's callbacks, in the order of
// their first call. It gets only what its seat may see, in slices of its own.
// An error or a panic forfeits the game.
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
