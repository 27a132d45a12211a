// Package bigfloat provides non-negative floating-point numbers that neither
// overflow nor underflow.
//
// Layouts are counted in numbers far past a float64, and a weight that rounded
// to zero would pass for a proof that a cell is safe. Here a result is zero
// only if it is exactly zero. The exponent moves in such large steps (after
// Fukushima's X-numbers, 2012) that on ordinary boards it never moves, and the
// arithmetic is a float64's plus a predictable branch.
//
// Products are rounded before they are added, so that processors with fused
// multiply-add give the same bits as those without.
package bigfloat

import (
	"math"
	"math/big"
	"math/rand/v2"
	"sync"
)

const (
	stepBits = 960
	step     = 0x1p960
	ceiling  = 0x1p480
	floor    = 0x1p-480
)

// Float is fraction · step^steps. The fraction is zero, with no steps, or lies
// in [floor, ceiling), where the product of two cannot leave a float64.
type Float struct {
	fraction float64
	steps    int
}

// New returns x, which must be finite and not negative.
func New(x float64) Float { return normal(x, 0) }

func normal(fraction float64, steps int) Float {
	switch {
	case fraction >= ceiling:
		return Float{fraction / step, steps + 1}
	case fraction >= floor:
		return Float{fraction, steps}
	case fraction == 0:
		return Float{}
	}
	return Float{fraction * step, steps - 1}
}

// IsZero reports whether a is exactly zero.
func (a Float) IsZero() bool { return a.fraction == 0 }

// Mul returns a·b.
func (a Float) Mul(b Float) Float { return normal(float64(a.fraction*b.fraction), a.steps+b.steps) }

// Div returns a/b for b other than zero.
func (a Float) Div(b Float) Float { return normal(a.fraction/b.fraction, a.steps-b.steps) }

// Add returns a+b.
func (a Float) Add(b Float) Float {
	if a.IsZero() || !b.IsZero() && b.steps > a.steps {
		a, b = b, a
	}
	switch a.steps - b.steps {
	case 0:
		return normal(a.fraction+b.fraction, a.steps)
	case 1:
		return normal(a.fraction+float64(b.fraction/step), a.steps)
	}
	return a
}

// Float64 returns the nearest float64, which may be 0 or +Inf.
func (a Float) Float64() float64 {
	if a.steps == 0 {
		return a.fraction
	}
	return math.Ldexp(a.fraction, a.steps*stepBits)
}

// inRange is floor ≤ x < ceiling in one comparison.
func inRange(x float64) bool {
	const floorBits, ceilingBits = (1023 - stepBits/2) << 52, (1023 + stepBits/2) << 52
	return math.Float64bits(x)-floorBits < ceilingBits-floorBits
}

// AddScaled adds factor·terms[i] to each sums[i], for as many as there are terms.
func AddScaled(sums []Float, factor Float, terms []Float) {
	sums = sums[:len(terms)]
	for i, term := range terms {
		sum := &sums[i]
		if plain := sum.fraction + float64(factor.fraction*term.fraction); sum.steps == factor.steps+term.steps && inRange(plain) {
			sum.fraction = plain
		} else {
			*sum = sum.Add(factor.Mul(term))
		}
	}
}

// Dot returns the sum of a[i]·b[i] over the length of a.
func Dot(a, b []Float) Float {
	var sum Float
	b = b[:len(a)]
	for i, x := range a {
		if plain := sum.fraction + float64(x.fraction*b[i].fraction); sum.steps == x.steps+b[i].steps && inRange(plain) {
			sum.fraction = plain
		} else {
			sum = sum.Add(x.Mul(b[i]))
		}
	}
	return sum
}

// Share returns part/(part+rest), which is 0 only if part is zero and 1 only
// if rest is. They must not both be zero.
func Share(part, rest Float) float64 {
	switch {
	case part.IsZero():
		return 0
	case rest.IsZero():
		return 1
	}
	return uncertain(part.Div(part.Add(rest)).Float64())
}

// PlainShare is Share for plain numbers, whose sum must be finite.
func PlainShare(part, rest float64) float64 {
	if part == 0 || rest == 0 {
		return part / (part + rest)
	}
	return uncertain(part / (part + rest))
}

// uncertain keeps a share from being rounded to 0 or 1.
func uncertain(share float64) float64 {
	const almostOne = 1 - 0x1p-53
	switch {
	case share == 0:
		return math.SmallestNonzeroFloat64
	case share > almostOne:
		return almostOne
	}
	return share
}

// Proportions fills plain with numbers in the same proportion as these, each zero
// or within 2⁴⁸⁰ of 1. It may report false if they lie far apart.
func Proportions(plain []float64, numbers []Float) bool {
	var last Float
	for i, x := range numbers {
		plain[i] = x.fraction
		if x.IsZero() {
			continue
		}
		if !last.IsZero() && x.steps != last.steps {
			return false
		}
		last = x
	}
	return true
}

// Zeros returns n zeros, in the memory of buffer if they fit.
func Zeros(buffer []Float, n int) []Float { return append(buffer[:0], make([]Float, n)...) }

// Big returns a exactly.
func (a Float) Big() *big.Float {
	x := big.NewFloat(a.fraction)
	return x.SetMantExp(x, a.steps*stepBits)
}

// maxFactorial is the number of cells on the largest board.
const maxFactorial = 256 * 256

var factorials = sync.OnceValue(func() []Float {
	table := make([]Float, maxFactorial+1)
	table[0] = New(1)
	for n := 1; n < len(table); n++ {
		table[n] = table[n-1].Mul(New(float64(n)))
	}
	return table
})

// Binomial returns the number of ways to choose k of n, for 0 ≤ k ≤ n ≤ 65,536,
// to about twelve digits.
func Binomial(n, k int) Float {
	table := factorials()
	return table[n].Div(table[k].Mul(table[n-k]))
}

// Draw returns one of 0 to n−1, with a chance in proportion to its weight. Some weight must be above zero.
func Draw(random *rand.Rand, n int, weight func(int) Float) (drawn int) {
	var before Float
	for k := range n {
		if w := weight(k); !w.IsZero() {
			if random.Float64() < Share(w, before) {
				drawn = k
			}
			before = before.Add(w)
		}
	}
	return drawn
}
