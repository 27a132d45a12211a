package tally

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// Published is a win rate that somebody else has measured.
type Published struct {
	Solver, Source string
	Board          board.Board
	Percent        float64
	Decimals       int   // those that the file gives it
	Games          int64 // or 0 if unknown
}

// ReadPublished reads a CSV file of such rates.
func ReadPublished(ctx context.Context, path string) (rates []Published, err error) {
	const most = 1000
	file := csvFile{path: path, required: [][]string{{"solver"}, {"board"}, {"start"}, {"win_percent"}, {"source"}}}
	err = file.read(ctx, nil, func(fields []string, _ int) error {
		rate, err := parsePublished(func(name string) string { return fieldAt(fields, file.column(name)) })
		switch {
		case err != nil:
			return err
		case len(rates) == most:
			return fmt.Errorf("more than %d rates: keep those that a table can show", most)
		case slices.ContainsFunc(rates, func(other Published) bool {
			return other.Solver == rate.Solver && other.Source == rate.Source && other.Board.LayoutKey() == rate.Board.LayoutKey()
		}):
			return fmt.Errorf("%s has a second rate on board %v from one source: keep one", rate.Solver, rate.Board)
		}
		rates = append(rates, rate)
		return nil
	})
	if err == nil && rates == nil {
		return nil, fmt.Errorf("%s has no rates: write a row for each beneath the header", path)
	}
	return rates, err
}

func parsePublished(field func(name string) string) (Published, error) {
	rate := Published{Solver: field("solver"), Source: strings.Join(strings.Fields(field("source")), " ")}
	if field("start") == "" || rate.Source == "" {
		return rate, errors.New("a rate needs its start rule and its source: fill both in")
	}
	start, err := board.ParseStart(strings.ToLower(field("start")))
	if err != nil {
		return rate, err
	}
	rate.Board, err = source.ParseSeeded(withoutDecimals(strings.ToLower(field("board"))), &start)
	if err != nil {
		return rate, err
	}
	percent := strings.TrimSpace(strings.TrimSuffix(field("win_percent"), "%"))
	percent = strings.Replace(percent, ",", ".", 1) // no rate has thousands
	_, fraction, _ := strings.Cut(percent, ".")
	rate.Decimals = min(len(fraction), 4) // any more are a spreadsheet's
	rate.Percent, err = strconv.ParseFloat(percent, 64)
	if err != nil || !(rate.Percent >= 0 && rate.Percent <= 100) {
		return rate, fmt.Errorf("bad win_percent %.40q: use a number from 0 to 100", field("win_percent"))
	}
	if games := field("games"); games != "" {
		rate.Games, err = strconv.ParseInt(withoutExponent(withoutDecimals(games)), 10, 64)
		if err != nil || rate.Games < 1 {
			return rate, fmt.Errorf("bad games %.40q: use digits alone, or leave it empty", games)
		}
	}
	return rate, runfolder.CheckLabel(rate.Solver)
}
