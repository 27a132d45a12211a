package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/textfile"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

const publishedHeader = "solver,board,start,win_percent,source"

// publishedRate is somebody else's win rate for one of a study's solvers and boards.
type publishedRate struct {
	solver, board, start, source string
	percent                      float64
}

// readPublished returns nothing if there is no such file.
func readPublished(path string) ([]publishedRate, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(textfile.NewReader(file)).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) == 0 || !slices.Equal(rows[0], strings.Split(publishedHeader, ",")) {
		return nil, fmt.Errorf("%s: wrong header: use %s", path, publishedHeader)
	}
	var rates []publishedRate
	for i, row := range rows[1:] {
		percent, err := strconv.ParseFloat(row[3], 64)
		if err != nil || !(percent > 0 && percent < 100) {
			return nil, fmt.Errorf("%s: row %d: bad win_percent %q: use a number between 0 and 100", path, i+2, row[3])
		}
		rates = append(rates, publishedRate{solver: row[0], board: row[1], start: row[2], percent: percent, source: row[4]})
	}
	return rates, nil
}

func publishedTable(summary *harness.Summary, rates []publishedRate) (table.Table, error) {
	var rows table.Section
	var sources []string
	for _, rate := range rates {
		ours, ok := rate.ours(summary)
		if !ok {
			return table.Table{}, fmt.Errorf("the study has no games of %s on board %s with start %s", rate.solver, rate.board, rate.start)
		}
		rows = append(rows, rate.row(ours))
		if !slices.Contains(sources, rate.source) {
			sources = append(sources, rate.source)
		}
	}
	beside := table.Table{
		Title: "Published win rates and ours, in %",
		Columns: []table.Column{
			table.Words("Solver"), table.Words("Board"), table.Words("Start"), table.Numbers("Published"),
			table.Numbers("Ours"), table.Numbers("95% interval"), table.Numbers("Difference"), table.Numbers("In standard errors"),
		},
		Sections: []table.Section{rows},
		Notes: []string{
			"The published rates are from " + strings.Join(sources, "; ") + ".",
			"The standard error is that of our number of games at the published rate, which is taken as exact.",
		},
	}
	if len(rows[0]) > len(beside.Columns) {
		beside.Columns = append(beside.Columns, table.Numbers("Luck-adjusted difference"), table.Numbers("95% interval"))
	}
	return beside, nil
}

func (r publishedRate) ours(summary *harness.Summary) (harness.BoardResult, bool) {
	s := slices.IndexFunc(summary.Standings, func(s harness.Standing) bool { return s.Label == r.solver })
	b := slices.IndexFunc(summary.Boards, func(b board.Board) bool { return b.Name() == r.board && b.Start().String() == r.start })
	if s < 0 || b < 0 {
		return harness.BoardResult{}, false
	}
	result := summary.Standings[s].Boards[b]
	return result, result.Games > 0
}

func (r publishedRate) row(ours harness.BoardResult) table.Row {
	won := ours.WinRate
	difference := 100*won.Value - r.percent
	standardError := math.Sqrt(r.percent * (100 - r.percent) / float64(ours.Games))
	row := table.Row{
		r.solver, r.board, r.start, fmt.Sprint(r.percent),
		fmt.Sprintf("%.3f", 100*won.Value), fmt.Sprintf("%.3f–%.3f", 100*won.Low, 100*won.High),
		fmt.Sprintf("%+.3f", difference), fmt.Sprintf("%+.1f", difference/standardError),
	}
	if ours.Audit != nil && ours.Audit.WinRate != nil {
		won := ours.Audit.WinRate
		row = append(row, fmt.Sprintf("%+.3f", 100*won.Value-r.percent), fmt.Sprintf("%+.3f to %+.3f", 100*won.Low-r.percent, 100*won.High-r.percent))
	}
	return row
}
