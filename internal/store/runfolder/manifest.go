package runfolder

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/boards/source"

	"github.com/klauspost/cpuid/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/base/version"
)

// The formats differ only in the column cells. A run has the oldest that will do, so that earlier releases can read it.
const (
	plainFormat  = 1
	cellsFormat  = 2
	newestFormat = cellsFormat
)

const maxSize = 64 << 20

// Manifest is run.json.
type Manifest struct {
	Format  int    `json:"format"`
	Version string `json:"sweeplab"`
	Commit  string `json:"commit,omitempty"`
	Command string `json:"command,omitempty"`
	Plan    Plan   `json:"plan"`
	// Digest is empty until the run is finished.
	Digest  string `json:"digest"`
	Clocked int64  `json:"clocked_games"`
	// Stopped says that a sequential test chose the number of games.
	Stopped bool    `json:"stopped_by_test,omitzero"`
	Machine machine `json:"machine"`
	// Own is the program that played, if the plan has a Go strategy that is not sweeplab's.
	Own *version.Own `json:"own_build,omitempty"`
}

// Plan says which games the run plays.
type Plan struct {
	Title string `json:"title"`
	// Boards is written as StoredBoards. newManifest and readManifest fill in the one from the other.
	Boards       []board.Board `json:"-"`
	StoredBoards []storedBoard `json:"boards"`
	Solvers      []Solver      `json:"solvers"`
	Games        int64         `json:"games"`
	Seed         int64         `json:"seed"`
	Clock        float64       `json:"clock_seconds"`
	Baseline     string        `json:"baseline"`
	// Audit is the version of the stakes, or 0 without an audit.
	Audit int   `json:"audit"`
	Shard Shard `json:"shard,omitzero"`
	// Names has what the user called each board, or "" for its own name. It may be nil.
	Names []string `json:"board_labels,omitempty"`
	// Leading is the measure that the user chose to rank by, if any.
	Leading string `json:"measure,omitempty"`
	Test    *Test  `json:"test,omitempty"`
	// Cells says that games.csv has that column. It is written as the manifest's format.
	Cells bool `json:"-"`
}

// BoardLabels returns what tables call each board.
func (p *Plan) BoardLabels() []string {
	labels := lists.Map(p.Boards, board.Board.Name)
	for i, name := range p.Names {
		labels[i] = cmp.Or(name, labels[i])
	}
	return labels
}

// Rows returns the number of games in all, or in the shard.
func (p *Plan) Rows() int64 { return p.Shard.Rounds(p.Games) * p.RowsPerRound() }

// RowsPerRound counts a game of each solver on each board.
func (p *Plan) RowsPerRound() int64 { return int64(len(p.Boards) * len(p.Solvers)) }

// Shard is part Index of Count, or zero for a whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Rounds returns how many of so many game numbers are the shard's.
func (s Shard) Rounds(games int64) int64 {
	return (games-int64(max(s.Index, 1)))/int64(max(s.Count, 1)) + 1
}

// game returns the number of the shard's n-th game.
func (s Shard) game(n int64) int64 { return n*int64(max(s.Count, 1)) + int64(max(s.Index-1, 0)) }

type machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	Go    string `json:"go"`
}

func (m machine) String() string {
	return strings.TrimPrefix(fmt.Sprintf("%s, %s, %s/%s, %s", m.CPU, english.Count(m.Cores, "core"), m.OS, m.Arch, m.Go), ", ")
}

// newManifest describes an unfinished run of the plan by this build, on this machine.
func newManifest(plan Plan, command string) *Manifest {
	for _, b := range plan.Boards {
		plan.StoredBoards = append(plan.StoredBoards, storeBoard(b))
	}
	build := version.Current()
	m := &Manifest{
		Version: build.Version, Commit: build.Commit, Command: maskCommand(command), Plan: plan,
		Machine: machine{cpuid.CPU.BrandName, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version()},
	}
	if slices.ContainsFunc(plan.Solvers, Solver.IsOwn) {
		m.Own = new(version.CurrentOwn())
	}
	return m
}

// readManifest returns a manifest whose plan has passed its check.
func readManifest(path string) (Manifest, error) {
	var m Manifest
	err := userfile.ReadJSON(path, maxSize, &m, &m.Format, newestFormat)
	if m.Format > newestFormat {
		return m, fmt.Errorf("%w (it was written by %.40s)", err, m.Version)
	} else if err != nil {
		return m, err
	}
	if err := cmp.Or(m.Plan.parseBoards(), m.Plan.Check()); err != nil {
		return m, &userfile.DamageError{Path: path, Err: err}
	}
	m.Plan.Cells = m.Format >= cellsFormat
	m.migrate()
	return m, nil
}

// Test is the sequential test by which compare decides when to stop.
type Test struct {
	Margin float64 `json:"margin"`
	Alpha  float64 `json:"alpha"`
}

// text returns the contents for the file at the path, which readManifest must be able to take.
func (m *Manifest) text(path string) ([]byte, error) {
	m.Format = plainFormat
	if m.Plan.Cells {
		m.Format = cellsFormat
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if len(text) >= maxSize {
		return nil, fmt.Errorf("%s would be larger than %d MiB: use fewer layouts from files", path, maxSize>>20)
	}
	return append(text, '\n'), err
}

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
