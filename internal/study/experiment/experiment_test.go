package experiment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
)

func unplayable(context.Context, solver.Settings) (solver.Solver, error) {
	return nil, errors.ErrUnsupported
}

var catalogue = Catalogue{
	{Name: "plain", New: unplayable},
	{Name: "deep", New: unplayable, Params: []solver.Param{
		solver.Int("depth", "", 1, 0, 10_000_000), solver.Float("bias", "", 0, 0, 10_000), solver.Bool("fast", "", false),
	}},
}

// load reads the text as s.toml in the current folder.
func load(t *testing.T, text string) (Experiment, error) {
	t.Helper()
	require.NoError(t, os.WriteFile("s.toml", []byte(text), 0o666))
	return Load("s.toml", catalogue, 7, bot.Options{})
}

const study = `title = "Größe"
games = 1_000
seed = 9
clock = 0.5
audit = true
baseline = "mine:bias=0.25"
start = "safe@0,0"
boards = [1, "8x8_10"]
solvers = ["plain", "two=deep:depth=2"]

[[board]]
name = [2, "5x5_3"]
start = ["none", "opening@1,1"]

[[solver]]
name = "deep"
params.fast = [true, false]
params.depth = [1e6, 3]

[[board]]
name = 3

[[solver]]
name = "deep"
label = "mine"
[solver.params]
depth = 4
bias = [0.25]
`

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(study)
	require.NoError(t, err)
	for _, text := range []string{study, "\uFEFF" + strings.ReplaceAll(study, "\n", "\r\n"), utf16} {
		loaded, err := load(t, text)
		require.NoError(t, err)
		plan := loaded.Plan
		assert.Equal(t, []any{"Größe", int64(1000), int64(9), time.Second / 2, true, "mine:bias=0.25"},
			[]any{plan.Title, plan.Games, plan.Seed, plan.Clock, plan.Audit, plan.Baseline})
		assert.Equal(t, "[1 safe@0,0 8x8_10 safe@0,0 2 none 2 opening@1,1 5x5_3 none 5x5_3 opening@1,1 3 safe@0,0]", fmt.Sprint(plan.Boards))
		var entrants []string
		for _, e := range plan.Entrants {
			entrants = append(entrants, fmt.Sprint(e.Label, " ", e.Settings))
		}
		assert.Equal(t, []string{
			"plain map[]",
			"two map[depth:2]",
			"deep:fast=true,depth=1000000 map[depth:1000000 fast:true]",
			"deep:fast=true,depth=3 map[depth:3 fast:true]",
			"deep:fast=false,depth=1000000 map[depth:1000000 fast:false]",
			"deep:fast=false,depth=3 map[depth:3 fast:false]",
			"mine:bias=0.25 map[bias:0.25 depth:4]",
		}, entrants)
	}
}

func TestWhatIsLeftOutIsTheContest(t *testing.T) {
	t.Chdir(t.TempDir())
	loaded, err := load(t, "")
	require.NoError(t, err)
	plan := loaded.Plan
	assert.Equal(t, "[1 2 3 4] 7 1 5s", fmt.Sprint(plan.Boards, plan.Games, plan.Seed, plan.Clock))
	assert.Len(t, plan.Entrants, 2)

	loaded, err = load(t, `start = "none"`)
	require.NoError(t, err)
	assert.Equal(t, "[1 none 2 none 3 none 4 none]", fmt.Sprint(loaded.Plan.Boards))
}

// list returns a list of n values in the format, which takes a number.
func list(format string, n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i+1)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func TestMistakesNameTheirLine(t *testing.T) {
	t.Chdir(t.TempDir())
	const deep = "[[solver]]\nname = 'deep'\n"
	for _, c := range []struct{ text, want string }{
		{"\ngmaes = 1", `2: unknown key "gmaes": .*nearest: games`},
		{"\n\n[[solvr]]\nname = 'deep'", `3: unknown key "solvr": .*nearest: solver\)`},
		{"\n[a.b]\n[[a.b.c]]\n[[a.b.c.d]]\nx = [[1], {y.z = 2}]", `2: unknown key "a"`},
		{"[[board]]\nsize = '9x9'", `1: a \[\[board\]\] has either a name, or both a size and a density`},
		{"[[board]]\nname = '1'\ndensity = 0.1", `1: a \[\[board\]\] has either`},
		{"[[board]]\nsize = '9x9_10'\ndensity = 0.1", `2: bad size "9x9_10"`},
		{"[[board]]\nsize = '9x9'\ndensity = [0.1,\n15]", `4: density cannot be 15: .*between 0 and 1`},
		{"[[board]]\nsize = '9x9'\ndensity = [0.1,\n0.101]", `4: board 9x9_8 .*listed twice`},
		{"[[board]]\nname = [1, 2]\nlabel = 'x'", `3: one label cannot name the boards 1 and 2`},
		{"[[board]]\nname = 1\nlabel = 'x'\n[[board]]\nname = 2\nlabel = 'x'", `6: two boards are called "x"`},
		{"[[board]]\nname = 'expert'\n[[board]]\nname = 2\nstart = 'safe'\nlabel = 'expert'", `6: two boards are called "expert"`},
		{"table = 3", `1: table cannot be 3: use a \[\[table\]\] table`},
		{"[[table]]\nname = 'results'", `1: .*give a relative path`},
		{"[[plot]]\nname = 'reach'\nfile = ['a.svg', 'b.svg']", `3: file cannot be a list`},
		{"[[plot]]\nname = 'reach'\nfile = 'a.svg'\nwidth = 84", `4: bad width "84"`},
		{"games = 1\ngames = 2", `2: bad TOML`},
		{"\nboards = [16x30_99]", `2: bad TOML`},
		{"games =\u00a01", `1: bad TOML in "games =\\u00a01": unexpected character U\+00A0:`},
		{"\nsolvers = ['č', “deep”]", `2: bad TOML .*: unexpected character U\+201C '“': .*straight quotes`},
		{"\nčas = 1", `2: bad TOML .*: unexpected character U\+010D 'č'`},
		{"games = 1\rseed = 1\r", `1: bad TOML .*: a line ends in CR alone: save`},
		{`boards = ["file:C:\Users"]`, `1: bad TOML .*: put text with a backslash in 'single quotes'`},
		{`boards = ["file:sets\hard"]`, `1: bad TOML .*: put text with a backslash in 'single quotes'`},
		{"boards = [\n", `\d: bad TOML`},
		{"\ngames = '10'", `2: games cannot be the text "10": use a whole number`},
		{"\ngames = 1e3", `2: games cannot be the decimal number 1000`},
		{"\ngames = 0\nseed = 1", `2: cannot play 0 games`},
		{"\nseed = 0\ngames = 1", `2: bad seed 0`},
		{"\nseed = 9223372036854775807", `2: seed \d+ is too large`},
		{"\nclock = nan", `2: bad clock "NaN"`},
		{"\nclock = '5s'", `2: clock cannot be the text`},
		{"\naudit = 1", `2: audit cannot be 1: use true or false`},
		{"\ntitle = 2026-01-01", `2: title cannot be a date`},
		{"\ntitle = 'Gr\xf6\xdfe'", `2: title has a character that cannot be read: save the file as UTF-8`},
		{"\nbaseline = 'dep'", `2: unknown baseline "dep": .*nearest: deep`},

		{"boards = [\n1,\n5]", `3: unknown board "5"`},
		{"boards = [\n1,\n1]", `3: board 1 is listed twice, first on line 2`},
		{"\nboards = []", `2: boards is an empty list`},
		{"\nboards = ['file:m\xe9']", `2: boards has a character that cannot be read`},
		{"\nboards = [[1]]", `2: boards cannot be a list`},
		{"\nboard = 3", `2: board cannot be 3: .*boards = `},
		{"start = 'none'\nboards = ['9x9_81']", `2: board 9x9_81 needs a safe cell`},
		{"boards = [1]\nstart = ['none',\n'safe@9,0']", `1: start safe@9,0 is off board`},
		{"\nstart = 'safe@9,0'", `2: start safe@9,0 is off board`},
		{"\nstart = 'corner'", `2: unknown start rule`},
		{"[[board]]\nname = 1\n[[board]]\nstart = 'none'", `3: this \[\[board\]\] has no name`},
		{"[[board]]\nname = 1\nstrat = 'none'", `3: unknown \[\[board\]\] key "strat": .*nearest: start`},
		{"[[board]]\nname = 1\ngames = 5", `3: games is inside a \[\[board\]\] table.*move it above`},
		{"start = " + list("'safe@0,%d'", 40) + "\nboards = " + list("'50x50_%d'", 40), `2: .*more than 1000 boards`},

		{"solvers = ['plain',\n'depe']", `2: unknown solver "depe": .*nearest: deep`},
		{"solvers = ['']", `1: unknown solver "": use one of`},
		{"\nsolvers = ['deep:dept=1']", `2: .*no parameter "dept": .*nearest: depth`},
		{"\n[[solvers]]\nname = 'deep'", `2: solvers cannot be a table: .*\[\[solver\]\]`},
		{"solvers = ['deep']\n" + deep, `3: two solvers are called "deep", the first on line 1`},
		{"solver = [{name = 'deep'},\n{name = 'plain', params = {x = 1}}]", `2: .*no parameter "x": it takes none`},
		{deep + "lable = 'x'", `3: .*nearest: label`},
		{deep + "label = ''", `3: the label is empty`},
		{deep + `label = "a\nb"`, `3: bad label`},
		{deep + "depth = 2", `3: unknown \[\[solver\]\] key "depth": use one of name, label, params`},
		{deep + "params = 2", `3: params cannot be 2`},
		{deep + "params.bais = 2", `3: .*nearest: bias`},
		{deep + deep + "params.depth = [1,\n-1]", `6: .*bad value "-1" for depth`},
		{deep + "params.bias = [1,\n1.0]", `4: bias has the value 1 twice`},
		{deep + "params.depth = {from = 1}", `3: depth cannot be a table`},
		{deep + "params.depth = " + list("%d", 1000) + "\nparams.bias = " + list("%d", 1000), `4: .*at least 1000000 solvers`},
		{"solvers = 'plain'\n" + deep + "params.depth = " + list("%d", 1000), `3: .*more than 1000 solvers`},
		{"boards = " + list("'50x50_%d'", 101) + "\n" + deep + "params.depth = " + list("%d", 1000), `2: .*too many`},
		{strings.Repeat("#", maxFileSize+1), ` larger than the limit of 256 KiB`},
	} {
		_, err := load(t, c.text)
		if assert.Error(t, err, c.want) {
			assert.Regexp(t, `^s\.toml:`+c.want+`.*$`, err.Error())
		}
	}
}
