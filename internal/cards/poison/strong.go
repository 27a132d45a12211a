package poison

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// The strong bot's work is the number of cards that its playouts look at for one move.
const (
	defaultWork = 30_000
	maxWork     = 20_000_000
)

// maxCandidates bounds the work on huge decks, since each is played out at least once.
const maxCandidates = 48

// strong plays each move out to the end of the round many times, and drops the
// worse half of the moves until one is left (sequential halving: Karnin, Koren
// and Somekh, 2013). All moves meet the same guesses at the hidden cards and the
// same dice, so that luck mostly cancels between them.
type strong struct {
	work   int
	random *rand.Rand

	start, playout table
	moves          []Move
	candidates     []candidate
	unseen         Cards
}

type candidate struct {
	move Move
	lead int // summed over the playouts
}

func (b *strong) Choose(_ context.Context, view *State) (Move, error) {
	b.start.load(view)
	b.unseen = append(b.unseen[:0], view.Unseen...)
	candidates := b.distinctMoves(view)
	work := 0
	for len(candidates) > 1 {
		halvingsLeft := bits.Len(uint(len(candidates) - 1))
		goal := work + (b.work-work)/halvingsLeft
		for done := false; !done; done = work >= goal {
			work += b.try(view, candidates)
		}
		slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.lead, x.lead) })
		candidates = candidates[:(len(candidates)+1)/2]
	}
	return candidates[0].move, nil
}

// distinctMoves leaves out a move that puts an equal card on an equal pile.
func (b *strong) distinctMoves(view *State) []candidate {
	hand, piles := view.Hands[view.Active], b.start.piles[:]
	b.moves, b.candidates = view.Moves(b.moves[:0]), b.candidates[:0]
	for _, move := range b.moves {
		if !slices.Contains(hand[:move.Card], hand[move.Card]) && !slices.Contains(piles[:move.Pile], piles[move.Pile]) {
			b.candidates = append(b.candidates, candidate{move: move})
		}
	}
	if len(b.candidates) == 0 { // only mixed piles look equal and take different cards
		return []candidate{{move: b.moves[0]}}
	}
	if all := b.candidates; len(all) > maxCandidates {
		b.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		slices.SortStableFunc(all, func(x, y candidate) int { return b.start.risk(x.move) - b.start.risk(y.move) })
		return all[:maxCandidates]
	}
	return b.candidates
}

// try plays each candidate out once, and returns the work that took.
func (b *strong) try(view *State, candidates []candidate) (work int) {
	if len(b.unseen) > 0 {
		b.random.Shuffle(len(b.unseen), func(i, j int) { b.unseen[i], b.unseen[j] = b.unseen[j], b.unseen[i] })
		b.start.guess(view, b.unseen)
	}
	dice := b.random.Uint64()
	for i := range candidates {
		b.playout.copyFrom(&b.start)
		b.playout.play(candidates[i].move)
		work += b.playout.playOut(dice)
		candidates[i].lead += b.playout.lead(view.Active)
	}
	return work
}
