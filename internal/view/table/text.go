package table

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// WriteText renders tables for a terminal, with an empty line between them.
func WriteText(w io.Writer, tables ...Table) error {
	var text strings.Builder
	for i, t := range tables {
		if i > 0 {
			text.WriteByte('\n')
		}
		t = t.Printable()
		if t.Title != "" {
			text.WriteString(t.Title + "\n")
		}
		grid, err := t.grid(t.spacedRows(), tablewriter.WithRendition(bookStyle))
		if err != nil {
			return err
		}
		for line := range strings.Lines(grid) {
			text.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
		for _, note := range append([]string{t.TextLegend()}, t.Notes...) {
			if note != "" {
				text.WriteString(note + "\n")
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// bookStyle has a rule above, one beneath the headings and one below, and no others.
var bookStyle = tw.Rendition{
	Borders:  tw.Border{Left: tw.Off, Right: tw.Off, Top: tw.On, Bottom: tw.On},
	Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
}

// grid lines rows up under the headings, and leaves their text as it is.
func (t Table) grid(rows []Row, style tablewriter.Option) (string, error) {
	alignment := lists.Map(t.Columns, func(c Column) tw.Align {
		if c.Numeric {
			return tw.AlignRight
		}
		return tw.AlignLeft
	})
	var text strings.Builder
	writer := tablewriter.NewTable(&text,
		style,
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off), // or empty rows are dropped
	)
	writer.Header([]string(t.Headings()))
	if err := writer.Bulk(lists.Map(rows, func(row Row) []string { return row })); err != nil {
		return "", err
	}
	err := writer.Render()
	return text.String(), err
}

// spacedRows returns all the rows, with an empty one between sections.
func (t Table) spacedRows() []Row {
	var rows []Row
	for i, section := range t.Sections {
		if i > 0 {
			rows = append(rows, make(Row, len(t.Columns)))
		}
		rows = append(rows, section...)
	}
	return rows
}

// WriteMarkdown renders tables in GitHub's Markdown, each under a heading.
func WriteMarkdown(w io.Writer, tables ...Table) error {
	var blocks []string
	for _, t := range tables {
		t = t.escaped(escapeMarkdown, "**%s**")
		if t.Title != "" {
			blocks = append(blocks, "### "+t.Title)
		}
		grid, err := t.grid(slices.Concat(t.Sections...), tablewriter.WithRenderer(renderer.NewMarkdown()))
		if err != nil {
			return err
		}
		blocks = append(blocks, strings.TrimSpace(grid))
		for _, note := range append([]string{t.Legend}, t.Notes...) {
			if note != "" {
				blocks = append(blocks, listMarker.ReplaceAllString(strings.TrimSpace(note), `$1\$2`))
			}
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n\n")+"\n")
	return err
}

var (
	// The marks of CommonMark, and those of tables, mathematics, citations and smart quotes.
	markdownMark = regexp.MustCompile("[\\\\`*_\\[\\]{}|~^$#@'\"]")
	// HTML, smart dashes and bare links.
	markdownRuns = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "--", `\-\-`, "://", `\://`, "www.", `www\.`)
	listMarker   = regexp.MustCompile(`^(\d*)([-+.)])`)
)

func escapeMarkdown(text string) string {
	return markdownRuns.Replace(markdownMark.ReplaceAllString(text, `\$0`))
}
