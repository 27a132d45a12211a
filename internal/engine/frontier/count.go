package frontier

import (
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/internal/engine/bigfloat"
)

// maxPlainCells keeps a count, times any bigfloat.Float's fraction, inside a float64.
const maxPlainCells = 400

// span places a node's counts, one for each number of mines from fewest to most.
type span struct{ fewest, most, at int32 }

// placements[size][mines] is the number of ways to put mines in a group.
var placements = func() (table [9][9]float64) {
	for size := range table {
		for mines := range size + 1 {
			table[size][mines] = float64(combin.Binomial(size, mines))
		}
	}
	return table
}()

func (c *Component) plain() bool { return len(c.Cells) <= maxPlainCells }

// Count fills in the components' Fewest and Solutions. It is apart from the sweep
// because most components prove a cell safe, and change before anyone needs their
// counts. If any is Wide it returns ErrTooWide, having counted the others.
func (s *State) Count() (err error) {
	budget := maxTerms
	for _, c := range s.Components {
		if len(c.Solutions) == 0 && !c.Wide {
			c.count(budget + termsPerCell*len(c.Cells))
		}
		if budget = max(0, budget-c.terms); c.Wide {
			err = ErrTooWide
		}
	}
	return err
}

// MineRange returns bounds on the mines among the undecided cells, after Count.
func (s *State) MineRange() (fewest, most int) {
	for range s.Interior {
		most++
	}
	for _, c := range s.Components {
		if c.Wide {
			most += len(c.Cells)
		} else {
			fewest, most = fewest+c.Fewest, most+c.Fewest+len(c.Solutions)-1
		}
	}
	return fewest, most
}

func (c *Component) count(budget int) {
	if c.terms = c.placeSpans(); c.terms > budget {
		c.abandon()
		return
	}
	last := c.spans[c.nodes-1]
	c.Fewest = int(last.fewest)
	if !c.plain() {
		c.Solutions = append(c.Solutions, c.countWide()[last.at:]...)
		return
	}
	c.paths = zeros(c.paths, c.terms)
	paths := c.paths
	paths[0] = 1
	for n, group := range c.Groups {
		ways := &placements[group.size]
		for _, e := range c.edgesOf(n) {
			from, to, terms := c.ends(e)
			before, after, factor := paths[from:][:terms], paths[to:][:terms], ways[e.mines]
			for k := range before {
				after[k] += float64(factor * before[k])
			}
		}
	}
	for _, count := range paths[last.at:] {
		c.Solutions = append(c.Solutions, bigfloat.New(count))
	}
}

func zeros(buffer []float64, n int) []float64 { return append(buffer[:0], make([]float64, n)...) }

// placeSpans finds each node's range of mines, and returns their total length.
func (c *Component) placeSpans() (terms int) {
	c.spans = slices.Grow(c.spans[:0], int(c.nodes))[:c.nodes]
	spans := c.spans
	for n := range spans {
		spans[n] = span{fewest: math.MaxInt32 - 1, most: -1}
	}
	spans[0] = span{}
	for _, e := range c.edges {
		from, to := spans[e.from], &spans[e.to]
		to.fewest, to.most = min(to.fewest, from.fewest+int32(e.mines)), max(to.most, from.most+int32(e.mines))
	}
	for n := range spans {
		spans[n].at = int32(terms)
		terms += int(max(0, spans[n].most-spans[n].fewest+1))
	}
	return terms
}

// ends returns where the counts of an edge's start begin, where those that they
// add to begin, and how many they are.
func (c *Component) ends(e edge) (from, to, terms int) {
	start, end := &c.spans[e.from], &c.spans[e.to]
	return int(start.at), int(end.at + start.fewest + int32(e.mines) - end.fewest), int(start.most - start.fewest + 1)
}

// Weigher finds how likely each cell of a component is to be a mine. It keeps
// its working memory between calls.
type Weigher struct {
	// The weight of the ways on from each node, laid out as a component's paths.
	completions     []float64
	wideCompletions []bigfloat.Float
}

// Weigh sets risk[i] for each cell i of a counted component, given a weight for
// each of its Solutions. Some solution must have a weight above zero. A risk of
// 0 or 1 is a proof.
func (w *Weigher) Weigh(c *Component, weights []bigfloat.Float, risk []float64) {
	w.completions = zeros(w.completions, c.terms)
	paths, completions := c.paths, w.completions
	if !c.plain() || !bigfloat.Proportions(completions[c.terms-len(weights):], weights) {
		w.weighWide(c, weights, risk)
		return
	}
	for n := len(c.Groups) - 1; n >= 0; n-- {
		group := c.Groups[n]
		ways := &placements[group.size]
		// The weight of one placement of each number of mines in the group.
		var byMines [9]float64
		for _, e := range c.edgesOf(n) {
			from, to, terms := c.ends(e)
			before, here, ahead := paths[from:][:terms], completions[from:][:terms], completions[to:][:terms]
			factor, through := ways[e.mines], 0.0
			for k := range ahead {
				here[k] += float64(factor * ahead[k])
				through += float64(before[k] * ahead[k])
			}
			byMines[e.mines] += through
		}
		// With one cell fixed as a mine, or as safe, the group's other cells take the rest.
		var mined, safe float64
		for mines, others := range placements[group.size-1][:group.size] {
			mined += float64(others * byMines[mines+1])
			safe += float64(others * byMines[mines])
		}
		c.setRisk(group, bigfloat.PlainShare(mined, safe), risk)
	}
}

var alike = []bigfloat.Float{bigfloat.New(1)}

// WeighRigid is Weigh for a component whose solutions all have the same number
// of mines. Nothing outside it matters then, so its risks are found only once.
func (w *Weigher) WeighRigid(c *Component, risk []float64) {
	if len(c.rigidRisks) == 0 {
		w.Weigh(c, alike, risk)
		for _, group := range c.Groups {
			c.rigidRisks = append(c.rigidRisks, risk[c.Cells[group.first]])
		}
		return
	}
	for n, group := range c.Groups {
		c.setRisk(group, c.rigidRisks[n], risk)
	}
}

func (c *Component) setRisk(group Group, share float64, risk []float64) {
	for _, i := range c.CellsOf(group) {
		risk[i] = share
	}
}

// Below are the same two passes for numbers that may leave a float64. They
// give the same bits where both apply, and take three times as long.

// countWide returns the ways to reach each node, by their number of mines.
func (c *Component) countWide() []bigfloat.Float {
	if len(c.widePaths) > 0 {
		return c.widePaths
	}
	c.widePaths = bigfloat.Zeros(c.widePaths, c.terms)
	paths := c.widePaths
	paths[0] = bigfloat.New(1)
	for n, group := range c.Groups {
		for _, e := range c.edgesOf(n) {
			from, to, terms := c.ends(e)
			bigfloat.AddScaled(paths[to:], bigfloat.New(placements[group.size][e.mines]), paths[from:][:terms])
		}
	}
	return paths
}

func (w *Weigher) weighWide(c *Component, weights []bigfloat.Float, risk []float64) {
	w.wideCompletions = bigfloat.Zeros(w.wideCompletions, c.terms)
	paths, completions := c.countWide(), w.wideCompletions
	copy(completions[c.terms-len(weights):], weights)
	for n, group := range slices.Backward(c.Groups) {
		var byMines [9]bigfloat.Float
		for _, e := range c.edgesOf(n) {
			from, to, terms := c.ends(e)
			ahead := completions[to:][:terms]
			bigfloat.AddScaled(completions[from:], bigfloat.New(placements[group.size][e.mines]), ahead)
			byMines[e.mines] = byMines[e.mines].Add(bigfloat.Dot(ahead, paths[from:]))
		}
		var mined, safe bigfloat.Float
		for mines, others := range placements[group.size-1][:group.size] {
			mined = mined.Add(bigfloat.New(others).Mul(byMines[mines+1]))
			safe = safe.Add(bigfloat.New(others).Mul(byMines[mines]))
		}
		c.setRisk(group, bigfloat.Share(mined, safe), risk)
	}
}

// ExactSolutions returns the Solutions of a counted component as whole numbers,
// with every digit. It takes a few times the component's Cost.
func (c *Component) ExactSolutions() []big.Int {
	paths := make([]big.Int, c.terms)
	paths[0].SetInt64(1)
	var ways, product big.Int
	for n, group := range c.Groups {
		for _, e := range c.edgesOf(n) {
			ways.SetInt64(int64(placements[group.size][e.mines]))
			from, to, terms := c.ends(e)
			for k := range terms {
				paths[to+k].Add(&paths[to+k], product.Mul(&ways, &paths[from+k]))
			}
		}
	}
	return paths[c.spans[c.nodes-1].at:][:len(c.Solutions)]
}
