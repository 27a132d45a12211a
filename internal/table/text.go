package table

import (
	"io"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// WriteText renders tables for a terminal, with an empty line between them.
func WriteText(w io.Writer, tables ...Table) error {
	var text strings.Builder
	for i, t := range tables {
		if i > 0 {
			text.WriteByte('\n')
		}
		if t.Title != "" {
			text.WriteString(t.Title + "\n")
		}
		grid, err := t.grid()
		if err != nil {
			return err
		}
		for line := range strings.Lines(grid) {
			text.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
		for _, note := range t.Notes {
			text.WriteString(note + "\n")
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

func (t Table) grid() (string, error) {
	headings, alignment := make([]string, len(t.Columns)), make(tw.Alignment, len(t.Columns))
	for i, column := range t.Columns {
		headings[i], alignment[i] = column.Heading, tw.AlignLeft
		if column.Numeric {
			alignment[i] = tw.AlignRight
		}
	}
	var text strings.Builder
	writer := tablewriter.NewTable(&text,
		tablewriter.WithRendition(bookStyle),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off), // or empty rows are dropped
	)
	writer.Header(headings)
	if err := writer.Bulk(t.spacedRows()); err != nil {
		return "", err
	}
	err := writer.Render()
	return text.String(), err
}

// spacedRows returns all the rows, with an empty one between sections.
func (t Table) spacedRows() [][]string {
	var rows [][]string
	for i, section := range t.Sections {
		if i > 0 {
			rows = append(rows, make([]string, len(t.Columns)))
		}
		for _, row := range section {
			rows = append(rows, row)
		}
	}
	return rows
}
