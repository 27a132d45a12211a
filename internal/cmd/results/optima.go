package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/engine/optimum"
	"github.com/sweeplab/sweeplab/internal/view/table"
	"github.com/sweeplab/sweeplab/solver/search"
)

// solvedUpTo holds the most mines for each size.
var solvedUpTo = []board.Size{
	{Height: 4, Width: 4, Mines: 15}, {Height: 5, Width: 5, Mines: 6}, {Height: 6, Width: 6, Mines: 6},
	{Height: 7, Width: 7, Mines: 5}, {Height: 8, Width: 8, Mines: 4},
}

const optimaMemory = 6 << 30

const optimaHead = `# Perfect play on small boards

No solver wins more of these boards' layouts than *perfect play*, which [` + "`sweeplab solve`" + `](../../docs/solvers/optimum.md) proves.
Beside it stands ` + "`search:objective=win`" + `, revision %d, which played every layout once. So no figure here is an estimate.

Under ` + "`none`" + ` the first cell may be a mine, and under ` + "`safe`" + ` it never is. Perfect play wins the same
layouts under both, from the same first cell.

` + "`sweeplab solve BOARD --start RULE`" + ` proves a row again, and ` + "`go run ./internal/cmd/results optima`" + ` generates this page.

`

// optimumRow is what is known of one board.
type optimumRow struct {
	Perfect optimum.Result // under none
	// The layouts that search wins, under none and under safe.
	None, Safe int
}

func renderOptima(ctx context.Context) (files, error) {
	page := bytes.NewBufferString(fmt.Sprintf(optimaHead, search.Strategy().Revision))
	var tables []table.Table
	for _, most := range solvedUpTo {
		t := table.Table{Title: fmt.Sprintf("%d × %d", most.Height, most.Width), Sections: make([]table.Section, 1), Columns: []table.Column{
			table.Words("Board"), table.Words("First cell"), table.Numbers("Layouts won"),
			table.Numbers("Of all, under none"), table.Numbers("Perfect"), table.Numbers("search"),
			table.Numbers("Of all, under safe"), table.Numbers("Perfect"), table.Numbers("search"),
		}}
		for size := (board.Size{Height: most.Height, Width: most.Width, Mines: 1}); size.Mines <= most.Mines; size.Mines++ {
			row, err := measureOptimum(ctx, size)
			if err != nil {
				return nil, fmt.Errorf("%v: %w", size, err)
			}
			t.Sections[0] = append(t.Sections[0], row.cells(size))
		}
		tables = append(tables, t)
	}
	err := table.WriteMarkdown(page, tables...)
	return files{"README.md": page.Bytes()}, err
}

func (r optimumRow) cells(size board.Size) table.Row {
	all := r.Perfect.Layouts
	spared := all * size.SafeCells() / (size.Height * size.Width) // those with no mine on some one cell
	share := func(wins, of int) string { return english.Percent(float64(wins)/float64(of), 3) }
	return table.Row{
		size.String(), r.Perfect.First.String(), english.Number(r.Perfect.Wins),
		english.Number(all), share(r.Perfect.Wins, all), share(r.None, all),
		english.Number(spared), share(r.Perfect.Wins, spared), share(r.Safe, spared),
	}
}

func measureOptimum(ctx context.Context, size board.Size) (row optimumRow, err error) {
	fmt.Fprintln(os.Stderr, "results: perfect play on", size)
	none, errNone := board.New(size, board.Start{Rule: board.None})
	safe, errSafe := board.New(size, board.Start{Rule: board.Safe, Any: true})
	if err := cmp.Or(errNone, errSafe); err != nil {
		return row, err
	}
	row.Perfect, err = recallOrSolve(ctx, none)
	row.None, errNone = searchWins(ctx, none)
	row.Safe, errSafe = searchWins(ctx, safe)
	return row, errors.Join(err, errNone, errSafe)
}

// recallOrSolve keeps each proof in runs/, since the largest take long.
func recallOrSolve(ctx context.Context, b board.Board) (perfect optimum.Result, err error) {
	const dir = "runs/optima"
	path := fmt.Sprintf("%s/%v.json", dir, b.Size())
	if text, err := os.ReadFile(path); err == nil {
		err := json.Unmarshal(text, &perfect)
		return perfect, err
	}
	perfect, err = optimum.Solve(ctx, b, optimum.Options{Memory: optimaMemory})
	text, errText := json.Marshal(perfect)
	if err := errors.Join(err, errText, os.MkdirAll(dir, 0o777)); err != nil {
		return perfect, err
	}
	return perfect, userfile.Write(path, text)
}
