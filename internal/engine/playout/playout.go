// Package playout plays a position to the end, on layouts drawn from those that
// fit it, to find what a move is worth.
//
// A guess does not end the game. Its known risk is counted as a loss, and play
// goes on in a similar layout where the cell is safe, weighted by the chance of
// getting there. That leaves the mean as it is, and takes most of the luck out of it.
//
// Moves that are compared begin on the same layout, and their games often meet in
// one position. From there they are one game, which is played once and cancels in
// their difference.
//
// A search needs only those differences, which arise in the first few moves. Its short
// playouts end at a horizon, where a network estimates the rest.
//
//	playout.go  the games
//	short.go    what is different in short ones
//	best.go     choosing among rated guesses by many of them
//	guesser.go  the ratings and that choice together, within a game's work
//	common.go   more work for the positions that many games meet
//	memory.go   the decisions that other games have made already
package playout

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

const (
	// A game is given up after gameWork, or where it is too tangled to count.
	gameWork = 2 * odds.Second
	// Once a game is less likely than spareAbove to survive, it takes its real risks.
	spareAbove = 0.1
	// With so few layouts, search's effort 0 guesses in place of its quick rating, and may solve the rest.
	fewLayouts = 30
)

// Player plays one playout at a time. Its results do not depend on earlier ones.
type Player struct {
	objective guess.Objective
	chooser   *guess.Chooser
	short     short
	guesser   *Guesser                              // if set, it makes every guess
	custom    func(*odds.Table) (board.Cell, error) // likewise
	err       error                                 // why a game of the latest call was given up, if any was
	source    rand.PCG
	random    *rand.Rand

	table          odds.Table
	layout, common odds.Sample
	seed           uint64  // which names the layout
	shown          uint64  // a hash of the cells that this game has opened, and their numbers
	visits         []visit // by this game, and the earlier ones from the common layout
	earlier        int     // how many of the visits are theirs
	safe           []grid.Index
	work           odds.Budget
	clicks         [][]grid.Index // nil unless they are what is played
	chord          []grid.Index   // the cells of this game's click that are yet to be opened
}

type riskedCell struct {
	cell grid.Index
	risk float64
}

// A visit is a guess that a game came to. Once the game is over, its worth is that of the rest.
type visit struct {
	key          uint64
	worth, alive float64
}

// New returns a player that guesses as search does with these settings, but for their effort.
func New(config guess.Config) (*Player, error) {
	config.Effort = 0
	chooser, err := guess.New(config)
	config.Effort = carefulEffort
	careful, carefulErr := guess.New(config)
	p := &Player{objective: config.Objective, chooser: chooser, short: short{careful: careful, guesses: map[uint64]riskedCell{}}}
	p.random = rand.New(&p.source)
	return p, errors.Join(err, carefulErr)
}

// NewFaithful returns a player that makes the very guesses of search with these settings. That is far slower.
func NewFaithful(config guess.Config) (p *Player, err error) {
	if p, err = New(config); err == nil {
		p.guesser, err = NewGuesser(config)
	}
	return p, err
}

// GuessBy has a function make the guesses from now on, unless it is nil. An error of it ends the call of Play.
func (p *Player) GuessBy(guess func(*odds.Table) (board.Cell, error)) { p.custom = guess }

// Bounds returns the least and the most that a first move can be worth.
func (p *Player) Bounds(root *odds.Table, first grid.Index) (worst, best float64) {
	worst = p.worthIfLost(root.State())
	return worst, 1 - float64(root.Risk(first)*(1-worst))
}

func (p *Player) worthIfLost(state *frontier.State) float64 { return WorthIfLost(p.objective, state) }

// WorthIfLost returns the value of a game that ends in this state.
func WorthIfLost(objective guess.Objective, state *frontier.State) float64 {
	if objective == guess.Win {
		return 0
	}
	return float64(state.Opened()) / float64(state.Size.SafeCells())
}

// Play plays one game from each of some cells of an exact table. It sets what each was worth,
// as a chance to win or a final share of safe cells opened, and returns the work that they took.
// If a game has to be given up, the worths mean nothing, and the error is frontier.ErrTooWide or the caller's own.
func (p *Player) Play(root *odds.Table, firsts []grid.Index, seed uint64, worths []float64) (work int, err error) {
	p.short.horizon, p.short.carefulBelow = math.MaxInt, 0
	work = p.playWithin(gameWork*len(firsts), root, firsts, seed, worths)
	return work, p.err
}

// PlayClicks is Play for clicks that may each open several cells, in order, as a chord does.
func (p *Player) PlayClicks(root *odds.Table, clicks [][]grid.Index, seed uint64, worths []float64) (work int, err error) {
	p.clicks = clicks
	defer func() { p.clicks, p.chord = nil, nil }()
	return p.Play(root, lists.Map(clicks, func(cells []grid.Index) grid.Index { return cells[0] }), seed, worths)
}

func (p *Player) playWithin(limit int, root *odds.Table, firsts []grid.Index, seed uint64, worths []float64) (work int) {
	p.work, p.visits, p.err = odds.Budget(limit), p.visits[:0], nil
	p.source.Seed(seed, seed)
	p.common.Draw(root, p.random, &p.work)
	for n, first := range firsts {
		p.layout.Copy(&p.common)
		p.seed, p.shown, p.earlier = seed, 0, len(p.visits)
		if p.clicks != nil {
			p.chord = p.clicks[n][1:]
		}
		worths[n] = p.play(root, first)
		if p.custom != nil && p.err != nil {
			break
		}
		for k := p.earlier; k < len(p.visits); k++ {
			v := &p.visits[k]
			v.worth = (worths[n] - v.worth) / v.alive
		}
	}
	return limit - int(p.work)
}

func (p *Player) play(root *odds.Table, first grid.Index) (worth float64) {
	state := p.table.State()
	state.Branch(root.State())
	alive := 1.0
	for next, table := (riskedCell{first, root.Risk(first)}), root; ; table = &p.table {
		if lost := float64(alive * next.risk); alive-lost > spareAbove {
			if worth, alive = worth+float64(lost*p.worthIfLost(state)), alive-lost; p.layout.Mine(next.cell) {
				p.seed = rng.Hash(p.key(), uint64(next.cell))
				p.source.Seed(p.seed, p.seed)
				p.layout.Clear(table, next.cell, p.random, &p.work)
			}
		}
		if p.layout.Mine(next.cell) {
			break
		} else if p.work.Spent() {
			p.err = frontier.ErrTooWide
			break
		}
		p.safe = append(p.safe[:0], next.cell)
		if len(p.chord) > 0 {
			if goesOn, err := p.followChord(&next); err != nil {
				p.err = err
				break
			} else if goesOn {
				continue
			}
		}
		rest, over, err := p.advance(&next)
		if err != nil {
			p.err = err
			break
		}
		if over {
			return worth + float64(alive*rest)
		}
		p.visits = append(p.visits, visit{p.key(), worth, alive})
	}
	return worth + float64(alive*p.worthIfLost(state))
}

// key names the position together with its layout.
func (p *Player) key() uint64 { return p.seed ^ p.shown }

// followChord opens the cells in p.safe, and no others but by a cascade. If the chord has a cell left, it makes that the next.
func (p *Player) followChord(next *riskedCell) (goesOn bool, err error) {
	state := p.table.State()
	for n := 0; n < len(p.safe); n++ {
		i := p.safe[n]
		if state.Status(i) == frontier.Open {
			continue
		}
		if err := p.reveal(i); err != nil {
			return false, err
		}
		for around := state.Around(i, frontier.Safe); around != 0 && p.layout.Number(i) == 0; around &= around - 1 {
			p.safe = append(p.safe, state.First(around, i))
		}
	}
	p.safe = p.safe[:0]
	at := slices.IndexFunc(p.chord, func(i grid.Index) bool { return state.Status(i) != frontier.Open })
	if at < 0 || state.Opened() == state.Size.SafeCells() {
		p.chord = nil
		return false, nil
	}
	if err := cmp.Or(p.work.Weigh(&p.table), p.table.Tidy()); err != nil {
		return false, err
	}
	*next, p.chord = riskedCell{p.chord[at], p.table.Risk(p.chord[at])}, p.chord[at+1:]
	return true, nil
}

func (p *Player) reveal(i grid.Index) error {
	number := p.layout.Number(i)
	p.shown ^= rng.Hash(uint64(i)<<4 | uint64(number))
	return p.table.State().Reveal(i, number)
}

// advance opens the cells in p.safe, and then all that are safe. It returns what the rest of the game is
// worth, if that is known by then, and otherwise sets the next guess. If that is a mine, the table is up to date.
func (p *Player) advance(next *riskedCell) (rest float64, over bool, err error) {
	state := p.table.State()
	for first := true; first || len(p.safe) > 0; first, p.safe = false, state.TakeSafe(p.safe) {
		for _, i := range p.safe {
			if err := p.reveal(i); err != nil {
				return 0, false, err
			}
		}
		p.work.Spend(odds.RevealCost * len(p.safe))
		switch {
		case state.Undecided == 0:
			return 1, true, nil
		case state.Opened()+cellsPerGuess*(len(p.visits)-p.earlier) >= p.short.horizon:
			rest, err = p.estimateRest()
			return rest, true, err
		case state.HasSafe():
			continue
		}
		if n := slices.IndexFunc(p.visits[:p.earlier], func(v visit) bool { return v.key == p.key() }); n >= 0 {
			return p.visits[n].worth, true, nil
		}
		if known, ok := p.recall(); ok && !p.layout.Mine(known.cell) {
			*next = known
			return 0, false, nil
		}
		if err := p.prove(); err != nil {
			return 0, false, err
		}
	}
	if state.Undecided == 0 {
		return 1, true, nil
	}
	*next, err = p.guess()
	return 0, false, err
}

// prove finds a safe cell, or else brings the table up to date.
func (p *Player) prove() error {
	state := p.table.State()
	if err := p.work.PayForTangle(state.Prove()); err != nil {
		return err
	}
	for _, c := range state.Components {
		p.work.Spend(c.Cost())
	}
	if state.HasSafe() {
		return nil
	}
	return p.work.Weigh(&p.table)
}

func (p *Player) guess() (next riskedCell, err error) {
	switch {
	case p.custom != nil:
		return p.guessByCustom()
	case p.guesser != nil:
		p.guesser.Begin()
		choice, err := p.guesser.Choose(&p.table, 0)
		p.work.Spend(choice.Work)
		return riskedCell{choice.Cell, p.table.Risk(choice.Cell)}, p.work.PayForTangle(err)
	case p.table.State().Opened() < p.short.carefulBelow:
		return p.guessCarefully()
	case p.table.Layouts() <= fewLayouts:
		return p.guessWith(p.chooser)
	}
	p.work.Spend(guess.QuickCost)
	cell := p.chooser.Quick(&p.table)
	return riskedCell{cell, p.table.Risk(cell)}, nil
}

func (p *Player) guessByCustom() (riskedCell, error) {
	state := p.table.State()
	cell, err := p.custom(&p.table)
	if err != nil {
		return riskedCell{}, err
	} else if !state.Size.Contains(cell) || state.Status(state.Index(cell)) == frontier.Open {
		return riskedCell{}, fmt.Errorf("the guess %v in a playout is no move: give a closed cell of board %v", cell, state.Size)
	}
	return riskedCell{state.Index(cell), p.table.Risk(state.Index(cell))}, nil
}

func (p *Player) guessWith(chooser *guess.Chooser) (riskedCell, error) {
	choice, err := chooser.First(&p.table)
	p.work.Spend(choice.Work + 25*p.table.State().Shape.Len())
	return riskedCell{choice.Cell, p.table.Risk(choice.Cell)}, p.work.PayForTangle(err)
}
