// Package prob gives every closed cell its exact probability of holding a mine,
// with all layouts that fit the position taken as equally likely.
//
// To try a way of guessing, pass one function to [Strategy], or describe a [Guesser]. For a single
// position call [Analyze], to follow a game use an [Engine], and to look ahead a [WhatIf]. A position that no
// layout fits is refused with [ErrNoSolution].
//
// # The method
//
// Package csp counts each component's solutions by their number of mines. They
// are not equally likely, because the mines that a solution leaves over go to
// the interior: the cells that touch no clue. Take this position, with 4 mines:
//
//	a 1 b c ?
//	d e 2 f ?
//	? g h i ?
//
// Its one component has 10 solutions with two mines, one of them on b or e, and
// 20 with three, none on b or e. The four interior cells take the other two
// mines in C(4, 2) = 6 ways, or the other one in 4. That makes 10·6 + 20·4 = 140
// layouts, and b is a mine in half of the first 60: a probability of 3/14.
//
// With several components, the counts by number of mines are convolved one
// after another. A second pass, backwards, gives each component the weight of
// everything else for each number of mines it might hold.
//
// # Proofs
//
// The arithmetic has an unbounded exponent and only adds and multiplies, so it
// neither overflows nor cancels, and no weight rounds to zero. A probability of
// exactly 0 or 1 is therefore a proof. All others are good to about twelve
// digits, and have the same bits on every processor.
//
// # Estimates
//
// Where a component is too wide to count, its probabilities are estimated and
// [Odds.Exact] is false. That takes a field of scattered clues, such as a lattice,
// which good play does not leave. An estimate is never 0 or 1.
package prob
