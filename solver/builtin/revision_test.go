package builtin_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/builtin"
	"github.com/sweeplab/sweeplab/solver/search"
)

// fingerprints pins the moves of each revision. If one changes, raise the
// strategy's revision and regenerate the results that use it.
var fingerprints = map[string]string{
	"random 1": "94af5ac70e30c63d",
	"simple 1": "cc69f31821f2f1d5",
	"csp 2":    "b0b90454d111a909",
	"prob 2":   "4306f6193d37cb14",
	"pseq 2":   "1570f5881e0facc7",
	"search 4": "905f4a0a2198b46c",

	"playouts 4": "333f432fc0e950c2", // search's effort 7
}

func TestAHighEffortDependsOnTheRevisionAlone(t *testing.T) {
	p := plan(board.Presets()[2:3], 12)
	for _, objective := range []string{"score", "win"} {
		settings := map[string]string{"objective": objective, "effort": "7"}
		p.Entrants = append(p.Entrants, harness.Entrant{Label: objective, Strategy: search.Strategy(), Settings: settings})
	}
	for _, workers := range programtest.Size([]int{5}, []int{1, 5}) {
		sum := sha256.Sum256([]byte(rows(t, p, workers)))
		assert.Equal(t, fingerprints[fmt.Sprint("playouts ", search.Strategy().Revision)], fmt.Sprintf("%x", sum[:8]), "%d workers", workers)
	}
}

func TestMovesDependOnTheRevisionAlone(t *testing.T) {
	for _, strategy := range builtin.All() {
		name, p := fmt.Sprintf("%s %d", strategy.Name, strategy.Revision), plan(board.Presets(), 500, strategy)
		if strategy.Name == "search" {
			p.Games = 100
			p.Entrants = append(p.Entrants, harness.Entrant{Label: "win", Strategy: strategy, Settings: map[string]string{"objective": "win"}})
		}
		for _, workers := range programtest.Size([]int{5}, []int{1, 5}) {
			sum := sha256.Sum256([]byte(rows(t, p, workers)))
			assert.Equal(t, fingerprints[name], fmt.Sprintf("%x", sum[:8]), "%s with %d workers", name, workers)
		}
	}
}
