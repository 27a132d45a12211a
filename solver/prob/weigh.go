package prob

import (
	"github.com/sweeplab/sweeplab/internal/frontier"
	"github.com/sweeplab/sweeplab/internal/grid"
	"github.com/sweeplab/sweeplab/internal/wide"
)

// scale is the working memory of weigh. Its counts and weights are indexed by
// extra mines: those beyond the fewest that the components need.
type scale struct {
	// flexible lists the components whose number of mines can vary.
	flexible []*frontier.Component
	// together[n] counts the joint solutions of flexible[:n].
	together [][]wide.Float
	// rest weighs the interior and the components that the backward pass has passed.
	rest, nextRest []wide.Float
	weights        []wide.Float
	weigher        frontier.Weigher
}

var certain = []wide.Float{wide.New(1)}

// weigh computes the probabilities of the state, and decides the cells that they prove.
func (o *Odds) weigh() error {
	if err := o.state.Recount(); err != nil {
		return err
	}
	o.risk = grid.Fit(o.state.Shape, o.risk)
	o.interior = o.state.Undecided
	spare, s := o.state.MinesLeft, &o.scale // spare mines are extra ones, or in the interior
	s.flexible, o.layouts = s.flexible[:0], wide.New(1)
	for _, c := range o.state.Components {
		if err := c.Count(); err != nil {
			return err
		}
		o.interior -= len(c.Cells)
		spare -= c.Fewest
		if len(c.Solutions) > 1 {
			s.flexible = append(s.flexible, c)
		} else {
			s.weigher.Weigh(c, certain, o.risk)
			o.layouts = o.layouts.Mul(c.Solutions[0])
		}
	}
	if !o.weighInterior(s.convolve(), spare) {
		return o.state.WrongMineCount()
	}
	s.weighFlexible(o.risk)
	return o.decideCertain()
}

// convolve fills in together, and returns the joint counts of all flexible components.
func (s *scale) convolve() []wide.Float {
	for len(s.together) <= len(s.flexible) {
		s.together = append(s.together, nil)
	}
	s.together[0] = certain
	for n, c := range s.flexible {
		before := s.together[n]
		s.together[n+1] = wide.Zeros(s.together[n+1], len(before)+len(c.Solutions)-1)
		for extra, count := range c.Solutions {
			wide.AddScaled(s.together[n+1][extra:], count, before)
		}
	}
	return s.together[len(s.flexible)]
}

// weighInterior sets rest[k] in proportion to C(interior, spare−k), and finds the
// interior's risk. It reports false if no number of extra mines fits.
func (o *Odds) weighInterior(joint []wide.Float, spare int) bool {
	s := &o.scale
	s.rest = wide.Zeros(s.rest, len(joint))
	var total, mined, unmined wide.Float
	weight := wide.New(1)
	for extra := max(0, spare-o.interior); extra <= min(spare, len(joint)-1); extra++ {
		mines, safe := float64(spare-extra), float64(o.interior-spare+extra)
		s.rest[extra] = weight
		layouts := joint[extra].Mul(weight)
		total = total.Add(layouts)
		mined = mined.Add(layouts.Mul(wide.New(mines)))
		unmined = unmined.Add(layouts.Mul(wide.New(safe)))
		weight = weight.Mul(wide.New(mines / (safe + 1)))
	}
	if total.IsZero() {
		return false
	}
	o.interiorRisk = wide.Share(mined, unmined)
	o.layouts = o.layouts.Mul(total).Mul(wide.Binomial(o.interior, min(spare, o.interior)))
	return true
}

// weighFlexible goes back through the components. What lies before one and what
// lies after it together weigh each of its numbers of mines.
func (s *scale) weighFlexible(risk []float64) {
	for n := len(s.flexible) - 1; n >= 0; n-- {
		c, before := s.flexible[n], s.together[n]
		s.weights, s.nextRest = s.weights[:0], wide.Zeros(s.nextRest, len(before))
		for extra, count := range c.Solutions {
			after := s.rest[extra:][:len(before)]
			s.weights = append(s.weights, wide.Dot(before, after))
			wide.AddScaled(s.nextRest, count, after)
		}
		s.weigher.Weigh(c, s.weights, risk)
		s.rest, s.nextRest = s.nextRest, s.rest
	}
}

func (o *Odds) decideCertain() error {
	for _, c := range o.state.Components {
		for _, i := range c.Cells {
			o.decide(i, o.risk[i])
		}
	}
	if o.interior > 0 && (o.interiorRisk == 0 || o.interiorRisk == 1) {
		for i := range o.state.Interior {
			o.decide(i, o.interiorRisk)
		}
		o.interior = 0
	}
	return o.state.Deduce()
}

func (o *Odds) decide(i grid.Index, risk float64) {
	switch risk {
	case 0:
		o.state.MarkSafe(i)
	case 1:
		o.state.MarkMine(i)
	}
}
