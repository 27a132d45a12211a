// Package csp treats a position's clues as constraints. It finds what they
// imply and counts their solutions. It knows no probabilities, and does not use
// the board's mine count to deduce: package prob adds both.
//
// Take this position, with letters for the closed cells that touch a clue:
//
//	a 1 b c ?
//	d e 2 f ?
//	? g h i ?
//
// # Single clues
//
// A clue that has all its mines makes its other neighbours safe, and one with
// only as many undecided neighbours as missing mines makes them mines. Each
// decided cell may complete another clue, so the rules run on a work queue. They
// cost a few dozen instructions a cell and settle nearly all of a game, which
// is why nothing below runs until they are stuck, as they are here.
//
// # Pairs of clues
//
// Cells that two clues share count for both. So if one needs k mines more than
// the other and has only k cells to itself, those are mines and the other's own
// cells are safe. Players know this as the 1-1 and 1-2 patterns. It is tried on
// clues that lie side by side, since it costs far less than what follows.
//
// # Groups and components
//
// Cells that touch the same clues are interchangeable, and only the number of
// mines among them matters. There are three such groups above: {a d} touches
// the 1, {b e} both clues, and {c f g h i} the 2. Groups linked by clues form a
// component, whose solutions do not depend on any other.
//
// # The sweep
//
// Listing solutions one by one takes too long, since a component of the
// contest's largest board can have billions. The sweep takes one group at a time
// and remembers only what the clues it has begun still need. Partial solutions
// that leave the same needs have the same completions, and merge into one node:
//
//	        {a d}            {b e}            {c f g h i}
//	start ─ 1 mine ×2 ─ (0) ─ 0 mines ×1 ─ (2) ─ 2 mines ×10 ─ end
//	      └ 0 mines ×1 ─ (1) ─ 1 mine ×2 ── (1) ─ 1 mine ×5 ───┘
//
// Every path is a family of solutions: here 10 with two mines and 20 with three.
// A group that has no mine on any path is safe, with no arithmetic involved.
// The cost grows with the length of the component, but exponentially with the
// number of clues that are begun and unfinished at once. So a hard component
// gets the best of twenty orders. Past 32 such clues, or a few million nodes, it
// proves nothing, and counting it ends in [ErrTooWide].
//
// A move changes few components, and the rest keep their sweep.
package csp
