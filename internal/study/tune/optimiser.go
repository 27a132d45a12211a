package tune

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

const (
	// firstSpread is the first generation's standard deviation, as a share of each range.
	firstSpread = 0.25
	// minDimension pads a small search with coordinates that mean nothing. CMA-ES
	// learns its spread faster the fewer there are, and with one or two, noise
	// alone can narrow it to a point.
	minDimension = 4
	// pull weighs overshoot against rank. The optimiser knows no bounds, so a point
	// past one plays as if it were on it, and needs a reason to come back.
	pull = 4
)

// population is twice the usual for CMA-ES, since results are noisy.
func population(dimension int) int { return 2 * (4 + int(3*math.Log(float64(dimension)))) }

// optimiser drives gonum's CMA-ES a generation at a time, where
// optimize.Minimize would ask for each point's value on its own.
type optimiser struct {
	operations, results chan optimize.Task
	tasks               []optimize.Task // the present generation
	dimension           int
	centres             [][]float64 // of each generation's better half
}

func newOptimiser(origin []float64, seed int64) *optimiser {
	size, padded := population(len(origin)), max(len(origin), minDimension)
	var spread mat.Cholesky
	spread.Factorize(mat.NewDiagDense(padded, slices.Repeat([]float64{firstSpread * firstSpread}, padded)))
	// gonum draws its samples from the covariance alone, but divides its updates
	// by the step size. Only a step size of 1 makes the two agree.
	method := &optimize.CmaEsChol{
		Population: size, InitCholesky: &spread, InitStepSize: 1, ForgetBest: true, Src: rand.NewPCG(uint64(seed), 0),
	}
	tasks := make([]optimize.Task, method.Init(padded, size))
	for i := range tasks {
		tasks[i].Location = &optimize.Location{X: make([]float64, padded)}
	}
	copy(tasks[0].X, origin)
	o := &optimiser{operations: make(chan optimize.Task, size), results: make(chan optimize.Task, size), dimension: len(origin)}
	o.tasks = make([]optimize.Task, size)
	go method.Run(o.operations, o.results, tasks)
	return o
}

// ask returns the next generation's points, which last until tell.
func (o *optimiser) ask() [][]float64 {
	points := make([][]float64, len(o.tasks))
	for i := range o.tasks {
		o.tasks[i] = <-o.operations
		points[i] = o.tasks[i].X[:o.dimension]
	}
	return points
}

// tell takes the points' results, of which higher is better. It returns false
// if the search has shrunk to a point, and has no further generation.
func (o *optimiser) tell(results []float64) bool {
	for i := range o.tasks {
		o.tasks[i].F = shareAbove(results, results[i]) + pull*overshoot(o.tasks[i].X[:o.dimension])
	}
	o.centres = append(o.centres, o.centre())
	for _, task := range o.tasks {
		o.results <- task
	}
	next := <-o.operations
	if next.Op != optimize.MajorIteration {
		return false
	}
	o.results <- next
	return true
}

// shareAbove turns a result into a rank from 0 to 1, so that pull suits any scale of results.
func shareAbove(results []float64, result float64) float64 {
	return float64(floats.Count(func(other float64) bool { return other > result }, results)) / float64(len(results))
}

// overshoot returns a point's squared distance from the ranges.
func overshoot(point []float64) (sum float64) {
	for _, x := range point {
		sum += float64((x - clamp(x)) * (x - clamp(x)))
	}
	return sum
}

// centre stands in for the distribution's next mean, which gonum keeps to itself.
func (o *optimiser) centre() []float64 {
	ranked := slices.SortedStableFunc(slices.Values(o.tasks), func(a, b optimize.Task) int { return cmp.Compare(a.F, b.F) })
	var better [][]float64
	for _, task := range ranked[:len(ranked)/2] {
		better = append(better, task.X[:o.dimension])
	}
	return average(better)
}

// answer averages the later half of the generations. The best single point is
// mostly the luckiest.
func (o *optimiser) answer() []float64 { return average(o.centres[len(o.centres)/2:]) }

func average(points [][]float64) []float64 {
	sum := make([]float64, len(points[0]))
	for _, point := range points {
		floats.Add(sum, point)
	}
	floats.Scale(1/float64(len(points)), sum)
	return sum
}

func (o *optimiser) close() {
	o.results <- optimize.Task{Op: optimize.PostIteration}
	close(o.results)
	for range o.operations { //nolint:revive // the method closes the channel when it has stopped
	}
}
