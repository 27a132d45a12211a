package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

const leaderboardHead = `# Leaderboard

These are the reference entries of [the standard benchmark](../../docs/solvers/benchmark.md), version %d: %s on each board.
` + "`sweeplab bench SOLVER`" + ` sets yours beside them. The entries played the same boards, so the paired tests
behind the ranks tell more of them apart than the intervals do. The plots have the entries within 5%% of the best.
`

const leaderboardFoot = `
## Adding an entry

1. Play the whole benchmark under the entry's label. A program in any language plays as [a bot](../../docs/solvers/protocol.md).
2. Keep its games, and say which program played, with its commit and its setting.
3. Generate this page again, and send the changed files.

` + "```sh" + `
sweeplab bench 'mybot=exec:python3 bot.py' -o runs/mybot
go run ./internal/cmd/results -about 'OWNER/REPOSITORY, commit 1234567, with its defaults' enter mybot runs/mybot
go run ./internal/cmd/results leaderboard
` + "```" + `

A run with more luck than is plausible is refused. All entries together may take 6 MB.
`

var trackWords = map[benchmark.Track]string{
	benchmark.Contest: "The four presets, with a safe centre and 5 s a game. The score is out of 15.",
	benchmark.Classic: "Games won with a safe first cell.",
	benchmark.Modern:  "Games won with a first cell whose neighbours are safe too.",
}

func renderLeaderboard(ctx context.Context) (files, error) {
	var page bytes.Buffer
	results := make(files)
	fmt.Fprintf(&page, leaderboardHead, benchmark.Version, english.Count(benchmark.Games, "game"))
	for _, track := range benchmark.Tracks() {
		summary, err := benchmark.Leaderboard(ctx, track)
		if err != nil {
			return nil, err
		}
		whole := report.All(summary)
		standings, errTable := whole.Table("results")
		few, err := whole.Select(ctx, experiment.Selection{Solvers: leaders(whole)})
		if err := cmp.Or(errTable, err); err != nil {
			return nil, err
		}
		var svg bytes.Buffer
		fmt.Fprintf(&page, "\n## The %s track\n\n%s\n\n", track, trackWords[track])
		caption, err := plots.Write(&svg, few, "time", "svg", plots.PageWidth)
		if err := cmp.Or(err, table.WriteMarkdown(&page, standings)); err != nil {
			return nil, err
		}
		results[string(track)+".svg"] = svg.Bytes()
		page.WriteString(picture("time", string(track)+".svg", caption))
	}
	entries, err := benchmark.Entries()
	page.WriteString("\n## How the games were obtained\n\n")
	err = cmp.Or(err, table.WriteMarkdown(&page, entryTable(entries)))
	results["README.md"] = append(page.Bytes(), leaderboardFoot...)
	return results, err
}

// leaders leaves out the entries that are far behind, beside which the rest would look the same.
func leaders(v *report.View) (labels []string) {
	const near = 0.95
	strength := func(s *harness.Standing) float64 { return v.Figure(v.Measure, s.Label, harness.AllBoards).Value }
	for _, s := range v.Solvers {
		if s.Rank > 0 && strength(s) >= near*strength(v.Solvers[0]) {
			labels = append(labels, s.Label)
		}
	}
	return labels
}

func entryTable(entries []benchmark.Entry) table.Table {
	t := table.Table{Columns: []table.Column{table.Words("Entry"), table.Words("Played by")}, Sections: make([]table.Section, 1)}
	var machines []string
	for _, e := range entries {
		about := e.About
		if e.Strategy != "" {
			about += fmt.Sprintf(", revision %d", e.Revision)
		}
		t.Sections[0] = append(t.Sections[0], table.Row{e.Label, about})
		for _, track := range benchmark.Tracks() {
			run := e.Runs[track]
			if run.About != "" {
				t.Notes = append(t.Notes, fmt.Sprintf("%s on the %s track: %s", e.Label, track, run.About))
			}
			if run.Machine != "" && !slices.Contains(machines, run.Machine) {
				machines = append(machines, run.Machine)
			}
		}
	}
	t.Notes = append(t.Notes, "Times are those on the solver's clock, which for a bot includes its pipe. Timed on: "+strings.Join(machines, "; ")+".")
	return t
}
