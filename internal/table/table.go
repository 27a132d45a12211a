// Package table describes tables apart from their format, and renders them.
//
// Titles, cells and notes are plain text. Escaping them is each renderer's job.
package table

// Table is rows of text under headings.
type Table struct {
	Title   string
	Columns []Column
	// Sections are groups of rows, set apart from each other.
	Sections []Section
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
