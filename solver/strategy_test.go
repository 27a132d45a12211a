package solver_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/solver"
)

func strategy(name string, params ...solver.Param) solver.Strategy {
	return solver.Strategy{Name: name, Params: params, New: func(context.Context, solver.Settings) (solver.Solver, error) {
		return nil, errors.ErrUnsupported
	}}
}

var tunable = strategy("tunable",
	solver.Float("risk", "", 0.5, 0, 1), solver.Int("depth", "", 2, 1, 9),
	solver.Bool("greedy", "", false), solver.Choice("aim", "", "score", "win"))

func TestSettingsAreTheGivenValuesOrTheDefaults(t *testing.T) {
	settings, err := tunable.Configure(nil)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"risk": "0.5", "depth": "2", "greedy": "false", "aim": "score"}, settings.Values())

	settings, err = tunable.Configure(map[string]string{"risk": "1", "depth": "9", "greedy": "true", "aim": "win"})
	require.NoError(t, err)
	settings.Values()["depth"] = "3" // a copy
	assert.InDelta(t, 1, settings.Float("risk"), 0)
	assert.Equal(t, 9, settings.Int("depth"))
	assert.True(t, settings.Bool("greedy"))
	assert.Equal(t, "win", settings.Choice("aim"))
	assert.Zero(t, settings.Int("absent"))
}

func TestEqualValuesAreRecordedInOneSpelling(t *testing.T) {
	for _, c := range [][3]string{{"risk", ".250", "0.25"}, {"risk", "1e0", "1"}, {"risk", "-0", "0"}, {"depth", "+03", "3"}, {"greedy", "1", "true"}} {
		settings, err := tunable.Configure(map[string]string{c[0]: c[1]})
		require.NoError(t, err)
		assert.Equal(t, c[2], settings.Values()[c[0]])
	}
}

func TestABadSettingIsToldWhatIsAllowed(t *testing.T) {
	for _, c := range [][3]string{
		{"risk", "1.01", `solver tunable: bad value "1.01" for risk: use a number from 0 to 1`},
		{"risk", "-0.1", "from 0 to 1"}, {"risk", "NaN", "from 0 to 1"}, {"risk", "0,5", "from 0 to 1"}, {"risk", "", "from 0 to 1"},
		{"depth", "0", "from 1 to 9"}, {"depth", "10", "from 1 to 9"}, {"depth", "2.5", "a whole number"},
		{"greedy", "maybe", "true or false"},
		{"aim", "draw", "one of score, win"},
		{"dept", "1", `no parameter "dept": use risk, depth, greedy, aim`},
	} {
		_, err := tunable.Configure(map[string]string{c[0]: c[1]})
		require.ErrorContains(t, err, c[2])
	}
	_, err := strategy("plain").Configure(map[string]string{"depth": "1"})
	assert.ErrorContains(t, err, "it takes none")
}

func TestAMistakeInAStrategyIsAnError(t *testing.T) {
	flag := solver.Bool("flag", "", true)
	for want, s := range map[string]solver.Strategy{
		`bad strategy name ""`:    strategy(""),
		`bad strategy name "a:b"`: strategy("a:b"),
		"set its New function":    {Name: "s"},
		`parameter name "flag"`:   strategy("s", flag, flag),
		`parameter name ""`:       strategy("s", solver.Param{}),
		"bad default":             strategy("s", solver.Int("n", "", 0, 1, 2)),
	} {
		_, err := s.Configure(nil)
		require.ErrorContains(t, err, want)
	}
	assert.NoError(t, strategy("Naključko_2").Check())
}

func ExampleSubset() {
	strategy := solver.Strategy{
		Name: "mine", Params: []solver.Param{solver.Subset("rules", "the rules to apply", "none", "corners", "edges", "pairs")},
		New: func(context.Context, solver.Settings) (solver.Solver, error) { return nil, nil },
	}
	settings, err := strategy.Configure(map[string]string{"rules": "pairs+corners"})
	fmt.Println(strings.Split(settings.Choice("rules"), "+"), err)
	// Output: [corners pairs] <nil>
}
