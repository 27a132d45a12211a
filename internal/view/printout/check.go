package printout

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwarp"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/study/check"
)

// Check explains each finding, and how to fix it.
func Check(report check.Report) string {
	var text strings.Builder
	for _, f := range report.Findings {
		level := "Problem"
		if f.Warning {
			level = "Warning"
		}
		fmt.Fprintf(&text, "%s: %s.\n%s\n", level, f.Title, paragraph(f.Detail))
		if len(f.Evidence) > 0 {
			fmt.Fprintf(&text, "      %s\n\n", strings.Join(f.Evidence, "\n      "))
		}
		fmt.Fprintf(&text, "%s\n", paragraph("Fix: "+f.Remedy))
	}
	if report.Passed() {
		fmt.Fprintf(&text, "No problems in %d games. The slowest took %.3f s on the clock.\n", report.Games, report.Slowest.Seconds())
	}
	return text.String()
}

func paragraph(text string) string {
	const width = 78
	lines, _ := twwarp.WrapString(text, width)
	return "  " + strings.Join(lines, "\n  ") + "\n"
}

// Verification says what a replay that found no fault has shown.
func Verification(out io.Writer, run *harness.Stored, found *harness.Verification) error {
	var text strings.Builder
	switch {
	case found.Blocks > 0:
		fmt.Fprintf(&text, "Verified a sample: %d of %d games, in %s, replay as they were recorded.\n", found.Replayed, run.Plan.Rows(), english.Count(found.Blocks, "block"))
	case !found.RowByRow:
		fmt.Fprintf(&text, "Verified: a replay of all %d games has the digest %s.\n", found.Replayed, run.Digest)
		if found.Sums {
			text.WriteString("It also gives the stored sums, and so the same tables but for their times.\n")
		}
	default:
		describeRows(&text, run, found)
	}
	if run.OwnBuild != "" {
		fmt.Fprintf(&text, "The run was made by a build of %s.\n", userfile.Printable(run.OwnBuild))
	}
	if slices.ContainsFunc(run.Plan.Boards, board.Board.Fixed) {
		text.WriteString("The layouts of its file: boards were those that the run keeps, not those now in the files.\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func describeRows(text *strings.Builder, run *harness.Stored, found *harness.Verification) {
	if run.Digest == "" {
		text.WriteString("Verified: every game in the file is possible.\n")
	} else {
		fmt.Fprintf(text, "Verified: the rows have the digest %s.\n", run.Digest)
	}
	if found.Checked > 0 {
		fmt.Fprintf(text, "Checked %d of %d games from their moves: the results follow from those.\n", found.Checked, run.Games())
		if slices.ContainsFunc(run.Plan.Boards, board.Board.Uniform) {
			text.WriteString("No solver has more luck than honest play has.\n")
		}
		if !source.Uniform(run.Plan.Boards...) {
			text.WriteString("Luck cannot be reckoned on file: and noguess: boards.\n")
		}
	}
	switch {
	case found.Replayed == 0:
	case found.Clocked == 0:
		fmt.Fprintf(text, "Replayed %d of %d games, and none differs.\n", found.Replayed, run.Games())
	default:
		fmt.Fprintf(text, "Replayed %d of %d games, and none differs that the clock did not touch.\n", found.Replayed, run.Games())
		fmt.Fprintf(text, "It touched %d, then or now, which prove nothing:\n", found.Clocked)
		listClocked(text, run.Plan, found)
	}
	if len(found.Unasked) > 0 {
		fmt.Fprintf(text, "That does not show who chose the moves of %.300s, which did not play again.\n", userfile.Printable(strings.Join(found.Unasked, ", ")))
	}
}

func listClocked(text *strings.Builder, plan harness.Plan, found *harness.Verification) {
	for _, r := range found.FirstClocked {
		b := plan.Boards[r.Board]
		fmt.Fprintf(text, "  solver %s on board %v with seed %d%s\n", plan.Entrants[r.Entrant].Name(), b, r.Seed, source.FileNote(b, r.Game))
	}
	if more := found.Clocked - int64(len(found.FirstClocked)); more > 0 {
		fmt.Fprintf(text, "  and %d more\n", more)
	}
}
