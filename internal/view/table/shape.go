package table

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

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
