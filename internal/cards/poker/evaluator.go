package poker

import "sync"

// Flushes apart, a hand's value depends only on how many cards it has of each
// rank. Those counts run from 0 to 4, so they are digits in base 5, and a hand's
// number is the sum of its four suits' numbers. A table of all 5¹³ numbers would
// not fit a cache, so the low and the high ranks make a number each.
const (
	base        = suits + 1
	lowRanks    = 7
	lowNumbers  = base * base * base * base * base * base * base
	highNumbers = lowNumbers / base
	// highShift puts the high ranks' number above the low ranks' in one word.
	highShift = 17
)

// evaluator gives the value of a hand from tables.
//
// The low halves of all hands are listed by size, so those that fit beside a
// given high half are the start of that list. Each high half has a row of that
// length in unsuited, 76,155 entries in all.
type evaluator struct {
	bySuit   [allRanks + 1]suitEntry
	column   [lowNumbers]uint16
	row      [highNumbers]uint32
	unsuited []value
}

type suitEntry struct {
	numbers uint32
	suited  value
}

// value returns the value of five to seven cards.
func (e *evaluator) value(h hand) value {
	a, b, c, d := e.bySuit[h.inSuit(0)], e.bySuit[h.inSuit(1)], e.bySuit[h.inSuit(2)], e.bySuit[h.inSuit(3)]
	numbers := a.numbers + b.numbers + c.numbers + d.numbers
	unsuited := e.unsuited[e.row[numbers>>highShift]+uint32(e.column[numbers%(1<<highShift)])]
	return max(unsuited, a.suited|b.suited|c.suited|d.suited) // at most one suit has five cards
}

// sharedEvaluator builds the tables on first use, so that other games do not wait for them.
var sharedEvaluator = sync.OnceValue(newEvaluator)

func newEvaluator() *evaluator {
	e := new(evaluator)
	for suit := rankSet(1); suit <= allRanks; suit++ {
		top := suit.highest()
		e.bySuit[suit] = suitEntry{e.bySuit[suit&^(1<<top)].numbers + weight(top), valueSuited(suit)}
	}
	lows := halves(0, lowRanks)
	for i, low := range lows {
		e.column[low.numbers] = uint16(i)
	}
	for _, high := range halves(lowRanks, ranks) {
		e.row[high.numbers>>highShift] = uint32(len(e.unsuited))
		for _, low := range lows {
			size := low.size + high.size
			if size > maxCards {
				break
			}
			var v value
			if size >= combinationSize {
				v = low.with(high.holding).valueUnsuited()
			}
			e.unsuited = append(e.unsuited, v)
		}
	}
	return e
}

// weight returns what a card of this rank adds to a hand's numbers.
func weight(rank int) uint32 {
	w := uint32(1)
	if rank >= lowRanks {
		w, rank = 1<<highShift, rank-lowRanks
	}
	for range rank {
		w *= uint32(base)
	}
	return w
}

// half is the low or the high cards of a hand, without their suits.
type half struct {
	holding
	size    int
	numbers uint32
}

// with joins holdings that have no rank in common.
func (h holding) with(other holding) holding {
	for n := range h {
		h[n] |= other[n]
	}
	return h
}

// halves lists, smallest first, every way to hold up to maxCards of the ranks from first up to end.
func halves(first, end int) []half {
	list := []half{{}}
	for i := 0; list[i].size < maxCards; i++ {
		// Adding no card below the highest so far makes each half once.
		for rank := max(first, list[i].holding[0].highest()); rank < end; rank++ {
			grown := list[i]
			for n := range grown.holding {
				if grown.holding[n]&(1<<rank) == 0 {
					grown.holding[n] |= 1 << rank
					list = append(list, half{grown.holding, grown.size + 1, grown.numbers + weight(rank)})
					break
				}
			}
		}
	}
	return list
}
