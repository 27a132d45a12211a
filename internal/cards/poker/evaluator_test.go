package poker

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var deck = func() (cards []card) {
	for suit := range suits {
		for rank := range ranks {
			cards = append(cards, newCard(rank, suit))
		}
	}
	return cards
}()

func readReference(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// census counts hands by their value.
type census []uint32

func newCensus() census { return make(census, int(categories)<<(combinationSize*digitWidth)) }

// add evaluates, each from scratch, all the hands of held and so many more of the cards.
func (c census) add(e *evaluator, held hand, cards []card, more int) {
	if more == 1 {
		for _, last := range cards {
			c[e.value(held|last.hand())]++
		}
		return
	}
	for i, next := range cards {
		c.add(e, held|next.hand(), cards[i+1:], more-1)
	}
}

func (c census) byCategory() (hands, values [categories]int) {
	for v, n := range c {
		if n > 0 {
			hands[value(v).category()] += int(n)
			values[value(v).category()]++
		}
	}
	return hands, values
}

func TestPublishedCounts(t *testing.T) {
	count := func(size int) (hands, values [categories]int) {
		c := newCensus()
		c.add(sharedEvaluator(), 0, deck, size)
		return c.byCategory()
	}
	fives, fiveValues := count(5)
	sevens, sevenValues := count(7)
	var got strings.Builder
	var totals [4]int
	for c := range categories {
		name := strings.ReplaceAll(strings.ToLower(c.String()), " ", "-")
		fmt.Fprintln(&got, name, fives[c], fiveValues[c], sevens[c], sevenValues[c])
		for i, n := range [...]int{fives[c], fiveValues[c], sevens[c], sevenValues[c]} {
			totals[i] += n
		}
	}
	_, want, _ := strings.Cut(readReference(t, "poker-counts.txt"), "\n")
	assert.Equal(t, want, got.String())
	assert.Equal(t, [4]int{2_598_960, 7_462, 133_784_560, 4_824}, totals)
}

// Counts cannot show that values are in the right order, so one hand of each is put to the oracle.
func TestEveryValueIsInTheOraclesOrder(t *testing.T) {
	e, examples := sharedEvaluator(), make(map[value][]string)
	var grow func(held []card)
	grow = func(held []card) {
		if len(held) == combinationSize {
			var names []string
			for _, c := range held {
				names = append(names, c.String())
			}
			examples[e.value(handOf(held))] = names
			return
		}
		// Ranks never fall, and suits either stay or rotate.
		last := held[len(held)-1]
		for rank := last.rank(); rank < ranks; rank++ {
			for _, suit := range []int{last.suit(), (last.suit() + 1) % suits} {
				if c := newCard(rank, suit); handOf(held)&c.hand() == 0 && (suit == 0 || suit == len(held)%suits) {
					grow(append(held, c))
				}
			}
		}
	}
	for rank := range ranks {
		grow([]card{newCard(rank, 0)})
	}
	require.Len(t, examples, 7_462)
	var weaker strength
	for _, v := range slices.Sorted(maps.Keys(examples)) {
		s := oracleFive(examples[v])
		require.Positive(t, s.compare(weaker), examples[v])
		weaker = s
	}
}

func reportRate(b *testing.B, each int, unit string) {
	b.ReportMetric(float64(b.N)*float64(each)/b.Elapsed().Seconds(), unit)
}

// BenchmarkAllHands includes making the hands and counting their values.
func BenchmarkAllHands(b *testing.B) {
	e, c := sharedEvaluator(), newCensus()
	for b.Loop() {
		c.add(e, 0, deck, maxCards)
	}
	reportRate(b, 133_784_560, "hands/s")
}

// BenchmarkRandomHands starts from seven cards, in too many hands for a processor to learn them.
func BenchmarkRandomHands(b *testing.B) {
	e, random := sharedEvaluator(), rand.New(rand.NewPCG(1, 1))
	hands := make([][maxCards]card, 1<<20)
	for i := range hands {
		for j, k := range random.Perm(len(deck))[:maxCards] {
			hands[i][j] = deck[k]
		}
	}
	var sum uint64
	for b.Loop() {
		for i := range hands {
			sum += uint64(e.value(handOf(hands[i][:])))
		}
	}
	require.NotZero(b, sum)
	reportRate(b, len(hands), "hands/s")
}

func BenchmarkTables(b *testing.B) {
	for b.Loop() {
		newEvaluator()
	}
}
