package printout

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/contest"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// Contest writes the results of a contest, whose games the summary holds, in one of the Formats.
func Contest(w io.Writer, results contest.Results, summary *harness.Summary, format string) error {
	switch format {
	case "csv":
		return table.WriteCSV(w, contestData(results))
	case "json":
		return table.WriteJSON(w, results)
	}
	v := report.All(summary)
	d := document{title: "Results of the contest", verdict: []string{winners(results), "By the score of one round: " + v.Verdict}, caveats: v.Caveats(), repeat: v.HowToRepeat(), plotted: v}
	d.tables = []table.Table{finalRanking(results, d.caveats), flaggedEntries(results), failedEntries(results)}
	d.tables = slices.DeleteFunc(d.tables, func(t table.Table) bool { return len(t.Sections[0]) == 0 })
	d.open = len(d.tables)
	return d.write(w, format)
}

// winners goes by the total alone, as the contest's rules do.
func winners(r contest.Results) string {
	first := slices.DeleteFunc(slices.Clone(r.Ranking), func(p contest.Place) bool { return p.Rank > 1 })
	return "First place: " + strings.Join(lists.Map(first, func(p contest.Place) string { return p.Solver }), " and ") + "."
}

func finalRanking(r contest.Results, caveats []string) table.Table {
	var rows table.Section
	for _, p := range r.Ranking {
		interval, flagged := fmt.Sprintf("%.2f–%.2f", p.Low, p.High), ""
		if len(p.Flags) > 0 {
			flagged = "yes"
		}
		rows = append(rows, table.Row{
			strconv.Itoa(p.Rank), p.Solver, p.File, fmt.Sprintf("%.3f", p.Total), interval, strconv.FormatInt(p.Forfeits, 10), flagged,
		})
	}
	return table.Table{
		Name: "ranking", Title: fmt.Sprintf("Final ranking: total out of %.0f", r.MaxTotal),
		Columns: []table.Column{
			table.Numbers("Rank"), table.Words("Solver"), table.Words("Entry"), table.Numbers("Total"),
			table.Numbers("95% interval"), table.Numbers("Forfeits"), table.Words("Flagged"),
		},
		Sections: []table.Section{rows},
		Notes:    append([]string{fmt.Sprintf("Rounds: %d, from seed %d. A forfeit is a game lost to anything but a mine.", r.Rounds, r.Seed)}, caveats...),
	}.WithoutEmptyColumns()
}

func flaggedEntries(r contest.Results) table.Table {
	var rows table.Section
	add := func(file string, flags []string) {
		for _, flag := range flags {
			if row := (table.Row{file, flag}); !slices.ContainsFunc(rows, func(r table.Row) bool { return slices.Equal(r, row) }) {
				rows = append(rows, row)
			}
		}
	}
	for _, p := range r.Ranking {
		add(p.File, p.Flags)
	}
	for _, f := range r.Failed {
		add(f.File, f.Flags)
	}
	return entryTable("Flagged for the organiser", "Reason", rows)
}

func failedEntries(r contest.Results) table.Table {
	return entryTable("Did not play", "Error", lists.Map(r.Failed, func(f contest.Failure) table.Row { return table.Row{f.File, f.Error} }))
}

func entryTable(title, heading string, rows table.Section) table.Table {
	return table.Table{Name: strings.ToLower(heading) + "s", Title: title, Columns: []table.Column{table.Words("Entry"), table.Words(heading)}, Sections: []table.Section{rows}}
}

// contestData returns a row for each engine, those that did not play last.
func contestData(r contest.Results) table.Data {
	data := table.Data{Columns: []string{"rank", "solver", "file", "total", "low", "high", "forfeits", "flags", "error"}}
	var none table.Field
	for _, p := range r.Ranking {
		data.Rows = append(data.Rows, []table.Field{
			table.Int(int64(p.Rank)), table.Text(p.Solver), table.Text(p.File), table.Float(p.Total), table.Float(p.Low), table.Float(p.High),
			table.Int(p.Forfeits), joined(p.Flags), none,
		})
	}
	for _, f := range r.Failed {
		data.Rows = append(data.Rows, []table.Field{
			none, table.Text(f.Solver), table.Text(f.File), none, none, none, none, joined(f.Flags), table.Text(f.Error),
		})
	}
	return data
}

func joined(flags []string) table.Field { return table.Text(strings.Join(flags, "; ")) }
