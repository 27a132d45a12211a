package table

import (
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func render(t *testing.T, write func(io.Writer, ...Table) error, tables ...Table) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, write(&text, tables...))
	return text.String()
}

func latexFor(inches float64) func(io.Writer, ...Table) error {
	return func(w io.Writer, tables ...Table) error { return WriteLaTeX(w, inches, tables...) }
}

// everywhere puts a text in every place that a table has for one.
func everywhere(text string) Table {
	return Table{
		Title: text, Columns: []Column{Words(text), Numbers(text)},
		Sections: []Section{{{text, text}, {text, "-1"}}, {{text, "2"}}}, Notes: []string{text, text},
	}
}

func TestWithoutEmptyColumns(t *testing.T) {
	full := Table{
		Columns:  []Column{Words("a"), Words("b"), Numbers("c")},
		Sections: []Section{{{"", "x", Unknown}}, {{Unknown, "", "1"}}},
	}
	assert.Equal(t, Table{
		Columns:  []Column{Words("b"), Numbers("c")},
		Sections: []Section{{{"x", Unknown}}, {{"", "1"}}},
	}, full.WithoutEmptyColumns())
}

func TestNoFormatSteersATerminal(t *testing.T) {
	const steering = "\x1b\a\r\x7f\u009b\u202e"
	var data strings.Builder
	require.NoError(t, WriteCSV(&data, Data{Columns: []string{steering}, Rows: [][]Field{{Text(steering)}}}))
	outputs := []string{data.String()}

	data.Reset()
	require.NoError(t, WriteJSON(&data, steering))
	var decoded string
	require.NoError(t, json.Unmarshal([]byte(data.String()), &decoded))
	assert.Equal(t, steering, decoded)
	outputs = append(outputs, data.String())

	for _, write := range []func(io.Writer, ...Table) error{WriteText, WriteMarkdown, latexFor(0)} {
		outputs = append(outputs, render(t, write, everywhere("a"+steering+"b")))
	}
	for _, output := range outputs {
		assert.False(t, strings.ContainsAny(output, steering), "%q", output)
	}
}

func TestWriteMarkdown(t *testing.T) {
	assert.Equal(t, `### \#1 \*fruit\*

| kind                 | n |
|:---------------------|--:|
| a\|b                 | 1 |
| &lt;script&gt;&amp;  | 2 |
| \[50%\_x\](y) \\ \$= | 3 |

1\. \-\-fresh

\- http\://x
`, render(t, WriteMarkdown, Table{
		Title:    "#1 *fruit*",
		Columns:  []Column{Words("kind"), Numbers("n")},
		Sections: []Section{{{"a|b", "1"}, {"<script>&", "2"}}, {{`[50%_x](y) \ $=`, "3"}}},
		Notes:    []string{"1. --fresh", "- http://x"},
	}))
}

func TestWriteCSV(t *testing.T) {
	var text strings.Builder
	require.NoError(t, WriteCSV(&text, Data{
		Columns: []string{"label", "x"},
		Rows:    [][]Field{{Text("=1+1"), Float(-1.0 / 3)}, {Text("-1"), Int(-1)}, {Text(`a,"b"`), Float(math.Inf(1))}, {{}, Float(1e-300)}},
	}))
	assert.Equal(t, "label,x\n'=1+1,-0.3333333333333333\n'-1,-1\n\"a,\"\"b\"\"\",\n,1e-300\n", text.String())
}

func TestEscapeLaTeX(t *testing.T) {
	for text, want := range map[string]string{
		"50%_x":    `50\%\_x`,
		"[a]*":     `{[}a{]}{*}`,
		"---n":     `-{}-{}-n`,
		"<a|b>":    `\textless{}a\textbar{}b\textgreater{}`,
		"Erdős é":  `Erd\H{o}s \'{e}`,
		"e\u0301林": `\'{e}{[U+6797]}`,
	} {
		assert.Equal(t, want, escapeLaTeX(text))
	}
}

func TestLinesBreakBetweenSettingsButNotInNumbers(t *testing.T) {
	assert.Equal(t, `a:\allowbreak{}b=1,\allowbreak{}c=2 has 10,000 at safe@0,0`, breakable("a:b=1,c=2 has 10,000 at safe@0,0"))
}

// rates has so many columns of figures, the first row's in bold.
func rates(columns int) Table {
	return Table{
		Name: "main table", Title: "Rates", Legend: "Bold: the best.",
		Columns: append([]Column{Words("Solver")}, slices.Repeat([]Column{Numbers("Expert")}, columns)...),
		Sections: []Section{{
			append(Row{"*ours"}, slices.Repeat(Row{"*41.2±0.3"}, columns)...),
			append(Row{"theirs"}, slices.Repeat(Row{"-1.0±0.3"}, columns)...),
		}},
	}
}

func TestLaTeXIsOneLabelledFloatWithItsBestInBold(t *testing.T) {
	assert.Equal(t, `% Needs \usepackage{booktabs}

\begin{table}[tbp]
\centering
\caption{Rates. Bold: the best.}
\label{tab:main-table}
\footnotesize\setlength{\tabcolsep}{4pt}
\smallskip\makebox[\linewidth]{\begin{tabular}{@{}lr@{}}
\toprule
Solver & Expert \\
\midrule
{*}ours & \textbf{41.2$\pm$0.3} \\
theirs & $-$1.0$\pm$0.3 \\
\bottomrule
\end{tabular}}\par
\end{table}
`, render(t, latexFor(0), rates(1)))
}

func TestLaTeXTakesBothColumnsAndThenSplitsButNeverShrinks(t *testing.T) {
	for _, c := range []struct {
		inches         float64
		columns, parts int
		float          string
	}{
		{3.3, 4, 1, "table"}, {3.3, 5, 1, "table*"}, {3.3, 9, 1, "table*"}, {3.3, 11, 2, "table*"},
		{0, 3, 1, "table"}, {0, 8, 1, "table*"}, {4.8, 6, 1, "table"}, {4.8, 9, 2, "table*"},
	} {
		tex := render(t, latexFor(c.inches), rates(c.columns))
		assert.Equal(t, 1, strings.Count(tex, `\begin{`+c.float+`}`), c)
		assert.Equal(t, c.parts, strings.Count(tex, `\begin{tabular}`), c)
		assert.NotRegexp(t, "resizebox|scalebox|scriptsize|tiny", tex)
	}
}
