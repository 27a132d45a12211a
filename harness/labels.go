package harness

import (
	"maps"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// namedFor returns the plan with the labels and the boards' names that its rows get
// in a folder. The digest covers them, so they are masked before any row is written.
func (p Plan) namedFor(dir string) Plan {
	var stored []runfolder.Solver
	if dir != "" {
		if old, err := runfolder.Open(dir); err == nil && old.HasBegun() { // locking the folder reports what is wrong with it
			stored = old.Plan.Solvers
		}
	}
	baseline := p.stored().Index(p.fullBaseline())
	p.Boards, p.Entrants = runfolder.NamedAsIn(dir, runfolder.MaskBoards(p.Boards)), labelledAs(p.Entrants, stored)
	if baseline >= 0 {
		p.Baseline = p.Entrants[baseline].Label
	}
	return p
}

// labelledAs gives each entrant its masked label, or else the one that it has
// among the stored solvers, which may have a number, or be from before masking.
func labelledAs(entrants []Entrant, stored []runfolder.Solver) []Entrant {
	entrants, left := slices.Clone(entrants), slices.Clone(stored)
	for i, e := range entrants {
		entrants[i].Label = e.fullLabel()
		if n := slices.IndexFunc(left, e.wasMaskedAs); n >= 0 {
			entrants[i].Label = left[n].Label
			left = slices.Delete(left, n, n+1)
		}
	}
	labels := runfolder.MaskApart(lists.Map(entrants, Entrant.fullLabel), func(label string) string {
		if slices.ContainsFunc(stored, func(s runfolder.Solver) bool { return s.Label == label }) {
			return label
		}
		return process.Mask(label)
	})
	for i, e := range entrants {
		entrants[i].Label = labels[e.Label]
	}
	return entrants
}

// wasMaskedAs reports whether a stored solver is the entrant, under a label with something to mask.
func (e Entrant) wasMaskedAs(s runfolder.Solver) bool {
	now, then := e.Name(), process.Mask(s.Label)
	alike := strings.HasPrefix(now, then) || strings.HasPrefix(then, now) // but for what keeps two labels apart
	if s.Name != e.Strategy.Name || !process.IsMasked(now) || !alike {
		return false
	}
	settings, err := e.Strategy.Configure(e.Settings)
	return err == nil && maps.Equal(settings.Values(), s.Settings)
}

// fullBaseline returns the baseline's label as its entrant has it, which it may be the mask of.
func (p Plan) fullBaseline() string {
	if p.Baseline == "" || slices.Contains(lists.Map(p.Entrants, Entrant.fullLabel), p.Baseline) {
		return p.Baseline
	}
	for _, e := range p.Entrants {
		if e.Name() == p.Baseline {
			return e.fullLabel()
		}
	}
	return p.Baseline
}
