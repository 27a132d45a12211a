package frontier

import (
	"slices"

	"github.com/sweeplab/sweeplab/internal/wide"
)

// These are the two passes of count.go for numbers that may leave a float64. They
// give the same bits where both apply, and take three times as long.

// countWide returns the ways to reach each node, by their number of mines.
func (c *Component) countWide() []wide.Float {
	if len(c.widePaths) > 0 {
		return c.widePaths
	}
	c.widePaths = wide.Zeros(c.widePaths, c.terms)
	paths := c.widePaths
	paths[0] = wide.New(1)
	for n, group := range c.Groups {
		for _, e := range c.edgesOf(n) {
			from, to, terms := c.ends(e)
			wide.AddScaled(paths[to:], wide.New(placements[group.size][e.mines]), paths[from:][:terms])
		}
	}
	return paths
}

func (w *Weigher) weighWide(c *Component, weights []wide.Float, risk []float64) {
	w.wideCompletions = wide.Zeros(w.wideCompletions, c.terms)
	paths, completions := c.countWide(), w.wideCompletions
	copy(completions[c.terms-len(weights):], weights)
	for n, group := range slices.Backward(c.Groups) {
		var byMines [9]wide.Float
		for _, e := range c.edgesOf(n) {
			from, to, terms := c.ends(e)
			ahead := completions[to:][:terms]
			wide.AddScaled(completions[from:], wide.New(placements[group.size][e.mines]), ahead)
			byMines[e.mines] = byMines[e.mines].Add(wide.Dot(ahead, paths[from:]))
		}
		var mined, safe wide.Float
		for mines, others := range placements[group.size-1][:group.size] {
			mined = mined.Add(wide.New(others).Mul(byMines[mines+1]))
			safe = safe.Add(wide.New(others).Mul(byMines[mines]))
		}
		c.setRisk(group, wide.Share(mined, safe), risk)
	}
}
