package runfolder

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// storedBoard is a board in run.json. One from files holds its layouts, so that
// a run can be verified and replayed wherever it goes.
type storedBoard struct {
	Board   string         `json:"board"`
	Start   string         `json:"start"`
	Hash    string         `json:"sha256,omitempty"`
	Layouts []storedLayout `json:"layouts,omitempty"`
}

type storedLayout struct {
	File   string `json:"file"`
	Height int    `json:"height"`
	Width  int    `json:"width"`
	// Mines has a bit for each cell in row-major order, a byte's highest first, in hex.
	Mines string `json:"mines"`
}

func storeBoard(b board.Board) storedBoard {
	stored := storedBoard{Board: b.Name(), Start: b.Start().String()}
	if list := source.ListOf(b); list != nil {
		stored.Hash = list.Hash()
		for game := range list.Len() {
			stored.Layouts = append(stored.Layouts, storeLayout(list.File(game)))
		}
	}
	return stored
}

func storeLayout(file source.File) storedLayout {
	size := file.Layout.Size()
	bits := make([]byte, (size.Height*size.Width+7)/8)
	for cell := range size.Cells() {
		if i := cell.Row*size.Width + cell.Col; file.Layout.Mine(cell) {
			bits[i/8] |= 0x80 >> (i % 8)
		}
	}
	return storedLayout{file.Name, size.Height, size.Width, hex.EncodeToString(bits)}
}

func (s storedLayout) layout() (board.Layout, error) {
	bits, err := hex.DecodeString(s.Mines)
	if err != nil || min(s.Height, s.Width) < 1 || max(s.Height, s.Width) > board.MaxSide || len(bits) != (s.Height*s.Width+7)/8 {
		return board.Layout{}, errors.New("its mines do not go with its sides")
	}
	var mines []board.Cell
	for i := range s.Height * s.Width {
		if bits[i/8]&(0x80>>(i%8)) != 0 {
			mines = append(mines, board.Cell{Row: i / s.Width, Col: i % s.Width})
		}
	}
	return board.NewLayout(s.Height, s.Width, mines)
}

func (p *Plan) parseBoards() error {
	if len(p.StoredBoards) > limit.Boards {
		return fmt.Errorf("more than %d boards", limit.Boards)
	}
	for _, stored := range p.StoredBoards {
		b, err := stored.board()
		if err != nil {
			return err
		}
		p.Boards = append(p.Boards, b)
	}
	return nil
}

// board reads no file: a stored run may be a stranger's.
func (s storedBoard) board() (board.Board, error) {
	start, err := board.ParseStart(s.Start)
	if err != nil {
		return board.Board{}, err
	}
	if !source.IsFile(s.Board) {
		return source.Parse(s.Board, &start, "")
	}
	list, err := s.list()
	if err != nil {
		return board.Board{}, err
	}
	return list.Board(start)
}

func (s storedBoard) list() (*source.List, error) {
	files := make([]source.File, len(s.Layouts))
	for i, stored := range s.Layouts {
		layout, err := stored.layout()
		if err != nil {
			return nil, fmt.Errorf("layout %.100q: %w", stored.File, err)
		}
		files[i] = source.File{Name: stored.File, Layout: layout}
	}
	list, err := source.NewList(s.Board, files)
	if err == nil && list.Hash() != s.Hash {
		return nil, fmt.Errorf("the layouts of board %s do not have its sha256", s.Board)
	}
	return list, err
}

func (s storedBoard) sameAs(other storedBoard) bool {
	return s.Start == other.Start && s.Hash == other.Hash && (s.Hash != "" || s.Board == other.Board)
}

// changedBoards says how the boards differ from the stored ones.
func changedBoards(boards, old []storedBoard) error {
	for i, was := range old {
		if len(boards) != len(old) || boards[i].Board != was.Board || boards[i].Hash == was.Hash {
			continue
		}
		now, err := boards[i].list()
		then, oldErr := was.list()
		if err == nil && oldErr == nil {
			return fmt.Errorf("its board %s %s", was.Board, now.ChangeFrom(then))
		}
	}
	return fmt.Errorf("its boards are %s, not %s", listBoards(old), listBoards(boards))
}

func listBoards(boards []storedBoard) string {
	names := lists.Map(boards, func(b storedBoard) string { return b.Board + " with start " + b.Start })
	return fmt.Sprintf("[%.300s]", strings.ReplaceAll(strings.Join(names, "; "), " with start contest", ""))
}
