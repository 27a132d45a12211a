// Package table describes tables apart from their format, and renders them.
//
// A Table is for people, as text, Markdown or LaTeX. Its title, cells and notes
// are plain text, and escaping them is each renderer's job. Data is for
// programs, as CSV, and WriteJSON serves any structure.
package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Unknown fills a cell whose figure is not known.
const Unknown = "–"

// Best begins a cell of numbers that is set in bold, where the format has that.
const Best = "*"

// Table is rows of text under headings.
type Table struct {
	// Name is for references to it.
	Name, Title string
	Columns     []Column
	// Sections are groups of rows, set apart from each other.
	Sections []Section
	// Legend says how to read the cells. LaTeX has it in the caption.
	Legend string
	// Notes go beneath the table, one to a line.
	Notes []string
}

// Section is a group of rows that belong together.
type Section []Row

// Row has one cell for each column.
type Row []string

// Column says what a column holds.
type Column struct {
	Heading string
	// Numeric columns are aligned to the right.
	Numeric bool
}

// Words returns a column of words.
func Words(heading string) Column { return Column{Heading: heading} }

// Numbers returns a column of numbers.
func Numbers(heading string) Column { return Column{Heading: heading, Numeric: true} }

// Printable returns a copy with all its text made printable.
func (t Table) Printable() Table { return t.Map(userfile.Printable) }

// Map returns a copy with all its text changed.
func (t Table) Map(change func(string) string) Table {
	t = t.withRows(func(row Row) Row { return lists.Map(row, change) })
	t.Title, t.Legend, t.Notes = change(t.Title), change(t.Legend), lists.Map(t.Notes, change)
	t.Columns = lists.Map(t.Columns, func(c Column) Column { return Column{Heading: change(c.Heading), Numeric: c.Numeric} })
	return t
}

// escaped returns a copy with all its text made printable, then escaped, and its best cells in bold.
func (t Table) escaped(escape func(string) string, bold string) Table {
	plain := t.Printable()
	escaped := plain.Map(escape)
	escaped.Sections = plain.withRows(func(row Row) Row {
		return lists.Map(lists.Indices(row), func(i int) string {
			if cell, best := t.Columns[i].CutBest(row[i]); best {
				return fmt.Sprintf(bold, escape(cell))
			}
			return escape(row[i])
		})
	}).Sections
	return escaped
}

// CutBest returns one of the column's cells without the mark Best, and whether it had it.
func (c Column) CutBest(cell string) (string, bool) {
	if !c.Numeric {
		return cell, false
	}
	return strings.CutPrefix(cell, Best)
}

// TextLegend returns the legend for a format without bold type.
func (t Table) TextLegend() string { return strings.Replace(t.Legend, "Bold", Best, 1) }

// withRows changes each row, and leaves out the sections that have none.
func (t Table) withRows(change func(Row) Row) Table {
	t.Sections = lists.Map(t.Sections, func(section Section) Section { return lists.Map(section, change) })
	t.Sections = slices.DeleteFunc(t.Sections, func(section Section) bool { return len(section) == 0 })
	return t
}

// Headings returns those of the columns.
func (t Table) Headings() Row {
	return lists.Map(t.Columns, func(c Column) string { return c.Heading })
}
