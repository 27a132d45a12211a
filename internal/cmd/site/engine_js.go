package main

import (
	"context"
	"syscall/js"

	"github.com/sweeplab/sweeplab/internal/serve/analyser"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// main runs in a worker, and gives that the function answer(name, question), which returns {answer} or {error}.
func main() {
	engine := analyser.Analyser{Strategies: builtin.All()}
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		found, err := engine.Answer(context.Background(), args[0].String(), []byte(args[1].String()))
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"answer": string(found)}
	}))
	select {}
}
