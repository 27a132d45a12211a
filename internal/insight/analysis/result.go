package analysis

import (
	"context"
	"math/big"
	"slices"
	"strconv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
)

// Request says what to find out, beyond what every analysis gives.
type Request struct {
	Question
	// Why lists the cells to prove, and WhyAll stands for all that are certain and
	// not taken for flags. With neither, the best move is proved if it is safe.
	Why    []board.Cell
	WhyAll bool
	// Ask lists moves to value beside the best.
	Ask []board.Cell
}

// Result is all that a request found of one position.
type Result struct {
	*Analysis
	// Marks are the player's flags, trusted or not.
	Marks     []board.Cell
	Objective guess.Objective

	LayoutCount string
	DeadCells   []board.Cell
	Unavoidable [][]board.Cell // 50/50s
	// AllDead and AllUnavoidable say that there are no more.
	AllDead, AllUnavoidable bool
	BestMoves, AskedMoves   []Move
	Reasons                 []Proof
	// OneReason says that the proof of one cell was asked for.
	OneReason bool
}

// Gather answers a request. The flags are those to show, which the analysis need not have trusted.
func Gather(ctx context.Context, a *Analysis, flags []board.Cell, r Request) (*Result, error) {
	f := &Result{Analysis: a, Marks: flags, Objective: r.Objective, OneReason: len(r.Why) == 1 && !r.WhyAll}
	why := r.Why
	if r.WhyAll {
		why = slices.Concat(a.Safe, withoutCells(a.Mines, a.Flags))
	}
	var err error
	f.Reasons, err = a.Proofs(ctx, why)
	if err != nil {
		return nil, err
	}
	f.BestMoves, err = a.Moves(ctx, r.Question)
	if err != nil {
		return nil, err
	}
	f.AskedMoves, err = a.Values(ctx, r.Question, r.Ask, f.BestMoves)
	if err != nil {
		return nil, err
	}
	if len(why) == 0 && len(a.Safe) > 0 {
		f.Reasons, err = a.Proofs(ctx, []board.Cell{f.BestMoves[0].Cell})
		if err != nil {
			return nil, err
		}
	}
	f.LayoutCount = a.Layouts()
	f.DeadCells, f.AllDead = a.Dead()
	f.Unavoidable, f.AllUnavoidable = a.FiftyFifties()
	return f, nil
}

func withoutCells(cells, others []board.Cell) []board.Cell {
	drop := make(map[board.Cell]bool, len(others))
	for _, cell := range others {
		drop[cell] = true
	}
	return slices.DeleteFunc(slices.Clone(cells), func(c board.Cell) bool { return drop[c] })
}

// UnflaggedMines returns the certain mines that have no flag.
func (f *Result) UnflaggedMines() []board.Cell { return withoutCells(f.Mines, f.Marks) }

// DoubtfulFlags returns the flags that the clues do not bear out.
func (f *Result) DoubtfulFlags() []board.Cell { return withoutCells(f.Marks, f.Mines) }

// Document is the findings as JSON. The manual describes its fields.
type Document struct {
	Height               int             `json:"height"`
	Width                int             `json:"width"`
	Mines                int             `json:"mines"`
	Exact                bool            `json:"exact"`
	Layouts              string          `json:"layouts"`
	Objective            guess.Objective `json:"objective"`
	Best                 *move           `json:"best"`
	Moves                []move          `json:"moves"`
	Asked                []move          `json:"asked"`
	Safe                 []cell          `json:"safe"`
	CertainMines         []cell          `json:"certain_mines"`
	TrustedFlags         []cell          `json:"trusted_flags"`
	Dead                 []cell          `json:"dead"`
	DeadComplete         bool            `json:"dead_complete"`
	FiftyFifties         [][]cell        `json:"fifty_fifties"`
	FiftyFiftiesComplete bool            `json:"fifty_fifties_complete"`
	Proofs               []proof         `json:"proofs"`
	Probability          [][]*float64    `json:"probability"`
}

type cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

type move struct {
	cell
	Risk    float64 `json:"risk"`
	Optimal bool    `json:"optimal"`
	Value   float64 `json:"value"`
	Proved  bool    `json:"proved"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Games   int     `json:"games"`
	Verdict Verdict `json:"verdict"`
}

type proof struct {
	cell
	Mine        bool   `json:"mine"`
	Clues       []cell `json:"clues"`
	Flags       []cell `json:"flags"`
	MineCount   bool   `json:"mine_count"`
	Irreducible bool   `json:"irreducible"`
}

// Document returns all findings for a program to read.
func (f *Result) Document() Document {
	size := f.Position.Size()
	d := Document{
		Height: size.Height, Width: size.Width, Mines: size.Mines, Exact: f.Exact, Layouts: f.LayoutCount, Objective: f.Objective,
		Safe: cells(f.Safe), CertainMines: cells(f.Mines), TrustedFlags: cells(f.Flags),
		Dead: cells(f.DeadCells), DeadComplete: f.AllDead, FiftyFifties: lists.Map(f.Unavoidable, cells), FiftyFiftiesComplete: f.AllUnavoidable,
		Moves: moves(f.BestMoves), Asked: moves(f.AskedMoves),
		Proofs: lists.Map(f.Reasons, func(p Proof) proof {
			return proof{cell(p.Cell), p.Mine, cells(p.Clues), cells(p.Flags), p.MineCount, p.Irreducible}
		}),
		Probability: make([][]*float64, size.Height),
	}
	if len(d.Moves) > 0 {
		d.Best = &d.Moves[0]
	}
	for c := range size.Cells() {
		var risk *float64
		if f.Position.Number(c) == board.Closed {
			risk = new(f.Risk(c))
		}
		d.Probability[c.Row] = append(d.Probability[c.Row], risk)
	}
	return d
}

func cells(list []board.Cell) []cell {
	return lists.Map(list, func(c board.Cell) cell { return cell(c) })
}

func moves(list []Move) []move {
	return lists.Map(list, func(m Move) move {
		return move{cell(m.Cell), m.Risk, m.Optimal, m.Value.Value, m.Proved, m.Value.Low, m.Value.High, m.Games, m.Verdict}
	})
}

// InBrief words a number of layouts, and rounds one that is too long to read.
func InBrief(layouts string) string {
	const mostDigits = 15
	if n, err := strconv.Atoi(layouts); err == nil && len(layouts) <= mostDigits {
		return english.Count(n, "layout")
	}
	if n, ok := new(big.Float).SetString(layouts); ok {
		layouts = n.Text('e', 3)
	}
	return "about " + layouts + " layouts"
}
