package heatmap

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestScaleDarkensAndStaysReadable(t *testing.T) {
	before := 1.0
	for percent := range 101 {
		shade := ShadeOf(float64(percent) / 100)
		fill, ink := luminance(shade.Fill), luminance(shade.Ink)
		assert.Greater(t, (max(fill, ink)+0.05)/(min(fill, ink)+0.05), 4.5, "contrast at %d%%", percent)
		if percent > 0 {
			assert.Less(t, fill, before, "%d%%", percent)
			before = fill
		}
	}
}

func TestOnlyCertaintiesRoundToCertainties(t *testing.T) {
	for risk, want := range map[float64]string{0: "0", 1e-30: "1", 0.125 - 1e-15: "13", 0.9999: "99", 1: "100"} {
		assert.Equal(t, want, english.WholePercent(risk))
	}
}

func example(t *testing.T) Map {
	risks := [][]float64{{0, 0, 0.07, 1}, {0, 0, 0.5, 1}, {0, 0.93, 0.05, 0.5}}
	return Map{
		Position: boardtest.Position(t, 4, "01?? / 12?? / ????"),
		Risk:     func(c board.Cell) float64 { return risks[c.Row][c.Col] },
		Flags:    []board.Cell{{Row: 0, Col: 3}, {Row: 2, Col: 3}},
		Marked:   []board.Cell{{Row: 2, Col: 2}},
	}
}

func TestText(t *testing.T) {
	assert.Equal(t, `
    0   1   2   3
0   .   1   7%  F
1   1   2  50%  *
2   S  93%[05] 50%
`, "\n"+example(t).Text(Screen{}))
	assert.Equal(t, `
    0  1  2  3
0   .  1 07  F
1   1  2 50  *
2   S 93>05 50
`, "\n"+example(t).Text(Screen{Width: 14}))
	assert.Equal(t, `
    0   1
0   .   1
1   1   2
2   S  93%

    2   3
0   7%  F
1  50%  *
2 [05] 50%
`, "\n"+example(t).Text(Screen{Width: 13}))
}

func TestColourAddsNothingElse(t *testing.T) {
	coloured := example(t).Text(Screen{Colour: true})
	assert.Contains(t, coloured, ShadeOf(0.5).escape()+" 50%")
	bare := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "")
	assert.Equal(t, example(t).Text(Screen{}), strings.ReplaceAll(bare, " \n", "\n"))
}
