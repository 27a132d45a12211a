package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/textfile"
)

// mostNamed is how many solvers, or pairs of them, a sentence of the brief view names.
const mostNamed = 3

func (b *brief) names(places []place) string {
	return list(places, mostNamed, ", ", func(p place) string { return b.name(p.Label) })
}

// notes returns the legend, what was left out, and the caveats. Each has its
// point before its names, so that it can be cut short.
func (b *brief) notes() (notes []string) {
	if b.verdict == nil {
		notes = b.legend(mostNamed, b.name)
	}
	var omitted []string
	if n := len(b.places) - b.solvers; n > 0 {
		omitted = append(omitted, "the last "+english.Count(n, "solver"))
	}
	if n := len(b.Boards) - b.boards; n > 0 && b.hasWinRates() {
		omitted = append(omitted, "the win rates on "+english.Count(n, "board"))
	}
	if omitted != nil {
		notes = append(notes, "Not shown: "+strings.Join(omitted, ", and ")+".")
	}
	return slices.Concat(notes, b.solverCaveats(), b.runCaveats())
}

func (b *brief) solverCaveats() (notes []string) {
	// note names the solvers for which detail returns true, each with its text.
	note := func(point string, detail func(place) (string, bool)) {
		var named [][2]string
		for _, p := range b.places {
			if text, applies := detail(p); applies {
				named = append(named, [2]string{p.Label, text})
			}
		}
		if named != nil {
			notes = append(notes, point+": "+list(named, mostNamed, ", ", func(n [2]string) string { return b.name(n[0]) + n[1] })+".")
		}
	}
	games := func(count func(harness.BoardResult) int64) func(place) (string, bool) {
		return func(p place) (string, bool) {
			var n int64
			for _, r := range p.Boards {
				n += count(r)
			}
			return " (" + english.Number(n) + ")", n > 0
		}
	}
	note("Not ranked, without games on every board", func(p place) (string, bool) { return "", !p.Scored })
	note("Only guessed, while the referee did the deducing", func(p place) (string, bool) { return "", assisted(p.Standing) })
	note("Scored on another scale", func(p place) (string, bool) { return fmt.Sprintf(" (out of %g)", p.OutOf), p.OutOf > 0 })
	note("Games forfeited, not lost to a mine", games(func(r harness.BoardResult) int64 { return r.Forfeits }))
	note("Games that the clock touched", games(func(r harness.BoardResult) int64 { return r.Clocked }))
	note("Games with estimated probabilities", games(func(r harness.BoardResult) int64 { return r.Estimated }))
	return notes
}

func (b *brief) runCaveats() (notes []string) {
	note := func(text string, applies func(*harness.RunInfo) bool) {
		if slices.ContainsFunc(b.Sources, func(from harness.Provenance) bool { return from.Run != nil && applies(from.Run) }) {
			notes = append(notes, text)
		}
	}
	note("Unfinished: these are only the games played so far.", func(run *harness.RunInfo) bool { return run.Digest == "" })
	note("A shard holds only its share of a run's games.", func(run *harness.RunInfo) bool { return run.Shard.Count > 1 })
	if b.verdict == nil {
		note("A sequential test stopped the run: these intervals do not allow for that.", func(run *harness.RunInfo) bool { return run.StoppedByTest })
	}
	if b.commonGames == 0 {
		notes = append(notes, "The figures rest on different numbers of games.")
	}
	return notes
}

// conclusion says what the games show about the first place.
func (b *brief) conclusion() string {
	if b.scored == 0 {
		return "No solver has games on every board, so there is no ranking."
	}
	first, rest := b.places[0], b.places[1:b.scored]
	name := b.name(first.Label)
	if len(rest) == 0 {
		cells := plain(b.figure(first))
		if cells[0] += fmt.Sprintf(" out of %g", cmp.Or(first.OutOf, b.MaxScore)); b.wins {
			cells = percent(b.figure(first))
		}
		return fmt.Sprintf("%s has a %s of %s (95%% interval %s).", name, b.measure(), cells[0], cells[1])
	}
	if first.shared {
		group := slices.DeleteFunc(slices.Clone(b.places), func(p place) bool { return p.rank != 1 })
		subject := b.names(group)
		if last := len(group) - 1; last < mostNamed {
			subject = b.names(group[:last]) + " and " + b.name(group[last].Label)
		}
		return subject + " tie for first: these games cannot tell them apart."
	}
	if rivals := slices.DeleteFunc(slices.Clone(rest), func(p place) bool { return b.relation(first, p) == ahead }); len(rivals) > 0 {
		return fmt.Sprintf("%s has the highest %s, but is not shown to be better than %s.", name, b.measure(), b.names(rivals))
	}
	lead := b.lead(first, rest[0]).Estimate
	cells, unit := scoreGap(lead), "points"
	if b.wins {
		cells, unit = percentGap(lead), "percentage points"
	}
	return fmt.Sprintf("%s is best: it leads %s by %s %s (95%% interval %s).", name, b.name(rest[0].Label), strings.TrimPrefix(cells[0], "+"), unit, cells[1])
}

// Verdict is the conclusion of a command that makes a test of its own.
type Verdict struct {
	// Headline is a format with a %s for each of the Labels, which a screen may shorten.
	Headline string
	Labels   []string
	// Details are sentences.
	Details []string
	// ToCopy is whole lines, if any, which are never wrapped or shortened.
	ToCopy string
}

// String returns all of the verdict, to follow the full tables.
func (v *Verdict) String() string {
	text := v.sentence(textfile.Printable) + "\n" + strings.Join(v.Details, "\n") + "\n"
	if v.ToCopy != "" {
		text += "\n" + v.ToCopy
	}
	return text
}

func (v *Verdict) sentence(name func(label string) string) string {
	names := lists.Map(v.Labels, func(label string) any { return name(label) })
	return "Verdict: " + fmt.Sprintf(v.Headline, names...) + "."
}

// Conclusion is that of [Brief], with the labels whole.
func Conclusion(summary *harness.Summary) string {
	return (&brief{layout: newLayout(summary), labelWidth: math.MaxInt}).conclusion()
}
