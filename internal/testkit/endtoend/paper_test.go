//go:build tools

package endtoend

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// The columns of examples/paper/paper.tex, in points from the page's left edge, and its foot with the page number.
const (
	textLeft, textRight     = 0.825 * 72, 7.675 * 72
	gutterLeft, gutterRight = 4.125 * 72, 4.375 * 72
	textFoot                = 10.3 * 72
	rounding                = 0.5
)

type word struct {
	Left   float64 `xml:"xMin,attr"`
	Right  float64 `xml:"xMax,attr"`
	Bottom float64 `xml:"yMax,attr"`
	Text   string  `xml:",chardata"`
}

// typeset compiles a folder's paper, and returns what pdflatex says and where the words are.
func typeset(t *testing.T, dir string) (log string, words []word) {
	t.Helper()
	log = output(t, dir, "", "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper")
	var boxes struct {
		Words []word `xml:"body>doc>page>word"`
	}
	require.NoError(t, xml.Unmarshal([]byte(output(t, dir, "", "pdftotext", "-bbox", "paper.pdf", "-")), &boxes))
	require.NotEmpty(t, boxes.Words)
	return log, boxes.Words
}

func TestTheExamplePaperIsFitToSubmit(t *testing.T) {
	for _, program := range []string{"pdflatex", "pdftotext", "pdftohtml"} {
		programtest.Need(t, program)
	}
	t.Parallel()
	dir := t.TempDir()
	for _, name := range []string{"study.toml", "published.csv", "paper.tex"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(readFile(t, root+"examples/paper/"+name)), 0o666))
	}
	output(t, dir, "", "sweeplab", "run", "study.toml", "-n", "30", "-o", "run")
	typeset(t, dir) // for the references
	log, words := typeset(t, dir)
	assert.NotRegexp(t, "Overfull|Warning", log)
	for _, w := range words {
		assert.True(t, w.Left > textLeft-rounding && w.Right < textRight+rounding && w.Bottom < textFoot, "outside the text block: %v", w)
	}
	text := output(t, dir, "", "pdftotext", "paper.pdf", "-")
	for _, want := range []string{"Table 3:", "Figure 3:", "39.616", "Greedy (baseline)"} {
		assert.Contains(t, text, want)
	}

	const zoom = 3 // sizes come as whole numbers
	fonts := output(t, dir, "", "pdftohtml", "-xml", "-stdout", "-i", "-zoom", strconv.Itoa(zoom), "paper.pdf")
	sizes := regexp.MustCompile(`<fontspec .*size="(\d+)".*`).FindAllStringSubmatch(fonts, -1)
	require.NotEmpty(t, sizes)
	for _, font := range sizes {
		size, err := strconv.Atoi(font[1])
		require.NoError(t, err)
		assert.GreaterOrEqual(t, size, 7*zoom, font[0])
	}

	// A table's box hides its width from LaTeX. Without what is meant to span both columns, no word may lie between them.
	spanning := regexp.MustCompile(`(?s)\\begin\{(table|figure)\*\}.*?\\end\{(table|figure)\*\}|\\maketitle`)
	tables, err := filepath.Glob(filepath.Join(dir, "run", "tables", "*.tex"))
	require.NoError(t, err)
	for _, path := range append(tables, filepath.Join(dir, "paper.tex")) {
		require.NoError(t, os.WriteFile(path, []byte(spanning.ReplaceAllString(readFile(t, path), `\pagestyle{empty}`)), 0o666))
	}
	_, words = typeset(t, dir)
	for _, w := range words {
		assert.True(t, w.Right < gutterLeft+rounding || w.Left > gutterRight-rounding, "outside its column: %v", w)
	}
}
