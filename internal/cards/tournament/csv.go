package tournament

import (
	"strings"

	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// data has a row for each entrant, for each absentee and for each paired difference.
func (s *Standings) data(places []place, report Report) table.Data {
	data := table.Data{Columns: []string{"rank", "bot", "against", "deals", columnName(s.measure.Heading), "low", "high"}}
	for _, total := range report.Totals {
		data.Columns = append(data.Columns, columnName(total.Heading))
	}
	if len(report.Absent) > 0 {
		data.Columns = append(data.Columns, "error")
	}
	add := func(fields ...table.Field) []table.Field {
		data.Rows = append(data.Rows, append(fields, make([]table.Field, len(data.Columns)-len(fields))...))
		return data.Rows[len(data.Rows)-1]
	}
	var missing table.Field
	figures := func(rank table.Field, entrant int, against table.Field, e stats.Interval) []table.Field {
		low, high := table.Float(e.Low), table.Float(e.High)
		if report.Unranked {
			rank, low, high = missing, missing, missing
		}
		return []table.Field{rank, table.Text(s.names[entrant]), against, table.Int(s.Deals()), table.Float(e.Value), low, high}
	}
	for _, p := range places {
		fields := figures(table.Int(int64(p.rank)), p.entrant, missing, s.Mean(p.entrant))
		for _, total := range report.Totals {
			fields = append(fields, table.Float(total.Values[p.entrant]))
		}
		add(fields...)
	}
	for _, a := range report.Absent {
		add(missing, table.Text(a.Name), missing, table.Int(0))[len(data.Columns)-1] = table.Text(a.Cause.Error())
	}
	if report.Unranked {
		return data
	}
	for i, a := range places {
		for _, b := range places[i+1:] {
			add(figures(missing, a.entrant, table.Text(s.names[b.entrant]), s.Lead(a.entrant, b.entrant))...)
		}
	}
	return data
}

// columnName turns "Wins, %" into wins_percent.
func columnName(heading string) string {
	words := strings.NewReplacer("%", " percent", ",", "", "(", "", ")", "").Replace(strings.ToLower(heading))
	return strings.Join(strings.Fields(words), "_")
}
