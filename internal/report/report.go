// Package report lays a run's summary out as tables.
package report

import (
	"fmt"
	"strconv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/table"
)

var intervalColumn = table.Numbers("95% interval")

// Tables returns the ranking, then the results on each board.
func Tables(summary *harness.Summary) []table.Table {
	boards := byBoard(summary)
	return []table.Table{ranking(summary), boards}
}

func ranking(summary *harness.Summary) table.Table {
	var rows table.Section
	rank := 0
	for i, standing := range summary.Standings {
		if i == 0 || standing.Score.Value != summary.Standings[i-1].Score.Value {
			rank = i + 1
		}
		value, interval := score(standing.Score)
		rows = append(rows, table.Row{strconv.Itoa(rank), standing.Label, value, interval})
	}
	return table.Table{
		Title:    fmt.Sprintf("Score out of %g", summary.MaxScore),
		Columns:  []table.Column{table.Numbers("Rank"), table.Words("Solver"), table.Numbers("Score"), intervalColumn},
		Sections: []table.Section{rows},
	}
}

func byBoard(summary *harness.Summary) table.Table {
	t := table.Table{
		Title: "By board",
		Columns: []table.Column{
			table.Words("Board"), table.Words("Solver"),
			table.Numbers("Won"), intervalColumn,
			table.Numbers("Opened"), intervalColumn,
			table.Numbers("Forfeits"),
			table.Numbers("Time/game"), intervalColumn,
		},
	}
	for i, b := range summary.Boards {
		var rows table.Section
		name := boardName(b)
		for _, standing := range summary.Standings {
			rows = append(rows, resultRow(name, standing.Label, standing.Boards[i]))
		}
		t.Sections = append(t.Sections, rows)
	}
	return t
}

func resultRow(boardName, label string, result harness.BoardResult) table.Row {
	won, wonInterval := percent(result.WinRate)
	opened, openedInterval := percent(result.Opened)
	time, timeInterval := "–", "–"
	if result.Seconds != nil {
		time, timeInterval = duration(*result.Seconds)
	}
	return table.Row{boardName, label, won, wonInterval, opened, openedInterval, whole(result.Forfeits), time, timeInterval}
}

// boardName is the board as the flags spell it, with a preset's size.
func boardName(b board.Board) string {
	if size := b.Size().String(); b.Name() != size {
		return b.String() + " (" + size + ")"
	}
	return b.String()
}

