package guess

import (
	"cmp"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// Candidate is a guess and its latest rating.
type Candidate struct {
	Cell     grid.Index
	Safety   float64
	Value    float64
	Features *Features
	// Change is how the traits would change, on average. Only a second move of lookahead finds it.
	Change *Traits
}

// Ranker rates the guesses of one position at a time.
type Ranker struct {
	Model *Model
	// Context is that of the position surveyed last.
	Context Context
	traits  Traits

	survey
	budget *budget
	cost   int // of one supposition
	after  odds.Table
	next   *Ranker // for the position in after

	candidates []Candidate
	features   []Features
	changes    []Traits
	inputs     []float64
	alwaysSafe []grid.Index
	seen       []uint8 // by index: how many cells of the frontier a cell touches
}

// Survey takes in a position. Its table must not change while it is rated.
func (r *Ranker) Survey(table *odds.Table) error {
	if err := r.surveyForLeads(table); err != nil {
		return err
	}
	r.mapSunkRisks()
	return nil
}

// surveyForLeads leaves out the sunk risks, which looking ahead from a safe cell does not need.
func (r *Ranker) surveyForLeads(table *odds.Table) error {
	if err := table.Tidy(); err != nil {
		return err
	}
	if r.budget == nil {
		r.budget = new(budget)
	}
	r.take(table)
	r.Context, r.outlook, r.cost = r.context(), r.outlookOf(table), table.Cost()
	return nil
}

// SurveyCost is about the work of Survey, and of Candidates or Traits.
func (r *Ranker) SurveyCost() int { return r.cost + 5*r.state.Shape.Len() + 150*len(r.boundary) }

func (r *Ranker) rate(stage Stage, safety float64, x *Features) float64 {
	return r.Model.LinearRating(stage, &r.Context, safety, x)
}

// Candidates returns the guesses worth a thought, in the order of the static rating without its correction. They last until the next Survey.
func (r *Ranker) Candidates() []Candidate {
	candidates := r.unsortedCandidates()
	slices.SortFunc(candidates, byValue)
	return candidates
}

func (r *Ranker) unsortedCandidates() []Candidate {
	r.mapWalls()
	r.listCandidates()
	r.features = slices.Grow(r.features[:0], len(r.candidates))[:len(r.candidates)]
	weights := r.Model.weights(Static, &r.Context)
	for n := range r.candidates {
		c := &r.candidates[n]
		c.Features = &r.features[n]
		r.staticFeatures(c.Cell, c.Features)
		c.Value = rate(c.Safety, c.Features, weights[:Static.Features()])
	}
	return r.candidates
}

// Rate rates the candidates at a stage, with its correction, and returns them with
// the best first. With an error it returns those that it had rated by then.
func (r *Ranker) Rate(stage Stage, candidates []Candidate) (rated []Candidate, err error) {
	r.traits = r.describe()
	if stage == TwoMoves {
		r.changes = slices.Grow(r.changes[:0], len(candidates))[:len(candidates)]
	}
	for n := range candidates {
		c := &candidates[n]
		if stage == TwoMoves {
			c.Change = &r.changes[n]
		}
		err = r.rateOne(stage, c)
		if err != nil {
			break
		}
		rated = candidates[:n+1]
	}
	slices.SortFunc(rated, byValue)
	return rated, err
}

func (r *Ranker) rateOne(stage Stage, c *Candidate) error {
	correction := &r.Model.Corrections[stage]
	err := r.budget.charge(correction.Cost())
	switch {
	case err != nil:
	case stage == OneMove:
		err = r.lookAhead(c.Cell, 1, c.Features, nil)
	case stage == TwoMoves:
		err = r.lookTwoAhead(c)
	}
	if err == nil {
		c.Value = r.rate(stage, c.Safety, c.Features) + float64(c.Safety*correction.At(r.Inputs(stage, c)))
	}
	return err
}

// byValue puts the best first, and equals in row-major order.
func byValue(a, b Candidate) int {
	if a.Value != b.Value {
		return cmp.Compare(b.Value, a.Value)
	}
	return int(a.Cell - b.Cell)
}

// riskWindow is how much riskier than the safest cell a candidate may be, sunk risk aside.
const riskWindow = 0.12

func (r *Ranker) listCandidates() {
	r.candidates = r.candidates[:0]
	highest := max(r.lowest, r.table.LowestRisk()) + riskWindow
	consider := func(i grid.Index) {
		if r.blocked[i]-r.sunk.pair[i]-r.sunk.wall[i]-r.sunk.box[i] <= highest {
			r.candidates = append(r.candidates, Candidate{Cell: i, Safety: 1 - r.blocked[i]})
		}
	}
	sawBareEdge := false
	for _, i := range r.boundary {
		bare := r.onBareEdge(i) && r.state.Opened() > 0
		if !bare || !sawBareEdge { // one such cell stands for all, once the game has begun
			consider(i)
		}
		sawBareEdge = sawBareEdge || bare
	}
	if _, risk := r.table.Interior(); r.deep == 0 || risk > highest {
		return
	}
	// A cell with eight undecided neighbours tells little, unless several are on the frontier.
	r.seen = append(r.seen[:0], make([]uint8, r.state.Shape.Len())...)
	for _, c := range r.state.Components {
		for _, i := range c.Cells {
			for cells := r.state.Around(i, frontier.Undecided); cells != 0; cells &= cells - 1 {
				next := r.state.First(cells, i)
				if r.seen[next]++; r.seen[next] == 2 && r.state.CountAround(next, frontier.Undecided) == 8 {
					consider(next)
				}
			}
		}
	}
	if len(r.candidates) == 0 {
		consider(r.deep)
	}
}

// onBareEdge reports whether a cell is on the board's edge with only the interior around it.
func (r *Ranker) onBareEdge(i grid.Index) bool {
	state := r.state
	if state.Around(i, frontier.Open)|state.Around(i, frontier.Mine) != 0 || state.CountAround(i, frontier.Undecided) != 5 {
		return false
	}
	for cells := state.Around(i, frontier.Undecided); cells != 0; cells &= cells - 1 {
		if state.OnFrontier(state.First(cells, i)) {
			return false
		}
	}
	return true
}
