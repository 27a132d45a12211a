package frontier

import (
	"math/big"

	"gonum.org/v1/gonum/stat/combin"
)

// ExactSolutions returns the Solutions of a counted component as whole numbers,
// with every digit. It takes a few times the component's Cost.
func (c *Component) ExactSolutions() []big.Int {
	paths := make([]big.Int, len(c.paths))
	paths[0].SetInt64(1)
	var ways, product big.Int
	for n, group := range c.Groups {
		for _, e := range c.edgesOf(n) {
			ways.SetInt64(int64(combin.Binomial(int(group.size), int(e.mines))))
			from, to := c.spans[e.from], c.spans[e.to]
			for mines := from.fewest; mines <= from.most; mines++ {
				sum := &paths[to.at+mines+int32(e.mines)-to.fewest]
				sum.Add(sum, product.Mul(&ways, &paths[from.at+mines-from.fewest]))
			}
		}
	}
	return paths[c.spans[c.nodes-1].at:][:len(c.Solutions)]
}
