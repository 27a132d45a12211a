package tune

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/solver"
)

// Request says what to fit, as the user typed it.
type Request struct {
	Params []string // KEY or KEY=LOW..HIGH; if there are none, every Float parameter
	Whole  []string // the keys that take only whole numbers, besides Int parameters
	From   []string // KEY=VALUE, where the search starts
}

// Space is a solver, and the ranges of those parameters that are fitted.
type Space struct {
	start harness.Entrant // with every setting filled in
	axes  []axis
}

// NewSpace checks the request against the solver. A parameter starts at the
// solver's setting or, in a bot's command, in the middle of its range.
func NewSpace(entrant harness.Entrant, request Request) (Space, error) {
	axes, err := request.axes(entrant.Strategy)
	if err != nil {
		return Space{}, err
	}
	entrant.Settings, err = request.start(entrant, axes)
	if err != nil {
		return Space{}, err
	}
	for _, a := range axes {
		text := entrant.Settings[a.key]
		if x, err := strconv.ParseFloat(text, 64); err != nil || !a.holds(x) {
			return Space{}, fmt.Errorf("%s starts at %.60q, which is outside %v: change the range, or give --from %[1]s=VALUE", a.key, text, a)
		}
	}
	return Space{entrant, axes}, nil
}

func (r Request) axes(strategy solver.Strategy) (axes []axis, err error) {
	texts := r.Params
	if len(texts) == 0 {
		texts, err = floatParams(strategy)
		if err != nil {
			return nil, err
		}
	}
	var keys []string
	for _, text := range texts {
		a, err := r.axis(strategy, text)
		if err != nil {
			return nil, err
		}
		if slices.Contains(keys, a.key) {
			return nil, fmt.Errorf("--param %s is given twice: give it once", a.key)
		}
		axes, keys = append(axes, a), append(keys, a.key)
	}
	for _, key := range r.Whole {
		if !slices.Contains(keys, key) {
			return nil, fmt.Errorf("--whole: %w", experiment.Unknown("tuned parameter", key, keys))
		}
	}
	// The order of the flags is no part of a tuning.
	slices.SortFunc(axes, func(a, b axis) int { return strings.Compare(a.key, b.key) })
	return axes, nil
}

func floatParams(strategy solver.Strategy) (keys []string, err error) {
	var others []string
	for _, p := range strategy.Params {
		switch _, _, whole, numeric := p.Range(); {
		case numeric && !whole:
			keys = append(keys, p.Name())
		case numeric:
			others = append(others, "--param "+p.Name())
		case strategy.Program != nil:
			others = append(others, "--param "+p.Name()+"=LOW..HIGH")
		}
	}
	switch {
	case len(keys) > 0:
		return keys, nil
	case len(others) > 0:
		return nil, fmt.Errorf("solver %s has no parameter that is tuned unasked: give %s", strategy.Name, strings.Join(others, " or "))
	}
	return nil, nothingToTune(strategy)
}

func nothingToTune(strategy solver.Strategy) error {
	return fmt.Errorf("solver %s has nothing to tune: name a solver with a numeric parameter, or an exec: command with a {key}", strategy.Name)
}

func (r Request) axis(strategy solver.Strategy, text string) (a axis, err error) {
	key, limits, limited := strings.Cut(text, "=")
	param, err := findParam(strategy, key)
	if err != nil {
		return a, err
	}
	low, high, whole, numeric := param.Range()
	a = axis{key, low, high, whole || slices.Contains(r.Whole, key)}
	switch {
	case !numeric && strategy.Program == nil:
		return a, fmt.Errorf("cannot tune %s, which takes %s: name a numeric parameter", key, param.Accepts())
	case !numeric && !limited:
		return a, fmt.Errorf("{%s} has no range of its own: write --param %[1]s=LOW..HIGH", key)
	case limited:
		a.low, a.high, err = parseRange(limits)
		if err != nil {
			return a, fmt.Errorf("bad range %.60q for %s: %w", limits, key, err)
		}
	}
	if numeric && (a.low < low || a.high > high) {
		return a, fmt.Errorf("the range of %s goes too far: it takes %s", key, param.Accepts())
	}
	return a, a.check()
}

func findParam(strategy solver.Strategy, key string) (solver.Param, error) {
	names := experiment.ParamNames(strategy)
	if len(names) == 0 {
		return solver.Param{}, nothingToTune(strategy)
	}
	i := slices.Index(names, key)
	if i < 0 {
		return solver.Param{}, experiment.Unknown("parameter", key, names)
	}
	return strategy.Params[i], nil
}

func parseRange(text string) (low, high float64, err error) {
	from, to, _ := strings.Cut(text, "..")
	low, lowErr := strconv.ParseFloat(from, 64)
	high, highErr := strconv.ParseFloat(to, 64)
	// 0...5 may end at 5 or at .5.
	if lowErr != nil || highErr != nil || strings.Contains(text, "...") {
		return 0, 0, errors.New("write LOW..HIGH, as in 0.5..4")
	}
	return low, high, nil
}

// start returns all the settings at which the search begins.
func (r Request) start(entrant harness.Entrant, axes []axis) (map[string]string, error) {
	values := make(map[string]string)
	maps.Copy(values, entrant.Settings)
	for _, text := range r.From {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, fmt.Errorf("--from: bad setting %.60q: write KEY=VALUE", text)
		}
		if _, repeated := values[key]; repeated {
			return nil, fmt.Errorf("--from: %.60q is set twice: set it once", key)
		}
		values[key] = value
	}
	for _, a := range axes {
		if _, given := values[a.key]; !given && entrant.Strategy.Program != nil {
			values[a.key] = a.value(0.5)
		}
	}
	settings, err := entrant.Strategy.Configure(values)
	if errors.Is(err, solver.ErrUnset) {
		err = fmt.Errorf("%w: tune it with --param, or fix it with --from KEY=VALUE", err)
	}
	return settings.Values(), err
}

// entrant returns the solver with other values for the fitted parameters.
func (s Space) entrant(label string, values map[string]string) harness.Entrant {
	settings := maps.Clone(s.start.Settings)
	maps.Copy(settings, values)
	return harness.Entrant{Label: label, Strategy: s.start.Strategy, Settings: settings}
}

// origin returns the point of the starting values.
func (s Space) origin() []float64 {
	point := make([]float64, len(s.axes))
	for i, a := range s.axes {
		x, _ := strconv.ParseFloat(s.start.Settings[a.key], 64) // NewSpace has checked it
		point[i] = a.coordinate(x)
	}
	return point
}

// values returns the fitted parameters' values at a point.
func (s Space) values(point []float64) Values {
	values := make(Values, len(s.axes))
	for i, a := range s.axes {
		values[a.key] = a.value(point[i])
	}
	return values
}

// Values holds parameters' values, by their keys.
type Values map[string]string

// String spells the values as they follow a solver's name.
func (v Values) String() string {
	var list []string
	for _, key := range slices.Sorted(maps.Keys(v)) {
		list = append(list, key+"="+v[key])
	}
	return strings.Join(list, ",")
}

// maxMagnitude keeps every whole number of a range exact in a float64.
const maxMagnitude = 1e15

// axis lays a parameter's range over the coordinates from 0 to 1.
type axis struct {
	key       string
	low, high float64
	whole     bool
}

func (a axis) String() string {
	limits := spell(a.low) + ".." + spell(a.high)
	if a.whole {
		return "the whole numbers " + limits
	}
	return limits
}

// spell avoids exponents, which a bot may not read, and -0.
func spell(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }

func (a axis) check() error {
	switch {
	case !(math.Abs(a.low) <= maxMagnitude && math.Abs(a.high) <= maxMagnitude):
		return fmt.Errorf("the range of %s is too wide: write --param %[1]s=LOW..HIGH with numbers up to ±%g", a.key, maxMagnitude)
	case a.low >= a.high:
		return fmt.Errorf("the range %g..%g of %s leaves no choice: write LOW..HIGH with LOW below HIGH", a.low, a.high, a.key)
	case !a.holds(a.low) || !a.holds(a.high):
		return fmt.Errorf("the range %g..%g of %s ends in a fraction: use whole numbers", a.low, a.high, a.key)
	}
	return nil
}

func (a axis) holds(x float64) bool {
	return a.low <= x && x <= a.high && (!a.whole || x == math.Trunc(x))
}

// span returns the numbers at coordinate 0 and their distance from those at 1.
// Whole numbers reach half a step further, so that each has an equal share.
func (a axis) span() (first, width float64) {
	if a.whole {
		return a.low - 0.5, a.high - a.low + 1
	}
	return a.low, a.high - a.low
}

func (a axis) coordinate(x float64) float64 {
	first, width := a.span()
	return (x - first) / width
}

// value returns the setting nearest to a coordinate, rounded to a whole number
// or to at most a thousandth of the range.
func (a axis) value(coordinate float64) string {
	first, width := a.span()
	decimals := 0
	if !a.whole {
		decimals = max(0, 3-int(math.Floor(math.Log10(width))))
	}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(first+float64(width*clamp(coordinate)), 'f', decimals, 64), 64)
	return spell(min(max(x, a.low), a.high))
}

func clamp(coordinate float64) float64 { return min(max(coordinate, 0), 1) }
