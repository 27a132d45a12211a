package odds

import "github.com/sweeplab/sweeplab/internal/wide"

// Total returns the number of layouts, however large.
func (t *Table) Total() wide.Float { return t.layouts }
