package experiment

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
)

var testCatalogue = Catalogue{{
	Name:   "deep",
	Params: []solver.Param{solver.Int("depth", "", 1, 1, 9), solver.Bool("fast", "", false)},
	New:    func(context.Context, solver.Settings) (solver.Solver, error) { return nil, errors.ErrUnsupported },
}}

func TestEntrant(t *testing.T) {
	for _, c := range []struct {
		text, label string
		settings    map[string]string
	}{
		{"deep", "deep", map[string]string{}},
		{"deep:depth=2,fast=true", "deep:depth=2,fast=true", map[string]string{"depth": "2", "fast": "true"}},
		{"mine=deep:depth=2, fast = 1", "mine", map[string]string{"depth": "2", "fast": "1"}},
		{"depth=3, slow=deep:depth=3", "depth=3, slow", map[string]string{"depth": "3"}},
		{"=1+1=deep", "=1+1", map[string]string{}},
	} {
		entrant, err := testCatalogue.Entrant(c.text, bot.Options{})
		require.NoError(t, err, c.text)
		assert.Equal(t, "deep", entrant.Strategy.Name)
		assert.Equal(t, c.label, entrant.Label)
		assert.Equal(t, c.settings, entrant.Settings)
	}
}

func TestProgramKeepsItsColonsCommasAndEqualsSigns(t *testing.T) {
	const name = "exec:env A=b:c bot --x=1,y=2"
	for text, label := range map[string]string{name: name, "mine=" + name: "mine"} {
		entrant, err := testCatalogue.Entrant(text, bot.Options{})
		require.NoError(t, err)
		assert.Equal(t, name, entrant.Strategy.Name)
		assert.Equal(t, label, entrant.Label)
		assert.Empty(t, entrant.Settings)
	}
}

func TestEntrantRefuses(t *testing.T) {
	for text, cause := range map[string]string{
		"":                     `unknown solver "": use deep`,
		"mine=":                `unknown solver ""`,
		"=deep":                "empty label",
		"deep:depth":           `bad setting "depth"`,
		"deep:depth=1,":        `bad setting ""`,
		"deep:depth=1,depth=2": `"depth" is set twice`,
		"deep:width=1":         `no parameter "width"`,
		"exec":                 "no command",
		"exec:bot 'a":          "unterminated",
		"exec:bot {a}":         "{a} in \"exec:bot {a}\" has no value",
		"java:":                "no class",
		"deep:depth=0":         `bad value "0"`,
	} {
		_, err := testCatalogue.Entrant(text, bot.Options{})
		assert.ErrorContains(t, err, cause, text)
	}
}
