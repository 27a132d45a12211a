package runfolder

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// maxProblems is how many folders a refused merge names.
const maxProblems = 5

// Shards returns a run's shards in order, or all that is wrong with them.
func Shards(dirs []string, out string) ([]*Run, error) {
	var runs []*Run
	var problems []string
	for _, dir := range dirs {
		switch run, err := Open(dir); {
		case !exists(dir, manifestFile) && userfile.Same(dir, out):
		case err != nil:
			problems = append(problems, err.Error())
		case run.Plan.Shard != Shard{}:
			runs = append(runs, run)
		case !userfile.Same(dir, out): // a pattern such as runs/* also matches an earlier merge
			problems = append(problems, dir+" is a whole run, not a shard")
		}
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("no shard to merge: %s", strings.Join(append(abridge(problems), "give the folder of each"), "; "))
	}
	shards, misfits := arrange(runs)
	problems = abridge(append(misfits, problems...))
	if list := listShards(shards, func(s *Run) bool { return s != nil && s.Digest == "" }); list != "" {
		problems = append(problems, fmt.Sprintf("unfinished of %d shards: %s", len(shards), list))
	}
	if list := listShards(shards, func(s *Run) bool { return s == nil }); list != "" {
		problems = append(problems, fmt.Sprintf("missing of %d shards: %s", len(shards), list))
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("cannot merge: %s: give each shard of one run once, finished", strings.Join(problems, "; "))
	}
	return shards, nil
}

func abridge(problems []string) []string {
	if len(problems) <= maxProblems {
		return problems
	}
	return append(problems[:maxProblems], fmt.Sprintf("and so on for %d more", len(problems)-maxProblems))
}

// arrange puts each shard in its place, and says why any has none.
func arrange(runs []*Run) (shards []*Run, misfits []string) {
	model := commonest(runs)
	shards = make([]*Run, model.Plan.Shard.Count)
	for _, run := range runs {
		shard := run.Plan.Shard
		if err := run.checkSiblingOf(model); err != nil {
			misfits = append(misfits, fmt.Sprintf("%s is foreign: %v as in %s", run.Path, err, model.Path))
		} else if twin := shards[shard.Index-1]; twin != nil {
			misfits = append(misfits, fmt.Sprintf("shard %v is repeated, in %s and %s", shard, twin.Path, run.Path))
		} else {
			shards[shard.Index-1] = run
		}
	}
	return shards, misfits
}

// listShards lists the numbers of the chosen shards as Slurm takes them: 2,5-9.
func listShards(shards []*Run, chosen func(*Run) bool) string {
	const maxRanges = 500
	var ranges []string
	for i := 0; i < len(shards); i++ {
		if !chosen(shards[i]) {
			continue
		}
		text, first := strconv.Itoa(i+1), i
		for i+1 < len(shards) && chosen(shards[i+1]) {
			i++
		}
		if i > first {
			text += "-" + strconv.Itoa(i+1)
		}
		ranges = append(ranges, text)
	}
	if len(ranges) > maxRanges {
		ranges = slices.Replace(ranges, maxRanges, len(ranges), "…")
	}
	return strings.Join(ranges, ",")
}

// commonest returns a shard of the run that most of them belong to, if there is
// one (Boyer and Moore's majority vote), so that the odd one out gets the blame.
func commonest(runs []*Run) *Run {
	model, lead := runs[0], 0
	for _, run := range runs {
		switch {
		case run.checkSiblingOf(model) == nil:
			lead++
		case lead == 0:
			model, lead = run, 1
		default:
			lead--
		}
	}
	return model
}

// checkSiblingOf says why two shards are not of one run.
func (run *Run) checkSiblingOf(model *Run) error {
	own, wanted := run.Plan, model.Plan
	wanted.Shard.Index = own.Shard.Index
	switch {
	case own.Games != wanted.Games:
		return fmt.Errorf("it has %s a board, not %d", english.Count(own.Games, "game"), wanted.Games)
	case len(own.Solvers) != len(wanted.Solvers):
		return fmt.Errorf("it has %s, not %d", english.Count(len(own.Solvers), "solver"), len(wanted.Solvers))
	case run.Own != nil && model.Own != nil && !run.Own.Same(model.Own):
		return fmt.Errorf("it was played by another build, of %v, not of %v", run.Own, model.Own)
	}
	return wanted.CheckExtends(own)
}

// Merged returns the manifest of the whole run, unfinished, given its shards.
func Merged(shards []*Run) *Manifest {
	m := shards[0].Manifest
	m.Plan.Shard, m.Digest, m.Clocked, m.Command = Shard{}, "", 0, withoutShard(m.Command)
	for _, shard := range shards {
		m.Plan.InheritAssisted(shard.Plan)
	}
	return &m
}
