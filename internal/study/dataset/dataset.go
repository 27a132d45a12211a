// Package dataset turns transcripts into training data: positions with
// their probabilities, as NumPy arrays. Its memory does not grow with them.
package dataset

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Positions says which positions of a game are kept.
type Positions string

// The choices of positions.
const (
	All     Positions = "all"     // before each of the solver's answers
	Guesses Positions = "guesses" // those of them in which no cell is certainly safe
)

// Dataset collects the positions of games on boards of one size.
type Dataset struct {
	// Kept counts the positions so far, and Estimated those left out as too tangled to count.
	Kept, Estimated int64
	// Exact says that the board's layouts are equally likely, as the probabilities assume.
	Exact bool

	positions                                       Positions
	forfeits                                        map[board.Outcome]int64
	view, probability, exact, mine, move, seed, won *array
	game                                            board.Game
	engine                                          prob.Engine
}

// RunSeed returns the seed of the run that plays a data set's games, which must be
// no game that a network is tested on. The contest's presets count their seeds up
// from the run's, and use only the low 48 bits, so this lies midway in those:
// from 2⁴⁷, out of reach of any seed of up to 14 digits.
func RunSeed(seed int64) int64 {
	const purpose = 0x64617461736574 // "dataset"
	return 1<<47 + int64(rng.Hash(purpose, uint64(seed))%(1<<46))
}

// New returns an empty dataset, which keeps its arrays in dir until it is closed.
func New(b board.Board, positions Positions, dir string) (*Dataset, error) {
	cells := fmt.Sprintf(" %d, %d", b.Size().Height, b.Size().Width)
	d := &Dataset{
		Exact:       b.Uniform(),
		positions:   positions,
		forfeits:    map[board.Outcome]int64{},
		view:        &array{name: "view", dtype: "|i1", rowShape: cells},
		probability: &array{name: "probability", dtype: "<f4", rowShape: cells},
		exact:       &array{name: "exact", dtype: "|b1"},
		mine:        &array{name: "mine", dtype: "|b1", rowShape: cells},
		move:        &array{name: "move", dtype: "<i4"},
		seed:        &array{name: "seed", dtype: "<i8"},
		won:         &array{name: "won", dtype: "|b1"},
	}
	for _, a := range d.arrays() {
		if err := a.open(dir); err != nil {
			d.Close()
			return nil, err
		}
	}
	return d, nil
}

func (d *Dataset) arrays() []*array {
	return []*array{d.view, d.probability, d.exact, d.mine, d.move, d.seed, d.won}
}

// Add labels the positions of games, whose records have their transcripts.
func (d *Dataset) Add(records []harness.Record) error {
	for _, r := range records {
		if err := d.addGame(*r.Transcript, r.Seed); err != nil {
			return err
		}
	}
	return nil
}

func (d *Dataset) addGame(t board.Transcript, seed int64) error {
	if t.Outcome.Forfeit() {
		d.forfeits[t.Outcome]++
	}
	size := t.Layout.Size()
	var mines []byte
	for cell := range size.Cells() {
		mines = append(mines, byte(stats.OneIf(t.Layout.Mine(cell))))
	}
	for move := range d.game.Replay(t) {
		if !move.First {
			continue
		}
		position := d.game.Position()
		odds, err := d.label(position)
		if err == nil && odds != nil {
			d.Kept++
			err = cmp.Or(
				d.view.add(AppendView(d.view.spare(), position)),
				d.probability.add(AppendRisks(d.probability.spare(), size, odds)),
				d.exact.add(append(d.exact.spare(), byte(stats.OneIf(d.Exact)))),
				d.mine.add(mines),
				d.move.add(binary.LittleEndian.AppendUint32(d.move.spare(), uint32(size.Index(move.Cell)))),
				d.seed.add(binary.LittleEndian.AppendUint64(d.seed.spare(), uint64(seed))),
				d.won.add(append(d.won.spare(), byte(stats.OneIf(t.Outcome == board.Win)))),
			)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// label returns nil for a position that is not to be kept.
func (d *Dataset) label(position board.Position) (*prob.Odds, error) {
	if d.positions == Guesses {
		if safe, err := d.engine.Safe(position); err != nil || len(safe) > 0 {
			return nil, err
		}
	}
	odds, err := d.engine.Odds(position)
	if err == nil && !odds.Exact() {
		d.Estimated++
		return nil, nil
	}
	return odds, err
}

// Forfeits counts the games that the solver lost by a fault, and lists them as in "3 reopened, 1 crash".
func (d *Dataset) Forfeits() (games int64, kinds string) {
	var counts []string
	for _, outcome := range slices.Sorted(maps.Keys(d.forfeits)) {
		games += d.forfeits[outcome]
		counts = append(counts, fmt.Sprint(english.Number(d.forfeits[outcome]), " ", outcome))
	}
	return games, strings.Join(counts, ", ")
}

// Save writes the dataset as an .npz file. It can be called once.
func (d *Dataset) Save(w io.Writer) error { return writeNPZ(w, d.Kept, d.arrays()...) }

// Close removes the temporary files.
func (d *Dataset) Close() {
	for _, a := range d.arrays() {
		a.close()
	}
}
