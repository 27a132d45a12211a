package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// A ranking orders the solvers for people, and claims no more than the games show.
//
// Not being told apart is not transitive: a may tie with b, and b with c, while a
// beats c. So, from the top down, a solver shares the rank of those just above it
// only if it ties with them all. Where two solvers of different ranks are not shown
// to be in that order, both get a star: here "=1" a, "=1*" b and "3*" c.
type ranking struct {
	// wins and adjusted say which figure ranks: the win rate or the score, without luck or with it.
	wins, adjusted bool
	maxScore       float64
	// places has the scored solvers first, and counts them in scored.
	places []place
	scored int
	// doubts holds the starred pairs, the higher-ranked label first.
	doubts map[relation][][2]string
}

type place struct {
	*harness.Standing
	rank            int // 0 without a score
	shared, starred bool
}

// relation is what the paired test says of one solver against another.
type relation int

const (
	ahead relation = iota
	tied
	behind
	untested
)

func newRanking(summary *harness.Summary) ranking {
	r := ranking{
		wins:     RanksByWins(summary),
		maxScore: summary.MaxScore, doubts: make(map[relation][][2]string),
	}
	audited := 0
	for i := range summary.Standings {
		s := &summary.Standings[i]
		if r.places = append(r.places, place{Standing: s}); s.Scored {
			r.scored++
		}
		if s.AdjustedScore != nil {
			audited++
		}
	}
	r.adjusted = audited > 0 && audited == r.scored
	slices.SortStableFunc(r.places[:r.scored], func(a, b place) int { return cmp.Compare(r.share(b), r.share(a)) })
	r.assignRanks()
	return r
}

// RanksByWins reports whether the win rate ranks, as it does off the contest's boards.
func RanksByWins(summary *harness.Summary) bool {
	return slices.ContainsFunc(summary.Boards, func(b board.Board) bool { return b.Source() != nil || !b.SeedsAreConsecutive() })
}

func (r ranking) assignRanks() {
	first := 0 // of the present rank
	for i := range r.scored {
		p := &r.places[i]
		if slices.ContainsFunc(r.places[first:i], func(above place) bool { return r.relation(above, *p) != tied }) {
			first = i
		}
		if p.rank = first + 1; first < i {
			p.shared, r.places[first].shared = true, true
		}
		for j := range first {
			above := &r.places[j]
			if found := r.relation(*above, *p); found != ahead {
				above.starred, p.starred = true, true
				r.doubts[found] = append(r.doubts[found], [2]string{above.Label, p.Label})
			}
		}
	}
}

// figure returns what a scored solver is ranked by.
func (r ranking) figure(p place) harness.Estimate {
	plain, adjusted := p.Score, p.AdjustedScore
	if r.wins {
		plain, adjusted = p.Overall.WinRate, p.Overall.AdjustedWinRate
	}
	if r.adjusted && adjusted != nil {
		return *adjusted
	}
	return plain
}

func (r ranking) share(p place) float64 {
	if r.wins {
		return r.figure(p).Value
	}
	return r.figure(p).Value / cmp.Or(p.OutOf, r.maxScore)
}

// lead returns a's figure minus b's, without luck if that is known, or nil.
func (r ranking) lead(a, b place) *harness.Difference {
	lead := a.Overall.Leads[b.Label]
	if r.wins {
		return cmp.Or(lead.AdjustedWinRate, lead.WinRate)
	}
	return cmp.Or(lead.AdjustedScore, lead.Score)
}

func (r ranking) relation(a, b place) relation {
	d := r.lead(a, b)
	if d == nil {
		return untested
	}
	switch verdict(d) {
	case harness.Better:
		return ahead
	case harness.Worse:
		return behind
	}
	return tied
}

// tiedWith returns the labels of all that the games cannot tell from p, whatever their ranks.
func (r ranking) tiedWith(p place) []string {
	labels := []string{}
	for _, other := range r.places {
		if r.relation(p, other) == tied {
			labels = append(labels, other.Label)
		}
	}
	return labels
}

func (r ranking) placeOf(label string) place {
	return r.places[slices.IndexFunc(r.places, func(p place) bool { return p.Label == label })]
}

// measure names the figure that ranks.
func (r ranking) measure() string {
	name := "score"
	if r.wins {
		name = "win rate"
	}
	if r.adjusted {
		return "luck-adjusted " + name
	}
	return name
}

func (p place) rankCell() string {
	if p.rank == 0 {
		return table.Unknown
	}
	cell := strconv.Itoa(p.rank)
	if p.shared {
		cell = "=" + cell
	}
	if p.starred {
		cell += "*"
	}
	return cell
}

// legend explains the signs of the ranks. It lists at most so many pairs in a note.
func (r ranking) legend(most int, name func(label string) string) (notes []string) {
	if slices.ContainsFunc(r.places, func(p place) bool { return p.shared }) {
		notes = append(notes, "Ranks with = are tied: the paired tests cannot tell those solvers apart.")
	}
	for found, words := range []string{tied: "not told apart", behind: "reversed on the games they share", untested: "not tested against each other"} {
		if pairs := r.doubts[relation(found)]; pairs != nil {
			notes = append(notes, "Ranks with * are "+words+": "+list(pairs, most, "; ", func(pair [2]string) string {
				return name(pair[0]) + " and " + name(pair[1])
			})+".")
		}
	}
	return notes
}

// list spells at most so many items, and counts the rest.
func list[T any](items []T, most int, separator string, spell func(T) string) string {
	words := lists.Map(items[:min(len(items), most)], spell)
	if len(items) > most {
		words = append(words, "and "+english.Number(len(items)-most)+" more")
	}
	return strings.Join(words, separator)
}
