package table

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

const (
	pageLines  = 44 // how many rows fit on a page, with room for a caption
	noteWidth  = 90 // about how many letters fit on a line of notes
	heldFloats = 8  // LaTeX can hold back only so many floats, so we place them this often

	// Widths are in points, for a document in type of 10 points.
	narrowColumn = 216 // no common style of two columns has less
	widestColumn = 290 // nor more
	fullWidth    = 455
	longestCell  = 120 // of words, beyond which it takes several lines
	cellPadding  = 8   // between two columns
)

// WriteLaTeX renders tables as floats for a document that uses booktabs, in \footnotesize. One too wide
// for a column of so many inches, or by default for a narrow one, takes the width of two. One too wide
// for the page has its columns in parts, one above the other, and one too long continues in further floats.
func WriteLaTeX(w io.Writer, inches float64, tables ...Table) error {
	column := cmp.Or(int(inches*72), narrowColumn)
	pageWidth := cmp.Or(2*int(inches*72), fullWidth)
	if column > widestColumn {
		pageWidth = column
	}
	var tex strings.Builder
	tex.WriteString(`% Needs \usepackage{booktabs}` + "\n")
	floats := 0
	for _, t := range tables {
		widths := t.latexWidths()
		wide := sum(widths)-cellPadding > column
		for _, page := range t.pages(len(t.split(widths, pageWidth+cellPadding)) * t.tallestRow()) {
			floats++
			if floats%heldFloats == 0 && len(tables) > 1 {
				tex.WriteString("\\clearpage\n")
			}
			page.writeFloat(&tex, page.split(widths, pageWidth+cellPadding), wide)
		}
	}
	_, err := io.WriteString(w, tex.String())
	return err
}

// pointsOf estimates the width of a text in Computer Modern, which is wider than the other usual faces.
func pointsOf(text string) int {
	points := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,:;'|il[]", r):
			points += 2.5
		case strings.ContainsRune("fjrst()", r):
			points += 3.3
		case strings.ContainsRune("MW", r):
			points += 8.7
		case r > unicode.MaxASCII || unicode.IsUpper(r) || strings.ContainsRune("%=+-@<>#&_mw", r):
			points += 6.7
		default:
			points += 4.4
		}
	}
	if strings.HasPrefix(text, Best) {
		points = (points - 4.4) * 1.16 // bold, and without the mark
	}
	return int(points) + 1
}

func (t Table) latexWidths() []int {
	return lists.Map(lists.Indices(t.Columns), func(i int) int {
		return cellPadding + min(longestCell, slices.Max(lists.Map(append(t.column(i), t.Columns[i].Heading), pointsOf)))
	})
}

// tallestRow allows for lines that end early, where their words break.
func (t Table) tallestRow() (lines int) {
	for _, cell := range slices.Concat(slices.Concat(t.Sections...)...) {
		lines = max(lines, (pointsOf(cell)-1)/longestCell*2)
	}
	return lines + 1
}

// pages splits a table whose rows take so many lines, between sections where it can. Notes that do not
// fit get a page without columns, since plain paragraphs would overtake the floats.
func (t Table) pages(rowLines int) []Table {
	var pages []Table
	page, lines := Table{Name: t.Name, Title: t.Title, Legend: t.Legend, Columns: t.Columns}, 0
	for _, section := range t.Sections {
		for rows := range slices.Chunk(section, max(1, pageLines/rowLines-2)) {
			if lines > 0 && lines+rowLines*len(rows) > pageLines {
				pages = append(pages, page)
				page, lines = Table{Title: t.Title + " (continued)", Columns: t.Columns}, 0
			}
			page.Sections, lines = append(page.Sections, rows), lines+rowLines*(len(rows)+1)
		}
	}
	for _, note := range t.Notes {
		height := 1 + len(note)/noteWidth
		if lines+height > pageLines {
			pages = append(pages, page)
			page, lines = Table{}, 0
		}
		page.Notes, lines = append(page.Notes, note), lines+height
	}
	return append(pages, page)
}

var notInLabel = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

func (t Table) writeFloat(tex *strings.Builder, parts []Table, wide bool) {
	float, name := "table", t.Name
	if wide {
		float = "table*"
	}
	t = t.escaped(escapeLaTeX, "")
	fmt.Fprintf(tex, "\n\\begin{%s}[tbp]\n\\centering\n", float)
	if t.Title != "" {
		fmt.Fprintf(tex, "\\caption{%s}\n", breakable(strings.TrimSpace(strings.TrimSuffix(t.Title, ".")+". "+t.Legend)))
	}
	if name != "" {
		fmt.Fprintf(tex, "\\label{tab:%s}\n", notInLabel.ReplaceAllString(name, "-"))
	}
	tex.WriteString("\\footnotesize\\setlength{\\tabcolsep}{4pt}\n")
	for _, part := range parts[:min(len(parts), len(t.Columns))] {
		part.writeTabular(tex)
	}
	writeNotes(tex, t.Notes)
	fmt.Fprintf(tex, "\\end{%s}\n", float)
}

// writeTabular centres the table in a box, so that it may reach into both margins of a narrow page.
func (t Table) writeTabular(tex *strings.Builder) {
	t = t.escaped(func(text string) string {
		if pointsOf(text) > longestCell {
			return fmt.Sprintf(`\parbox[t]{%dpt}{\raggedright %s\strut}`, longestCell, breakable(escapeLaTeX(text)))
		}
		return escapeLaTeX(text)
	}, `\textbf{%s}`)
	alignment := lists.Map(t.Columns, func(c Column) string {
		if c.Numeric {
			return "r"
		}
		return "l"
	})
	fmt.Fprintf(tex, "\\smallskip\\makebox[\\linewidth]{\\begin{tabular}{@{}%s@{}}\n\\toprule\n%s\\midrule\n", strings.Join(alignment, ""), latexRow(t.Headings()))
	for i, section := range t.Sections {
		if i > 0 {
			tex.WriteString("\\addlinespace\n")
		}
		for _, row := range section {
			tex.WriteString(latexRow(t.withMinusSigns(row)))
		}
	}
	tex.WriteString("\\bottomrule\n\\end{tabular}}\\par\n")
}

func breakable(tex string) string { return longWord.ReplaceAllString(tex, `$1$2\allowbreak{}$3`) }

func latexRow(cells []string) string { return strings.Join(cells, " & ") + ` \\` + "\n" }

func (t Table) withMinusSigns(row Row) Row {
	row = slices.Clone(row)
	for i, column := range t.Columns {
		if column.Numeric {
			row[i] = strings.ReplaceAll(row[i], "-", "$-$")
		}
	}
	return row
}

func writeNotes(tex *strings.Builder, notes []string) {
	if len(notes) == 0 {
		return
	}
	tex.WriteString("\\smallskip{\\raggedright\n")
	for _, note := range notes {
		tex.WriteString(breakable(note) + "\\par\n")
	}
	tex.WriteString("}\n")
}

// latexSymbols spells characters so that they print in any font encoding.
var latexSymbols = map[rune]string{
	'#': `\#`, '$': `\$`, '%': `\%`, '&': `\&`, '_': `\_`, '{': `\{`, '}': `\}`,
	'\\': `\textbackslash{}`, '^': `\textasciicircum{}`, '~': `\textasciitilde{}`,
	'<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'\'': `\textquotesingle{}`, '`': `\textasciigrave{}`, '"': `\texttt{\char34}`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, // or they would be options of the command before
	'–': `\textendash{}`, '—': `\textemdash{}`, '…': `\dots{}`, '\u00a0': `~`,
	'‘': "{`}", '’': `{'}`, '“': "{``}", '”': `{''}`,
	'†': `$\dagger$`, '−': `$-$`, '±': `$\pm$`, '×': `$\times$`, '·': `$\cdot$`, '∞': `$\infty$`, '≤': `$\le$`, '≥': `$\ge$`, '→': `$\to$`,
	'°': `\textdegree{}`, '²': `$^2$`, '³': `$^3$`, 'µ': `$\mu$`, '®': `\textregistered{}`, '™': `\texttrademark{}`,
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'η': `$\eta$`, 'θ': `$\theta$`,
	'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'π': `$\pi$`, 'ρ': `$\rho$`, 'σ': `$\sigma$`, 'τ': `$\tau$`,
	'φ': `$\varphi$`, 'ω': `$\omega$`, 'Δ': `$\Delta$`, 'Σ': `$\Sigma$`,
}

// latexAccents has the command for each combining mark.
var latexAccents = map[string]string{
	"\u0300": "\\`", "\u0301": `\'`, "\u0302": `\^`, "\u0303": `\~`, "\u0304": `\=`, "\u0306": `\u`, "\u0307": `\.`,
	"\u0308": `\"`, "\u030a": `\r`, "\u030b": `\H`, "\u030c": `\v`, "\u0327": `\c`,
}

// longWord matches where a line may break: after a stretch of a digest or a path that is longer
// than any command's name, and before a solver's setting.
var longWord = regexp.MustCompile(`([A-Za-z0-9/]{16})|([:,])([a-z])`)

func escapeLaTeX(text string) string {
	var tex strings.Builder
	var last rune
	for _, r := range norm.NFC.String(text) {
		if r == last && (r == '-' || r == ',') {
			tex.WriteString("{}") // two would join into a dash or a quotation mark
		}
		tex.WriteString(latexCharacter(r))
		last = r
	}
	return tex.String()
}

// latexCharacter gives the code of a character that pdflatex would stop at.
func latexCharacter(r rune) string {
	if symbol, ok := latexSymbols[r]; ok {
		return symbol
	}
	if r <= unicode.MaxASCII {
		return string(r)
	}
	parts := norm.NFD.String(string(r))
	if accent, ok := latexAccents[parts[1:]]; ok {
		return accent + "{" + parts[:1] + "}"
	}
	return fmt.Sprintf("{[%U]}", r)
}
