package harness_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
)

func summarizeForeign(t *testing.T, text string) (*harness.Summary, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return harness.Summarize(t.Context(), []harness.Input{{Path: path, Label: "theirs"}}, "")
}

func TestForeignFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":      "board,seed,won,opened\n1,1,1,71\n1,5,0,10\n",
		"Excel":      "\ufeffsep=;\r\nBoard;Seed;Won;Opened\r\n1;1;TRUE;71,00\r\n;;;\r\n1;5;FALSE;10,00\r\n",
		"Macintosh":  "board,seed,won,opened\r1,1,1,71\r1,5,0,10",
		"tabs":       "board\tnote\tseed\twon\topened\n1\t\t1\tyes\t71\n1\t\t5\tNo\t10",
		"pandas":     ",board,seed,won,opened\n0,1.0,1.0,1.0,71.0\n1,1.0,5.0,0.0,10.0\n",
		"R":          "board,seed,won,opened\n1,1e+05,TRUE,71\n1,100000,TRUE,71\n1,1.2e+07,FALSE,10\n",
		"capitals":   "BOARD,START,SEED,OUTCOME,OPENED\n9X9_10,CONTEST,1,WIN,71\n9x9_10,Contest,5,MINE,10\n",
		"title rows": "My \"best\" games,,,\n\nboard, seed, outcome, opened\n1, 1, win, 71\n1, 5, mine, 10\n",
	} {
		summary, err := summarizeForeign(t, text)
		require.NoError(t, err, name)
		won := figure(summary, 0, harness.WinRate, 0)
		assert.Equal(t, "theirs", summary.Standings[0].Label, name)
		assert.EqualValues(t, 2, won.Games, name)
		assert.InDelta(t, 0.5, won.Value, 1e-12, name)
		assert.InDelta(t, 81.0/142, figure(summary, 0, harness.Opened, 0).Value, 1e-12, name)
	}
}

func TestForeignFileErrorsNameThePlace(t *testing.T) {
	const header = "Title\n\nboard,seed,won,opened\n"
	for text, want := range map[string]string{
		header + "1,1,1,71\n1,5,2,3\n":     `games.csv:5: won is "2"`,
		header + "1,1,0,1.000\n":           `games.csv:4: opened is "1.000"`,
		header + "1,1,0,1\"\n":             `games.csv:4: bare "`,
		header + "1,1.23457e+06,0,1\n":     `games.csv:4: the seed "1.23457e+06" has an exponent`,
		header + "1,1.23457e+18,0,1\n":     `games.csv:4: the seed "1.23457e+18" has an exponent`,
		header + "1,\"1,23E+18\",0,1\n":    `as when a spreadsheet or R has rounded it`,
		header + "1,1,0\n":                 "games.csv:4: the row has 3 fields",
		header:                             "has no games",
		"board,seed,won\n1,1,1\n":          `the header on line 1 has no column "opened" or "cells": add`,
		"Seed\nBoard;Seed;Wins;Open\n":     `line 2 has no column "opened" or "cells", and no "won" or "outcome" or "cells": add`,
		"1,1,1,71\n":                       `no header, the first line being "1,1,1,71"`,
		"board,seed,won,opened,Seed\n":     `two columns are called "seed"`,
		"solver,board,seed,won,opened\n\n": `leave out the label "theirs"`,
	} {
		_, err := summarizeForeign(t, text)
		assert.ErrorContains(t, err, want)
	}
}

// foreignInputs writes each text as results.csv, in a folder of its own.
func foreignInputs(t *testing.T, texts ...string) (inputs []harness.Input) {
	t.Helper()
	for _, text := range texts {
		path := filepath.Join(t.TempDir(), "results.csv")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
		input := harness.Input{Path: path}
		if strings.HasPrefix(text, "board,") {
			input.Label = "results"
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func TestABadLabelInAForeignFileNamesItsLine(t *testing.T) {
	_, err := harness.Summarize(t.Context(), foreignInputs(t, "solver,board,seed,won,opened\na,1,1,0,3\n\"a\nb\",1,1,0,3\n"), "")
	assert.ErrorContains(t, err, `results.csv:3: bad label "a\nb"`)
}

func TestAForeignFileMustBeUTF8(t *testing.T) {
	const header = "solver,board,seed,won,opened\r"
	for text, line := range map[string]int{
		header + "m\xe9,1,1,1,71\rm\xe8,1,5,1,71\r":                                      2,
		"\ufeff" + header + strings.Repeat("mé,1,1,1,71\n", 2000) + "\"m\xe8\",1,5,1,71": 2002,
		"R\xe9sultats\n" + header:                                                        1,
	} {
		_, err := harness.Summarize(t.Context(), foreignInputs(t, text), "")
		assert.Regexp(t, fmt.Sprintf(`results.csv:%d: .*save it as UTF-8`, line), err)
	}
}

func TestARunsTextMustBeUTF8(t *testing.T) {
	plan := planOf(1, steady("mé"))
	for file, want := range map[string]string{"run.json": `run.json: line \d+: `, "games.csv": "games.csv:2: "} {
		input, _ := storedInput(t, plan)
		path := filepath.Join(input.Path, file)
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(text), "é", "\xe9")), 0o600))
		_, err = harness.Summarize(t.Context(), []harness.Input{input}, "")
		assert.Regexp(t, want+".*save it as UTF-8", err)
	}
	plan.Title = "m\xe9"
	require.ErrorContains(t, plan.Check(), `bad title "m\xe9": use text in UTF-8`)
}

func TestRoundedSeedsAreRefused(t *testing.T) {
	b := parse(t, "9x9_10", board.Start{})
	file := func(games int64, spell func(game, seed int64) string) string {
		var text strings.Builder
		for game := range games {
			fmt.Fprintf(&text, "9x9_10,%s,0,3\n", spell(game, b.Seed(1, game)))
		}
		return "board,seed,won,opened\n" + text.String()
	}
	whole := func(_, seed int64) string { return fmt.Sprint(seed) }
	cut := func(_, seed int64) string {
		return fmt.Sprint(seed)[:15] + strings.Repeat("0", len(fmt.Sprint(seed))-15)
	}
	for name, text := range map[string]string{
		"a spreadsheet": file(200, cut),
		"two games":     file(2, cut),
		"R":             file(20, func(_, seed int64) string { return fmt.Sprintf("%.0f", float64(seed)) }),
		"pandas":        file(20, func(_, seed int64) string { return fmt.Sprintf("%.1f", float64(seed)) }),
		"JavaScript":    file(20, func(_, seed int64) string { return strconv.FormatFloat(float64(seed), 'f', -1, 64) }),
		"three digits":  file(20, func(_, seed int64) string { return fmt.Sprint(seed - seed%1e16) }),
		"some rows": file(200, func(game, seed int64) string {
			if game < 180 {
				return whole(game, seed)
			}
			return cut(game, seed)
		}),
	} {
		_, err := summarizeForeign(t, text)
		assert.ErrorContains(t, err, "lost their last digits, as when a spreadsheet", name)
	}
	for name, text := range map[string]string{
		"hashed":         file(50_000, whole),
		"one by chance":  file(1, cut),
		"a long series":  file(5000, func(game, _ int64) string { return fmt.Sprint(1e18 + game) }),
		"round, by hand": file(9, func(game, _ int64) string { return fmt.Sprint((game + 1) * 1e18) }),
		"round, short":   file(5000, func(game, _ int64) string { return fmt.Sprint((game + 1) * 1e9) }),
	} {
		_, err := summarizeForeign(t, text)
		assert.NoError(t, err, name)
	}
}

func TestFilesAreNotPooledUnderADefaultLabel(t *testing.T) {
	const header = "board,seed,won,opened\n"
	inputs := foreignInputs(t, header+"1,1,0,3\n", header+"1,5,0,4\n")
	inputs[0].Label, inputs[1].Label = "", ""
	assert.ElementsMatch(t, []string{"results", "results (results.csv)"}, labelsOf(summarized(t, "", inputs...)))
	assert.Len(t, summarized(t, "", inputs[0], inputs[0]).Standings, 1)

	for label, want := range map[string]int{"policy": 2, "exec:python3 bot.py": 2, "net": 1} {
		inputs = foreignInputs(t, "solver,"+header+label+",1,1,0,3\n", "solver,"+header+label+",1,5,0,4\n")
		assert.Len(t, summarized(t, "", inputs...).Standings, want, label)
	}
}

func TestFilesUnderOneLabelMustAgree(t *testing.T) {
	const header = "board,seed,outcome,opened\n"
	summary, err := harness.Summarize(t.Context(), foreignInputs(t, header+"1,1,mine,3\n1,5,win,71\n", header+"1,1,mine,3\n1,5,timeout,9\n1,9,mine,4\n"), "")
	require.NoError(t, err)
	assert.EqualValues(t, 3, figure(summary, 0, harness.WinRate, 0).Games)

	inputs := foreignInputs(t, header+"1,1,mine,3\n", header+"1,1,mine,4\n")
	_, err = harness.Summarize(t.Context(), inputs, "")
	require.ErrorContains(t, err, inputs[0].Path+":2 and "+inputs[1].Path+`:2 both hold solver "results", and differ on a game of board 1`)

	inputs[1].Label = "other"
	summary, err = harness.Summarize(t.Context(), inputs, "")
	require.NoError(t, err)
	assert.Len(t, summary.Standings, 2)
}
