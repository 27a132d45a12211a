package terminal

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sweeplab/sweeplab/internal/insight/handplay"
)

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
		h, err := handplay.Advise(m.ctx, history.After(at.moves))
		return hint{at, h, err}
	}
}

// follow puts the cursor on a hint's cell, and leaves the move to the player.
func (m *model) follow(h hint) {
	if h.err != nil {
		m.notice.text = fmt.Sprintf("No hint: %v.", h.err)
		return
	}
	if m.notice = (notice{h.Text, h.Clues}); h.Safe && m.round.Flags[h.Cell] {
		m.notice.text = "Your flag is wrong: " + h.Text
	}
	m.jump(h.Cell)
}
