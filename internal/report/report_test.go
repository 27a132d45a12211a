package report

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/table"
)

func between(low, value, high float64) harness.Estimate {
	return harness.Estimate{Value: value, Low: low, High: high}
}

func TestTables(t *testing.T) {
	boards := board.Presets()[2:3]
	results := []harness.BoardResult{{
		Forfeits: 1200, Clocked: 3,
		WinRate: between(0.4, 0.5, 0.61), Opened: between(0.7, 0.75, 0.8), Seconds: between(0.0011, 0.0012, 0.0013),
	}}
	tables := Tables(
		harness.Plan{Boards: boards, Games: 20_000, Seed: 5, Clock: 2500 * time.Millisecond},
		&harness.Summary{Boards: boards, MaxScore: 4, Standings: []harness.Standing{
			{Label: "a", Score: between(2.8, 3, 3.2), Boards: results},
			{Label: "twin", Score: between(2.8, 3, 3.2), Boards: results},
			{Label: "b", Score: between(0.5, 1, 1.5), Boards: results},
		}})

	assert.Equal(t, "Score out of 4", tables[0].Title)
	assert.Equal(t, []table.Section{{
		{"1", "a", "3.000", "2.800–3.200"},
		{"1", "twin", "3.000", "2.800–3.200"},
		{"3", "b", "1.000", "0.500–1.500"},
	}}, tables[0].Sections)
	assert.Equal(t,
		table.Row{"3 (16x30_99)", "a", "50.00%", "40.00–61.00", "75.00%", "70.00–80.00", "1,200", "1.20 ms", "1.10–1.30"},
		tables[1].Sections[0][0])
	assert.Equal(t, []string{
		"20,000 games per solver and board, seed 5, clock 2.5 s a game. Next unused seed: 80005.",
		"The clock touched 9 games, which may go differently in another run.",
	}, tables[1].Notes)
}

func TestDurationSuitsItsUnit(t *testing.T) {
	for want, seconds := range map[string]harness.Estimate{
		"0.00 µs 0.00–0.00": {},
		"12.3 µs 12.0–12.6": between(12e-6, 12.3e-6, 12.6e-6),
		"950 µs 900–1000":   between(900e-6, 950e-6, 1e-3),
		"5.00 s 0.00–∞":     between(0, 5, math.Inf(1)),
	} {
		value, interval := duration(seconds)
		assert.Equal(t, want, value+" "+interval)
	}
}
