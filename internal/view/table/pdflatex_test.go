//go:build tools

package table

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestLaTeXCompilesAndFitsThePage(t *testing.T) {
	var characters []string
	for r := range rune(0x250) {
		characters = append(characters, string(r))
	}
	for r := range latexSymbols {
		characters = append(characters, string(r))
	}
	var tables []Table
	for _, text := range []string{"=1+1", "a|b", "50%_x", "<script>", "[x", "*x", `\end{table}`, "林檎", strings.Repeat("0f", 60)} {
		tables = append(tables, everywhere(text))
	}
	tables[len(tables)-1].Title = "A digest"
	long := Table{
		Title: "Long", Columns: []Column{Words("character"), Words("wide")},
		Sections: []Section{lists.Map(characters, func(c string) Row { return Row{c, strings.Repeat("w", 45)} })},
		Notes:    slices.Repeat([]string{"A note."}, 100),
	}
	assert.NotRegexp(t, "Overfull|Float too large", compiled(t, render(t, latexFor(0), append(tables, long)...)))
}

// compiled returns what pdflatex says of an article.
func compiled(t *testing.T, body string) string {
	t.Helper()
	programtest.Need(t, "pdflatex")
	dir := t.TempDir()
	document := `\documentclass{article}\usepackage{booktabs}\begin{document}` + body + `\end{document}`
	require.NoError(t, os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(document), 0o666))
	pdflatex := exec.CommandContext(t.Context(), "pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	pdflatex.Dir = dir
	log, err := pdflatex.CombinedOutput()
	require.NoError(t, err, "%s", log)
	return string(log)
}

// A table that is wider than we think sticks out of its column, and LaTeX does not say so.
func TestEstimatedWidthsAreCloseToLaTeXs(t *testing.T) {
	cells := []string{
		"*41.2±0.3", "*12.844±0.022", "78.123", "+0.21 to +6.45", "-11.59 to -4.17", "<0.0001", "=1†", "19,000,000", "undecided",
		"Intermediate", "search:objective=win", "16x30_99 opening@3,3", "MineSweeperProb [1]", "CSP-PGMS", "Games needed", "95% interval", "Holm p",
	}
	body := `\footnotesize`
	for _, cell := range cells {
		set := Table{Columns: []Column{{Numeric: !unicode.IsLetter(rune(cell[0]))}}, Sections: []Section{{{cell}}}}.escaped(escapeLaTeX, `\textbf{%s}`)
		body += `\sbox0{` + set.withMinusSigns(set.Sections[0][0])[0] + `}\typeout{width \the\wd0}`
	}
	widths := regexp.MustCompile(`width ([\d.]+)pt`).FindAllStringSubmatch(compiled(t, body), -1)
	require.Len(t, widths, len(cells))
	for i, cell := range cells {
		width, err := strconv.ParseFloat(widths[i][1], 64)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, float64(pointsOf(cell)), width, cell)
		assert.Less(t, float64(pointsOf(cell)), 1.3*width, cell)
	}
}
