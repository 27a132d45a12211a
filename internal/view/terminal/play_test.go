package terminal

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/insight/handplay"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func at(row, col int) board.Cell { return board.Cell{Row: row, Col: col} }

// dealOf reads rows of + and - that are set apart by slashes.
func dealOf(t *testing.T, rows string) handplay.Deal {
	t.Helper()
	layout, err := boardfile.ReadLayout(strings.NewReader(strings.ReplaceAll(rows, "/", "\n")), "rows")
	require.NoError(t, err)
	return handplay.Deal{Layout: layout, Start: board.Start{Rule: board.None}}
}

// send gives the model messages, and after each the answers of the commands that it starts.
func send(m *model, msgs ...tea.Msg) {
	for _, msg := range msgs {
		cmds, isBatch := msg.(tea.BatchMsg)
		if !isBatch {
			_, cmd := m.Update(msg)
			cmds = tea.BatchMsg{cmd}
		}
		for _, cmd := range cmds {
			if cmd != nil {
				send(m, cmd())
			}
		}
	}
}

func key(code rune) tea.Msg { return tea.KeyPressMsg{Code: code} }

func text(m *model) string { return ansi.Strip(m.screen()) }

func firstDeal(t *testing.T, name, rule string) handplay.Deal {
	t.Helper()
	b := boardtest.Board(t, name, rule)
	return handplay.Deal{Title: strings.Repeat("title ", 20), Layout: boardtest.Deal(b, 1), Start: b.Start()}
}

func open(t *testing.T, deal handplay.Deal) *model {
	t.Helper()
	m := newModel(t.Context(), Games{First: deal}, false)
	send(m, tea.WindowSizeMsg{Width: 80, Height: 24})
	return m
}

func TestAnyInputKeepsTheScreenTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	keys := []rune{
		tea.KeyUp, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyPgUp, tea.KeyPgDown, tea.KeyHome, tea.KeyEnd,
		tea.KeySpace, tea.KeySpace, tea.KeyTab, tea.KeyTab, 'f', 'p', 'r', 'n',
	}
	for _, deal := range []handplay.Deal{firstDeal(t, "1x1_0", "none"), firstDeal(t, "1", "contest"), firstDeal(t, "3", "contest"), firstDeal(t, "110x120_1500", "opening@100,105")} {
		m := newModel(t.Context(), Games{First: deal, Another: func() (handplay.Deal, error) { return deal, nil }}, random.IntN(2) == 0)
		for step := range 250 {
			mouse := tea.Mouse{X: random.IntN(100), Y: random.IntN(30), Button: tea.MouseLeft + tea.MouseButton(random.IntN(3))}
			switch kind := random.IntN(10); {
			case step%25 == 0:
				send(m, tea.WindowSizeMsg{Width: 35 + random.IntN(70), Height: 10 + random.IntN(20)})
			case kind < 2:
				send(m, tea.MouseClickMsg(mouse))
			case kind < 3:
				send(m, tea.MouseWheelMsg{Button: tea.MouseWheelUp + tea.MouseButton(random.IntN(4))})
			default:
				send(m, key(keys[random.IntN(len(keys))]))
			}
			checkScreen(t, m)
		}
	}
}

// checkScreen wants it to fit the window, and each number to be where a click on its cell would go.
func checkScreen(t *testing.T, m *model) {
	t.Helper()
	screen, sawCursor := text(m), false
	lines := strings.Split(screen, "\n")
	require.LessOrEqual(t, len(lines), m.port.height, screen)
	require.Contains(t, screen, "quit")
	for y, line := range lines {
		signs := []rune(line)
		require.LessOrEqual(t, len(signs), m.port.width, screen)
		for x := m.port.margin + (m.port.pitch-1)/2; x < len(signs) && !m.port.tooSmall(); x += m.port.pitch {
			cell, onBoard := m.port.cellAt(x, y)
			sawCursor = sawCursor || onBoard && cell == m.cursor
			if number := m.position().Number(cell); onBoard && number > 0 {
				require.Equal(t, strconv.Itoa(number), string(signs[x]), screen)
				require.Equal(t, strconv.Itoa(cell.Row), strings.Fields(line)[0])
			}
		}
	}
	require.NotEqual(t, m.port.tooSmall(), sawCursor, screen)
}

func TestHintsAndOddsIgnoreTheHiddenMinesAndTheFlags(t *testing.T) {
	var screens []string
	for _, layout := range []string{"+---+-", "--+--+"} { // the same to the player
		m := open(t, dealOf(t, layout))
		m.round.Open(at(0, 1))
		m.round.ToggleFlag(at(0, 0))
		send(m, key('p'), key('?'))
		_, screen, _ := strings.Cut(text(m), "Time 0:")
		screens = append(screens, screen[len("00"):])
	}
	assert.Equal(t, screens[0], screens[1])
	assert.Contains(t, screens[0], " ⚑  1  50")
	assert.Contains(t, screens[0], "No cell is safe. A good guess is")
}

func TestHintGivesItsReason(t *testing.T) {
	m := open(t, firstDeal(t, "1", "safe@2,3"))
	send(m, key('?'))
	assert.Contains(t, text(m), "(2, 3) is safe, by the start rule.")

	m = open(t, dealOf(t, "-+-"))
	m.round.Open(at(0, 0))
	m.round.ToggleFlag(at(0, 2))
	send(m, key('?'))
	assert.Contains(t, text(m), "Your flag is wrong: (0, 2) is safe, by the mine count of 1 and the 1 at")
	assert.Equal(t, at(0, 2), m.cursor)
}

func TestLateAnswersAreDropped(t *testing.T) {
	m := open(t, firstDeal(t, "1", "contest"))
	_, hint := m.Update(key('?'))
	_, odds := m.Update(key('p'))
	m.Update(key(tea.KeySpace))
	assert.Contains(t, text(m), "Working out the odds")
	send(m, key(tea.KeyUp), hint(), odds())
	assert.Equal(t, at(3, 4), m.cursor)
	assert.Equal(t, moment{m.round, 1}, m.odds.moment)
	assert.Contains(t, text(m), "Risks are in percent")
}

func TestAFailedDealKeepsTheGame(t *testing.T) {
	m := open(t, dealOf(t, "-+-"))
	m.games.Another = func() (handplay.Deal, error) { return handplay.Deal{}, errors.New("too dense") }
	send(m, key(tea.KeySpace), key('n'))
	assert.Contains(t, text(m), "No new game: too dense.")
	send(m, key('r'))
	assert.Contains(t, m.result(t.Context()), "Outcome: mine", "a game without a move does not count")
}
