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

	"github.com/charmbracelet/x/ansi"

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

// WithoutEmptyColumns leaves out the columns whose every cell is empty or Unknown.
func (t Table) WithoutEmptyColumns() Table {
	return t.only(slices.DeleteFunc(lists.Indices(t.Columns), func(i int) bool {
		return !slices.ContainsFunc(t.column(i), func(cell string) bool { return cell != "" && cell != Unknown })
	}))
}

// Without leaves out one column.
func (t Table) Without(column int) Table {
	return t.only(slices.Delete(lists.Indices(t.Columns), column, column+1))
}

func (t Table) column(i int) []string {
	return lists.Map(slices.Concat(t.Sections...), func(row Row) string { return row[i] })
}

func (t Table) only(columns []int) Table {
	t = t.withRows(func(row Row) Row { return pick(row, columns) })
	t.Columns = pick(t.Columns, columns)
	return t
}

// NameColumn returns the index of the last of the columns that say what a row is about.
func (t Table) NameColumn() int {
	i := max(0, slices.IndexFunc(t.Columns, func(c Column) bool { return !c.Numeric }))
	for i+2 < len(t.Columns) && !t.Columns[i+1].Numeric {
		i++
	}
	return i
}

// Turned swaps rows and columns. The rows' names become headings, beside the given one.
func (t Table) Turned(heading string) Table {
	names, turned := t.NameColumn(), t
	turned.Columns, turned.Sections = append([]Column{Words(heading)}, lists.Map(t.column(names), Numbers)...), make([]Section, 1)
	for i, c := range t.Columns {
		if i != names {
			turned.Sections[0] = append(turned.Sections[0], append(Row{c.Heading}, t.column(i)...))
		}
	}
	return turned
}

// widths returns what each column takes of a terminal's line.
func (t Table) widths() []int {
	const padding = 2
	return lists.Map(lists.Indices(t.Columns), func(i int) int {
		return padding + slices.Max(lists.Map(append(t.column(i), t.Columns[i].Heading), ansi.StringWidth))
	})
}

// Width returns the length of the table's lines on a terminal.
func (t Table) Width() int { return sum(t.widths()) }

// Split spreads the columns over bare tables of at most a width on a terminal. Each has the rows' names.
func (t Table) Split(width int) []Table { return t.split(t.widths(), width) }

func (t Table) split(widths []int, most int) (parts []Table) {
	names := lists.Indices(t.Columns)[:min(t.NameColumn()+1, len(t.Columns))]
	columns := slices.Clone(names)
	bare := Table{Columns: t.Columns, Sections: t.Sections}
	for i := len(names); i < len(t.Columns); i++ {
		if len(columns) > len(names) && sum(pick(widths, columns))+widths[i] > most {
			parts, columns = append(parts, bare.only(columns)), slices.Clone(names)
		}
		columns = append(columns, i)
	}
	return append(parts, bare.only(columns))
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func pick[T any](items []T, indices []int) []T {
	return lists.Map(indices, func(i int) T { return items[i] })
}
