package cli

import (
	"io"

	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/report"
	"github.com/sweeplab/sweeplab/internal/table"
)

// addFormatFlag adds --format, whose value is for writeSummary.
func addFormatFlag(flags *pflag.FlagSet, format *string) {
	flags.StringVar(format, "format", "text", "the `FORMAT` of the tables")
}

// writeSummary prints a summary in a format that --format accepts.
func writeSummary(w io.Writer, summary *harness.Summary, _ string) error {
	return table.WriteText(w, report.Tables(summary)...)
}
