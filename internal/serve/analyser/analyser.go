// Package analyser answers the questions of the analyser's page, as JSON. No answer depends on an
// earlier question. It reads no file and starts no program. The server and the static site's WebAssembly both call it.
//
// A cell is its index in row-major order. The page's engine.js has these types too.
package analyser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	engineodds "github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/solver"
)

// Analyser is what the page may ask.
type Analyser struct {
	// Strategies can be watched.
	Strategies []solver.Strategy
	// First, if set, is what the page opens with.
	First *Opened
}

// Answer takes a question's name and its JSON. Its errors are for the person to read.
func (a *Analyser) Answer(ctx context.Context, name string, question []byte) ([]byte, error) {
	handlers := map[string]handler{
		"start":    inJSON(a.start),
		"read":     inJSON(read),
		"save":     inJSON(save),
		"odds":     inJSON(weigh),
		"patterns": inJSON(findPatterns),
		"proof":    inJSON(prove),
		"moves":    inJSON(valueMoves),
		"play":     inJSON(play),
		"hint":     inJSON(hint),
		"watch":    inJSON(a.watch),
		"review":   inJSON(review),
		"cost":     inJSON(cost),
	}
	if handle, known := handlers[name]; known {
		return handle(ctx, question)
	}
	return nil, fmt.Errorf("there is no question %.40q", name)
}

type handler func(context.Context, []byte) ([]byte, error)

func inJSON[Question, Answer any](do func(context.Context, Question) (Answer, error)) handler {
	return func(ctx context.Context, text []byte) ([]byte, error) {
		var question Question
		if err := json.Unmarshal(text, &question); err != nil {
			return nil, fmt.Errorf("the question cannot be read: %w", err)
		}
		found, err := do(ctx, question)
		if err := cmp.Or(context.Cause(ctx), err); err != nil {
			return nil, err
		}
		return json.Marshal(found)
	}
}

type beginning struct {
	Solvers []string `json:"solvers"`
	First   *Opened  `json:"first"`
}

func (a *Analyser) start(context.Context, struct{}) (b beginning, _ error) {
	b.Solvers = lists.Map(a.Strategies, func(s solver.Strategy) string { return s.Name })
	b.First = a.First
	return b, nil
}

const (
	listedMoves = 4
	// Each round of sharpening has so many times the games of the last, until one took slowRound of work or had maxGames.
	growth, slowRound, maxGames = 4, engineodds.Second, 20_000
)

// A subject is a position or, with its start's guarantee, where a game stands.
type subject struct {
	Position    position `json:"position"`
	IgnoreFlags bool     `json:"ignoreFlags"`
	Game        *game    `json:"game"`
}

func (s subject) analyse(ctx context.Context) (*analysis.Analysis, error) {
	if s.Game != nil {
		played, err := s.Game.replay(ctx)
		if err != nil {
			return nil, err
		}
		return played.Analyse(played.Moves())
	}
	marked, err := s.trusted()
	if err != nil {
		return nil, err
	}
	return analysis.New(marked.Position, marked.Flags)
}

// trusted returns the position with the flags that count.
func (s subject) trusted() (boardfile.Marked, error) {
	marked, err := s.Position.marked()
	if s.IgnoreFlags {
		marked.Flags = nil
	}
	return marked, err
}

type odds struct {
	// Risks has each cell's chance of a mine. There are none if no layout fits.
	Risks   []float64 `json:"risks"`
	Summary string    `json:"summary"`
	// Clash holds the clues and flags that cannot all hold.
	Clash []int `json:"clash"`
}

func weigh(ctx context.Context, s subject) (odds, error) {
	a, err := s.analyse(ctx)
	if conflict, ok := errors.AsType[*analysis.Conflict](err); ok {
		summary := err.Error()
		if conflict.Flagged {
			summary += ". If a flag may be wrong, do not trust the flags"
		}
		return odds{[]float64{}, summary, indices(board.Size{Width: s.Position.Width}, conflict.Cells)}, nil
	} else if err != nil {
		return odds{}, err
	}
	found := odds{Summary: "too tangled to count, so these odds are estimates", Clash: []int{}}
	if a.Exact {
		found.Summary = analysis.InBrief(a.Layouts())
	}
	found.Risks = lists.Map(slices.Collect(a.Position.Size().Cells()), a.Risk)
	found.Summary = fmt.Sprintf("%s and %s; %s", english.Count(len(a.Safe), "safe cell"), english.Count(len(a.Mines), "certain mine"), found.Summary)
	if note := a.StartNote(); a.AnyCellIsSafe {
		found.Summary = note
	} else if note != "" {
		found.Summary += ", since " + note
	}
	return found, nil
}

type patterns struct {
	Dead         []int `json:"dead"`
	FiftyFifties []int `json:"fiftyFifties"`
}

func findPatterns(ctx context.Context, s subject) (patterns, error) {
	a, err := s.analyse(ctx)
	if err != nil || ctx.Err() != nil {
		return patterns{}, err
	}
	dead, _ := a.Dead()
	groups, _ := a.FiftyFifties()
	return patterns{indices(a.Position.Size(), dead), indices(a.Position.Size(), slices.Concat(groups...))}, nil
}

type aboutCell struct {
	subject
	Cell int `json:"cell"`
}

// A remark is about a cell, and rests on some others.
type remark struct {
	Cell  int    `json:"cell"`
	Text  string `json:"text"`
	Clues []int  `json:"clues"`
}

func prove(ctx context.Context, q aboutCell) (remark, error) {
	const namedAtMost = 4 // the board marks them all
	a, err := q.analyse(ctx)
	if err != nil {
		return remark{}, err
	}
	cell, err := cellAt(a.Position.Size(), q.Cell)
	if err != nil {
		return remark{}, err
	}
	proofs, err := a.Proofs(ctx, []board.Cell{cell})
	if err != nil {
		return remark{}, err
	}
	return remark{q.Cell, a.Explain(proofs[0], namedAtMost), indices(a.Position.Size(), slices.Concat(proofs[0].Clues, proofs[0].Flags))}, nil
}

type aboutMoves struct {
	subject
	Objective guess.Objective `json:"objective"`
	// Games is 0 for as many as are quick.
	Games int `json:"games"`
	// Cell, if set, is valued in place of the best moves.
	Cell *int `json:"cell"`
}

type move struct {
	Cell    int              `json:"cell"`
	Risk    float64          `json:"risk"`
	Value   float64          `json:"value"`
	Low     float64          `json:"low"`
	High    float64          `json:"high"`
	Games   int              `json:"games"`
	Proved  bool             `json:"proved"`
	Verdict analysis.Verdict `json:"verdict"`
}

type valuation struct {
	Moves []move `json:"moves"`
	// Next is the games to ask for next, or 0 if these values are final.
	Next int `json:"next"`
}

func valueMoves(ctx context.Context, q aboutMoves) (valuation, error) {
	if q.Objective != guess.Score && q.Objective != guess.Win || q.Games < 0 || q.Games > maxGames {
		return valuation{}, fmt.Errorf("moves are valued for the score or the win, by at most %s", english.Count(maxGames, "game"))
	}
	a, err := q.analyse(ctx)
	if err != nil {
		return valuation{}, err
	}
	moves, err := q.moves(ctx, a)
	v := valuation{Moves: []move{}}
	for _, m := range moves {
		v.Moves = append(v.Moves, move{a.Position.Size().Index(m.Cell), m.Risk, m.Value.Value, m.Value.Low, m.Value.High, m.Games, m.Proved, m.Verdict})
		if m.Games > 0 && m.Games < maxGames && m.Work < slowRound {
			v.Next = min(growth*m.Games, maxGames)
		}
	}
	return v, err
}

func (q aboutMoves) moves(ctx context.Context, a *analysis.Analysis) ([]analysis.Move, error) {
	question := analysis.DefaultQuestion
	question.Objective, question.Moves, question.Games = q.Objective, listedMoves, q.Games
	if q.Cell == nil {
		return a.Moves(ctx, question)
	}
	cell, err := cellAt(a.Position.Size(), *q.Cell)
	if err != nil {
		return nil, err
	}
	onlyFirst := question // whose own value is not wanted, beyond how many games are quick
	onlyFirst.Moves, onlyFirst.Games = 1, min(q.Games, 1)
	best, err := a.Moves(ctx, onlyFirst)
	if err != nil {
		return nil, err
	}
	return a.Values(ctx, question, []board.Cell{cell}, best)
}
