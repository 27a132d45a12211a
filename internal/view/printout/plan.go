package printout

import (
	"fmt"
	"io"
	"strconv"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/study/tune"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
	"github.com/sweeplab/sweeplab/solver"
)

// DryRun writes a plan, and the estimate of its time.
func DryRun(w io.Writer, d experiment.DryRun) error {
	solvers, err := plannedSolvers(d.Plan)
	if err != nil {
		return err
	}
	solvers.Notes = planNotes(d.Plan)
	if d.Dir != "" {
		solvers.Notes = append(solvers.Notes, folderNote(d))
	}
	solvers.Notes = append(solvers.Notes, timeNote(d))
	boards := plannedBoards(d.Plan)
	boards.Title = d.Plan.Title
	return table.WriteText(w, boards, solvers)
}

func plannedBoards(plan harness.Plan) table.Table {
	var rows table.Section
	for _, b := range runfolder.MaskBoards(plan.Boards) {
		rows = append(rows, table.Row{b.Name(), source.Size(b), b.Start().String(), strconv.Itoa(b.Weight())})
	}
	columns := []table.Column{table.Words("Board"), table.Words("Size"), table.Words("Start"), table.Numbers("Weight")}
	return table.Table{Columns: columns, Sections: []table.Section{rows}}
}

func plannedSolvers(plan harness.Plan) (table.Table, error) {
	var rows table.Section
	for _, e := range plan.Entrants {
		settings, err := e.Strategy.Configure(e.Settings)
		if err != nil {
			return table.Table{}, err
		}
		e.Settings = settings.Values()
		s := portable(e)
		rows = append(rows, table.Row{e.Name(), s.Name, strconv.Itoa(e.Strategy.Revision), tune.Values(s.Settings).String()})
	}
	columns := []table.Column{table.Words("Solver"), table.Words("Strategy"), table.Numbers("Revision"), table.Words("Settings")}
	return table.Table{Columns: columns, Sections: []table.Section{rows}}, nil
}

func planNotes(plan harness.Plan) []string {
	audit, whole := "no audit", "in all"
	if plan.Audit {
		audit = "audited"
	}
	if plan.Shard != (harness.Shard{}) {
		whole = "in shard " + plan.Shard.String()
	}
	notes := []string{report.DescribePlan(plan) + ", " + audit + "."}
	if plan.Baseline != "" {
		notes = append(notes, "Baseline: "+process.Mask(plan.Baseline)+".")
	}
	return append(notes, english.Count(plan.Rows(), "game")+" "+whole+".")
}

func folderNote(d experiment.DryRun) string {
	if d.Stored == nil {
		return d.Dir + " holds no run yet."
	}
	held := "a finished run of " + english.Count(d.Stored.Plan.Rows(), "game")
	if d.Stored.Digest == "" {
		held = "an unfinished run"
	}
	return fmt.Sprintf("%s holds %s. If this plan continues it, those are not played again.", d.Dir, held)
}

func timeNote(d experiment.DryRun) string {
	if d.Sample == 0 {
		return fmt.Sprintf("Estimated time: over %s. The sample was too short for one game of each solver on each board.", command.Roughly(d.Seconds))
	}
	return fmt.Sprintf("Estimated time: about %s for the whole plan with -j %d, from a sample of %s.", command.Roughly(d.Seconds), d.Workers, english.Count(d.Sample, "game"))
}

// Solvers lists the strategies and their parameters.
func Solvers(w io.Writer, strategies []solver.Strategy) error {
	rows := lists.Map(strategies, func(s solver.Strategy) table.Row { return table.Row{s.Name, strconv.Itoa(s.Revision), s.Summary} })
	columns := []table.Column{table.Words("Solver"), table.Numbers("Revision"), table.Words("Summary")}
	tables := []table.Table{{Columns: columns, Sections: []table.Section{rows}}}
	if parameters := parameterTable(strategies); len(parameters.Sections) > 0 {
		tables = append(tables, parameters)
	}
	return table.WriteText(w, tables...)
}

func parameterTable(strategies []solver.Strategy) table.Table {
	t := table.Table{
		Title: "Parameters, set as NAME:key=value,key=value",
		Columns: []table.Column{
			table.Words("Solver"), table.Words("Key"), table.Words("Default"), table.Words("Values"), table.Words("Meaning"),
		},
	}
	for _, s := range strategies {
		var rows table.Section
		for _, p := range s.Params {
			rows = append(rows, table.Row{s.Name, p.Name(), p.Default(), p.Accepts(), p.Help()})
		}
		if len(rows) > 0 {
			t.Sections = append(t.Sections, rows)
		}
	}
	return t
}
