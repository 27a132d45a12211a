package odds

import (
	"github.com/sweeplab/sweeplab/internal/engine/bigfloat"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// weighing is the working memory of Weigh. Its counts and weights are indexed by
// extra mines: those beyond the fewest that the components need.
type weighing struct {
	// flexible lists the components whose number of mines can vary.
	flexible []*frontier.Component
	// together[n] counts the joint solutions of flexible[:n].
	together [][]bigfloat.Float
	// rest weighs the interior and the components that the backward pass has passed.
	rest, nextRest []bigfloat.Float
	weights        []bigfloat.Float
	weigher        frontier.Weigher
	interior       int // its cells, even if Weigh went on to decide them
	spare          int // the extra mines, and those in the interior
}

// maxJointTerms bounds the memory of together. It takes thousands of components to pass it.
const maxJointTerms = 1 << 24

var certain = []bigfloat.Float{bigfloat.New(1)}

// Weigh computes the probabilities of the state, and decides the cells that they prove.
func (t *Table) Weigh() error {
	if err := t.count(); err != nil {
		return err
	}
	return t.weighCounted()
}

// weighCounted is the backward pass.
func (t *Table) weighCounted() error {
	t.risk = grid.Fit(t.state.Shape, t.risk)
	for _, c := range t.state.Components {
		if len(c.Solutions) == 1 {
			t.weighing.weigher.WeighRigid(c, t.risk)
		}
	}
	t.weighing.weighFlexible(t.risk)
	return t.decideCertain()
}

// count is the forward pass. It finds the number of layouts and the interior's risk.
func (t *Table) count() error {
	if err := t.state.Recount(); err != nil {
		return err
	}
	if err := t.state.Count(); err != nil {
		return err
	}
	s, extras, jointTerms := &t.weighing, 0, 0
	t.estimated = false
	s.flexible, s.interior, s.spare, t.layouts = s.flexible[:0], t.state.Undecided, t.state.MinesLeft, bigfloat.New(1)
	for _, c := range t.state.Components {
		s.interior -= len(c.Cells)
		s.spare -= c.Fewest
		if len(c.Solutions) > 1 {
			s.flexible = append(s.flexible, c)
			extras += len(c.Solutions) - 1
			jointTerms += extras
		} else {
			t.layouts = t.layouts.Mul(c.Solutions[0])
		}
	}
	if jointTerms > maxJointTerms {
		return frontier.ErrTooWide
	}
	if t.interior = s.interior; !t.weighInterior(s.convolve(), s.spare) {
		return t.state.WrongMineCount()
	}
	return nil
}

// convolve fills in together, and returns the joint counts of all flexible components.
func (s *weighing) convolve() []bigfloat.Float {
	for len(s.together) <= len(s.flexible) {
		s.together = append(s.together, nil)
	}
	s.together[0] = certain
	for n, c := range s.flexible {
		before := s.together[n]
		s.together[n+1] = bigfloat.Zeros(s.together[n+1], len(before)+len(c.Solutions)-1)
		for extra, count := range c.Solutions {
			bigfloat.AddScaled(s.together[n+1][extra:], count, before)
		}
	}
	return s.together[len(s.flexible)]
}

// weighInterior sets rest[k] in proportion to C(interior, spare−k), and finds the
// interior's risk. It reports false if no number of extra mines fits.
func (t *Table) weighInterior(joint []bigfloat.Float, spare int) bool {
	s := &t.weighing
	s.rest = bigfloat.Zeros(s.rest, len(joint))
	var total, mined, unmined bigfloat.Float
	weight := bigfloat.New(1)
	for extra := max(0, spare-t.interior); extra <= min(spare, len(joint)-1); extra++ {
		mines, safe := float64(spare-extra), float64(t.interior-spare+extra)
		s.rest[extra] = weight
		layouts := joint[extra].Mul(weight)
		total = total.Add(layouts)
		mined = mined.Add(layouts.Mul(bigfloat.New(mines)))
		unmined = unmined.Add(layouts.Mul(bigfloat.New(safe)))
		weight = weight.Mul(bigfloat.New(mines / (safe + 1)))
	}
	if total.IsZero() {
		return false
	}
	t.interiorRisk = bigfloat.Share(mined, unmined)
	t.layouts = t.layouts.Mul(total).Mul(bigfloat.Binomial(t.interior, min(spare, t.interior)))
	return true
}

// weighFlexible goes back through the components. What lies before one and what
// lies after it together weigh each of its numbers of mines.
func (s *weighing) weighFlexible(risk []float64) {
	for n := len(s.flexible) - 1; n >= 0; n-- {
		c, before := s.flexible[n], s.together[n]
		s.weights, s.nextRest = s.weights[:0], bigfloat.Zeros(s.nextRest, len(before))
		for extra, count := range c.Solutions {
			after := s.rest[extra:][:len(before)]
			s.weights = append(s.weights, bigfloat.Dot(before, after))
			bigfloat.AddScaled(s.nextRest, count, after)
		}
		s.weigher.Weigh(c, s.weights, risk)
		s.rest, s.nextRest = s.nextRest, s.rest
	}
}

func (t *Table) decideCertain() error {
	undecided := t.state.Undecided
	for _, c := range t.state.Components {
		for _, i := range c.Cells {
			if risk := t.risk[i]; risk == 0 || risk == 1 {
				t.decide(i, risk)
			}
		}
	}
	if t.interior > 0 && (t.interiorRisk == 0 || t.interiorRisk == 1) {
		for i := range t.state.Interior {
			t.decide(i, t.interiorRisk)
		}
		t.interior = 0
	}
	t.untidy = t.state.Undecided < undecided
	return t.state.Deduce()
}

// decide marks a cell whose risk is 0 or 1.
func (t *Table) decide(i grid.Index, risk float64) {
	if risk == 0 {
		t.state.MarkSafe(i)
	} else {
		t.state.MarkMine(i)
	}
}
