// Package analyser answers the questions of the analyser's page, as JSON. It keeps nothing between
// two of them, reads no file and starts no program. The server and the static site's WebAssembly both call it.
//
// A cell is its index in row-major order. The page's engine.js has these types too.
package analyser

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/solver"
)

// Analyser is what the page may ask.
type Analyser struct {
	// Strategies can be watched.
	Strategies []solver.Strategy
	// First, if set, is the position that the page opens with.
	First *boardfile.Marked
}

// Answer takes a question's name and its JSON. Its errors are for the person to read.
func (a *Analyser) Answer(ctx context.Context, name string, question []byte) ([]byte, error) {
	switch name {
	case "start":
		return answer(ctx, question, a.start)
	case "read":
		return answer(ctx, question, read)
	case "odds":
		return answer(ctx, question, weigh)
	case "patterns":
		return answer(ctx, question, findPatterns)
	case "proof":
		return answer(ctx, question, prove)
	case "moves":
		return answer(ctx, question, valueMoves)
	case "play":
		return answer(ctx, question, play)
	case "hint":
		return answer(ctx, question, hint)
	case "watch":
		return answer(ctx, question, a.watch)
	case "review":
		return answer(ctx, question, review)
	case "cost":
		return answer(ctx, question, cost)
	}
	return nil, fmt.Errorf("there is no question %.40q", name)
}

func answer[Question, Answer any](ctx context.Context, text []byte, do func(context.Context, Question) (Answer, error)) ([]byte, error) {
	var question Question
	if err := json.Unmarshal(text, &question); err != nil {
		return nil, fmt.Errorf("the question cannot be read: %w", err)
	}
	found, err := do(ctx, question)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, err
	}
	return json.Marshal(found)
}

type beginning struct {
	Solvers  []string  `json:"solvers"`
	Position *position `json:"position"`
}

func (a *Analyser) start(context.Context, struct{}) (b beginning, _ error) {
	if b.Solvers = lists.Map(a.Strategies, func(s solver.Strategy) string { return s.Name }); a.First != nil {
		b.Position = new(positionOf(*a.First))
	}
	return b, nil
}
