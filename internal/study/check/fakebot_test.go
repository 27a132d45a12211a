package check

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sweeplab/sweeplab/board"
)

// TestMain lets the test binary be a bot: "-bot MODE FAULT".
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "-bot" {
		p := &fakeBot{guesses: os.Args[2] == "guesses", fault: os.Args[3], out: bufio.NewWriter(os.Stdout)}
		p.run()
		return
	}
	os.Exit(m.Run())
}

// A fakeBot is a sound bot but for one fault. It deduces from single clues.
type fakeBot struct {
	guesses bool
	fault   string
	out     *bufio.Writer

	games   int
	size    board.Size
	start   board.Cell
	numbers map[board.Cell]int
	chosen  map[board.Cell]bool
	random  *rand.Rand
}

func (p *fakeBot) is(fault string) bool { return p.fault == fault }

// at misbehaves if the fault is one for this kind of line, as in "hang@turn".
func (p *fakeBot) at(kind string) {
	switch strings.TrimSuffix(p.fault, "@"+kind) {
	case "hang":
		time.Sleep(time.Hour)
	case "exit":
		fmt.Fprintln(os.Stderr, "my last words")
		os.Exit(1)
	case "debug":
		fmt.Fprintln(p.out, "thinking \x1b[2J")
	case "slow":
		time.Sleep(50 * time.Millisecond)
	}
}

func (p *fakeBot) run() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		words := strings.Fields(in.Text())
		kind := words[0]
		p.at(kind)
		switch answer := p.answer(words); p.fault {
		case "mute@" + kind:
		case "unended@" + kind:
			fmt.Fprint(p.out, answer)
		case "wrong@" + kind:
			fmt.Fprintln(p.out, strings.ToUpper(answer))
		case "afterword@" + kind:
			fmt.Fprintln(p.out, answer+"\ndone")
		default:
			fmt.Fprintln(p.out, answer)
		}
		if !p.is("unflushed@" + kind) {
			_ = p.out.Flush()
		}
		if p.is("one game") && kind == "end" {
			return
		}
	}
	_ = p.out.Flush()
	p.at("close")
}

func (p *fakeBot) answer(words []string) string {
	n := make([]int, len(words))
	for i, word := range words {
		n[i], _ = strconv.Atoi(word)
	}
	switch words[0] {
	case "sweeplab":
		if p.guesses {
			return "ready fake guesses"
		}
		return "ready fake"
	case "game":
		if p.is("strict game") && len(words) > 8 || p.is("crashes under none") && n[5] < 0 || p.is("only squares") && n[1] != n[2] {
			panic("unexpected")
		}
		p.begin(board.Size{Height: n[1], Width: n[2]}, board.Cell{Row: n[5], Col: n[6]}, uint64(n[7]))
	case "turn":
		for cell := range slices.Chunk(n[2:], 3) {
			p.numbers[board.Cell{Row: cell[0], Col: cell[1]}] = cell[2]
		}
		return p.spell(p.choose())
	case "guess":
		return p.spell(safest(strings.Split(words[2], "/"), words[3:]))
	case "end":
		if p.is("strict end") && len(words) > 4 {
			return "what?"
		}
	}
	return "ok"
}

func (p *fakeBot) begin(size board.Size, start board.Cell, seed uint64) {
	if p.games++; p.games == 1 || !p.is("keeps cells") && (!p.is("keeps cells of a size") || size != p.size) {
		p.numbers, p.chosen = make(map[board.Cell]int), make(map[board.Cell]bool)
	}
	if p.is("unseeded") {
		seed = rand.Uint64()
	}
	if p.games == 1 || !p.is("seeded once") {
		p.random = rand.New(rand.NewPCG(seed, 0))
	}
	switch p.size, p.start = size, start; p.fault {
	case "swaps sides":
		p.size.Height, p.size.Width = size.Width, size.Height
	case "lives from 1":
		p.size.Height, p.size.Width = size.Height+1, size.Width+1
	}
}

func (p *fakeBot) choose() board.Cell {
	switch {
	case p.is("stuck"):
		return board.Cell{Row: 3, Col: 4}
	case len(p.numbers) == 0 && p.is("begins in a corner"):
		return board.Cell{}
	case len(p.numbers) == 0 && (p.start.Row >= 0 || p.is("trusts -1")):
		return p.start
	case len(p.numbers) > 0 && p.is("steps over the edge"):
		return board.Cell{Row: p.size.Height, Col: 0}
	}
	var mines, closed cellSet
	for cell := range p.size.Cells() {
		_, open := p.numbers[cell]
		closed[cell.Row][cell.Col] = (!open || p.is("forgets cascades") && !p.chosen[cell]) && (!p.is("lives from 1") || min(cell.Row, cell.Col) > 0)
	}
	for cell, number := range p.numbers {
		if around := p.around(cell, &closed); len(around) == number {
			for _, mine := range around {
				mines[mine.Row][mine.Col] = true
			}
		}
	}
	var unknown []board.Cell
	for cell := range p.size.Cells() {
		if closed[cell.Row][cell.Col] = closed.has(cell) && !mines.has(cell); closed.has(cell) {
			unknown = append(unknown, cell)
		}
	}
	for cell := range p.size.Cells() {
		if around := p.around(cell, &closed); len(around) > 0 {
			if number, open := p.numbers[cell]; !open || number != len(p.around(cell, &mines)) {
				continue
			}
			if p.is("swaps deductions") {
				return board.Cell{Row: around[0].Col, Col: around[0].Row}
			}
			return around[0]
		}
	}
	return unknown[p.random.IntN(len(unknown))]
}

// cellSet has room for every board of a check, however it is misread.
type cellSet [32][32]bool

func (s *cellSet) has(cell board.Cell) bool { return s[cell.Row][cell.Col] }

func (p *fakeBot) around(cell board.Cell, among *cellSet) (cells []board.Cell) {
	for next := range p.size.Neighbours(cell) {
		if among.has(next) {
			cells = append(cells, next)
		}
	}
	return cells
}

func (p *fakeBot) spell(cell board.Cell) string {
	p.chosen[cell] = true
	switch p.fault {
	case "swaps cells":
		cell.Row, cell.Col = cell.Col, cell.Row
	case "from 1":
		cell.Row, cell.Col = cell.Row+1, cell.Col+1
	}
	return fmt.Sprintf("open %d %d", cell.Row, cell.Col)
}

func safest(view, risks []string) (best board.Cell) {
	least := 2.0
	for i, word := range risks {
		cell := board.Cell{Row: i / len(view[0]), Col: i % len(view[0])}
		if risk, _ := strconv.ParseFloat(word, 64); view[cell.Row][cell.Col] == '?' && risk < least {
			best, least = cell, risk
		}
	}
	return best
}
