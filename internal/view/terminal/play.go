package terminal

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/insight/handplay"
	"github.com/sweeplab/sweeplab/internal/study/person"
)

// Games says what a person plays.
type Games struct {
	First handplay.Deal
	// Another deals the further games, unless it is nil.
	Another func() (handplay.Deal, error)
	// Run, unless it is nil, keeps the first attempt at each.
	Run *person.Run
}

// Play lets a person play on the whole screen until they quit, and returns how their last game with a move in it went.
func Play(ctx context.Context, games Games) (string, error) {
	background, stop := context.WithCancel(ctx)
	m := newModel(background, games, os.Getenv("NO_COLOR") == "")
	err := takeOver(ctx, m, m.colour, "pipe the moves in to play line by line")
	stop()
	m.save() // a game that was left, in whatever way
	if err := cmp.Or(m.unsaved, err); err != nil {
		return "", err
	}
	return m.result(ctx), nil
}

func (m *model) result(ctx context.Context) string {
	r := m.round
	if r.Moves() == 0 && m.previous != nil {
		r = m.previous
	}
	review := r.Review(ctx)
	var text strings.Builder
	fmt.Fprintln(&text, r.Deal.Title)
	if r.Moves() > 0 {
		fmt.Fprintln(&text, review.Summary(""))
	}
	for _, g := range review.Risks {
		fmt.Fprintln(&text, g)
	}
	return text.String() + resultText(r.Position(), r.Outcome, r.Deal.Board.Weight())
}

// model is the screen's state. Counting layouts can take seconds on a large
// board, so it happens in commands, which replay a copy of the history.
type model struct {
	ctx    context.Context
	games  Games
	colour bool

	counts, hinted bool  // the round is yet to go into the run; it has had a hint or odds
	unsaved        error // why a round could not

	round, previous *handplay.Round
	cursor          board.Cell
	port            viewport
	notice          notice

	overlay  bool
	odds     odds // may lag behind the moment shown
	weighing bool

	verdict *handplay.Review // nil until the game is over and judged
	// visited is the number of the risk on show, from 1, and past the position before it.
	visited int
	past    board.Position
}

// A notice is a message that lasts until the next key or click.
type notice struct {
	text  string
	clues []board.Cell // stand out on the board
}

// A moment is a position in a round: the one after so many moves.
type moment struct {
	round *handplay.Round
	moves int
}

// What commands answer with.
type (
	odds struct {
		moment
		analysis *analysis.Analysis
		err      error
	}
	judged struct {
		round  *handplay.Round
		review handplay.Review
	}
	dealt struct {
		after *handplay.Round
		deal  handplay.Deal
		err   error
	}
	tick struct{}
)

func newModel(ctx context.Context, games Games, colour bool) *model {
	m := &model{ctx: ctx, games: games, colour: colour}
	m.beginFresh(games.First)
	return m
}

// beginFresh begins the first attempt at a game.
func (m *model) beginFresh(deal handplay.Deal) {
	m.begin(deal)
	m.counts = m.games.Run != nil
	m.overlay = m.overlay && !m.barsHints()
	m.hinted = m.overlay
}

func (m *model) barsHints() bool { return m.counts && !m.games.Run.AllowsHints() }

// save adds the round to the run, if it counts. If it cannot, the program ends.
func (m *model) save() tea.Cmd {
	if !m.counts || m.round.Moves() == 0 {
		return nil
	}
	m.counts = false
	m.unsaved = m.games.Run.Add(m.ctx, m.round.Transcript, m.round.Elapsed(), m.hinted)
	if m.unsaved != nil {
		return tea.Quit
	}
	return nil
}

func (m *model) begin(deal handplay.Deal) {
	m.round, m.previous = handplay.NewRound(deal), m.round
	m.odds, m.verdict, m.visited, m.notice = odds{}, nil, 0, notice{}
	m.cursor = deal.Start.Cell
	if deal.Start.Rule == board.None {
		m.cursor = m.round.Size().Centre()
	}
	m.resize(m.port.width, m.port.height)
}

func (m *model) resize(width, height int) {
	m.port = newViewport(m.round.Size(), width, height)
	m.port.centre(m.cursor)
}

func (m *model) Init() tea.Cmd { return nextTick() }

// nextTick keeps the clock on the screen running.
func nextTick() tea.Cmd {
	return tea.Tick(time.Second/4, func(time.Time) tea.Msg { return tick{} })
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	wasOver := m.round.Over()
	cmd := m.handle(msg)
	if m.round.Over() && !wasOver {
		cmd = tea.Batch(cmd, m.save(), m.judge())
	}
	return m, tea.Batch(cmd, m.weigh())
}

func (m *model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return m.press(msg)
	case tea.MouseClickMsg:
		m.click(msg.Mouse())
	case tea.MouseWheelMsg:
		m.wheel(msg.Mouse())
	case tea.WindowSizeMsg:
		m.resize(msg.Width, msg.Height)
	case tick:
		return nextTick()
	case odds:
		m.weighing = false
		if msg.round == m.round {
			m.odds = msg
		}
	case hint:
		if msg.moment == m.shown() && !m.round.Over() {
			m.follow(msg)
		}
	case judged:
		if msg.round == m.round {
			m.verdict = &msg.review
		}
	case dealt:
		if msg.after == m.round && msg.err != nil {
			m.notice.text = fmt.Sprintf("No new game: %v.", msg.err)
		} else if msg.after == m.round {
			m.beginFresh(msg.deal)
		}
	}
	return nil
}

// shown is the moment on the screen.
func (m *model) shown() moment {
	if m.visited > 0 {
		return moment{m.round, m.verdict.Risks[m.visited-1].Before}
	}
	return moment{m.round, m.round.Moves()}
}

func (m *model) position() board.Position {
	if m.visited > 0 {
		return m.past
	}
	return m.round.Position()
}

func (m *model) showsOdds() bool { return m.visited > 0 || m.overlay && !m.round.Over() }

// weigh works out the odds that the screen lacks, for one moment at a time.
func (m *model) weigh() tea.Cmd {
	at, history := m.shown(), m.round.History
	if !m.showsOdds() || m.weighing || m.odds.moment == at {
		return nil
	}
	m.weighing = true
	return func() tea.Msg {
		a, err := history.Analyse(at.moves)
		return odds{at, a, err}
	}
}

func (m *model) jump(cell board.Cell) {
	m.cursor = cell
	m.port.centre(cell)
}

func (m *model) judge() tea.Cmd {
	round, history := m.round, m.round.History
	return func() tea.Msg { return judged{round, history.Review(m.ctx)} }
}

// visit steps through the risks, in a ring that includes the end of the game.
func (m *model) visit(step int) {
	if m.verdict == nil {
		return
	}
	ring := len(m.verdict.Risks) + 1
	m.visited = (m.visited + step + ring) % ring
	if m.visited == 0 {
		m.jump(m.round.Last)
		return
	}
	g := m.verdict.Risks[m.visited-1]
	m.past = m.round.Before(g.Before)
	m.jump(g.Cell)
}

func (m *model) dealAnother() tea.Cmd {
	round := m.round
	m.notice.text = "Dealing…"
	return func() tea.Msg {
		deal, err := m.games.Another()
		return dealt{round, deal, err}
	}
}

// A hint is a good move at some moment.
type hint struct {
	moment
	handplay.Hint
	err error
}

func (m *model) askHint() tea.Cmd {
	at, history := m.shown(), m.round.History
	m.notice.text = "Thinking…"
	return func() tea.Msg {
		h, err := handplay.Advise(m.ctx, history.Before(at.moves))
		return hint{at, h, err}
	}
}

// follow puts the cursor on a hint's cell, and leaves the move to the player.
func (m *model) follow(h hint) {
	if h.err != nil {
		m.notice.text = fmt.Sprintf("No hint: %v.", h.err)
		return
	}
	m.notice = notice{h.Words(m.round.Flags), h.Clues}
	m.jump(h.Cell)
}
