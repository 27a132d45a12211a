package experiment

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Selection says what a table or a plot shows. Its zero value is everything.
type Selection struct {
	Solvers, Boards []string
	Measure         string
	// Published is the path of a file of other people's win rates.
	Published string
	// Width is in inches.
	Width float64
}

// An Output is a table or a plot to be saved.
type Output struct {
	IsPlot     bool
	Name, File string
	Selection
	// Place is the file and the line that ask for it, if any.
	Place string
}

// ParseWidth reads the width of a plot or of a paper's column.
func ParseWidth(text string) (float64, error) {
	const least, most = 2, 40
	inches, err := strconv.ParseFloat(text, 64)
	if err != nil || !(inches >= least && inches <= most) {
		return 0, fmt.Errorf("bad width %q: use a number of inches from %d to %d, as in 3.3", text, least, most)
	}
	return inches, nil
}

func (r *reader) readOutputs(root *node) error {
	for _, field := range root.inOrder() {
		if field.key != "table" && field.key != "plot" {
			continue
		}
		if err := field.each(r.readOutput); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readOutput(table *node) error {
	if err := table.checkTable("name", "file", "solver", "board", "measure", "published", "width"); err != nil {
		return err
	}
	out := Output{IsPlot: table.key == "plot", Place: table.place()}
	for _, field := range table.inOrder() {
		if err := field.each(func(item *node) error { return r.readOutputKey(&out, item, field.items != nil) }); err != nil {
			return err
		}
	}
	if !filepath.IsLocal(out.File) {
		return cmp.Or(table.fields["file"], table).errorf(`the file %q does not lie beneath the run's folder: give a relative path, as in file = "tables/main.tex"`, out.File)
	}
	r.Outputs = append(r.Outputs, out)
	return nil
}

func (r *reader) readOutputKey(out *Output, n *node, listed bool) error {
	text, err := n.spelling("text in quotes, or a number")
	switch {
	case err != nil:
	case n.key == "solver":
		out.Solvers = append(out.Solvers, text)
	case n.key == "board":
		out.Boards = append(out.Boards, text)
	case listed:
		return n.errorf("%s cannot be a list: write another [[table]] or [[plot]]", n.key)
	case n.key == "name":
		out.Name = text
	case n.key == "file":
		out.File = filepath.FromSlash(text)
	case n.key == "measure":
		out.Measure = text
	case n.key == "published":
		out.Published = userfile.Resolve(text, r.bots.Dir)
	default:
		out.Width, err = ParseWidth(text)
		err = n.blame(err)
	}
	return err
}
