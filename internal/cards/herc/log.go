package herc

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// Log appends games to a file in the original referee's words. Each game is
// one write at its end, so a run that is stopped leaves whole games only.
type Log struct {
	file  *os.File
	block []byte
}

// OpenLog creates the file if need be.
func OpenLog(path string) (*Log, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write the log: %w", err)
	}
	return &Log{file: file}, nil
}

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }

func (l *Log) line(format string, args ...any) {
	l.block = append(fmt.Appendf(l.block, format, args...), '\n')
}

// Dealt starts a game's block.
func (l *Log) Dealt(number int64, names [Seats]string, deal Deal) {
	l.block = l.block[:0]
	l.line("<<<\n# Partija %d", number)
	for seat, name := range names {
		l.line("# Igralec [%d]: %s", seat, strings.Join(strings.Fields(name), " ")) // a command may hold line breaks
	}
	l.line("# Razporeditev: %v", deal)
}

// Played adds a move.
func (l *Log) Played(turn Turn) {
	const localTime = "2006-01-02T15:04:05.000000000"
	l.line("- [%d] %v %s %s", turn.Seat, turn.Card, turn.Asked.Format(localTime), turn.Answered.Format(localTime))
	if trick := turn.Completed; trick != nil {
		l.line("= [%d] pobral %d", trick.Best().Seat, trick.Value())
	}
}

// Ended writes the block.
func (l *Log) Ended(result Result, totals Points) error {
	l.line("# Izid: %s", outcome(result.Forfeit))
	l.line("# Dobljene točke: %v\n# Skupne točke: %v\n>>>\n", result.Points, totals)
	if written, err := l.file.Write(l.block); err != nil {
		if written > 0 && l.takeBack(written) != nil {
			err = fmt.Errorf("%w, and its last game is incomplete", err)
		}
		return fmt.Errorf("cannot write the log: %w", err)
	}
	return nil
}

// takeBack removes the part of a block that fitted on a full disk.
func (l *Log) takeBack(written int) error {
	end, err := l.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return os.Truncate(l.file.Name(), end-int64(written)) // Windows cannot truncate through an appending handle
}

func outcome(f *Forfeit) string {
	switch {
	case f == nil:
		return "regularen"
	case f.Offence == Timeout:
		return fmt.Sprintf("igralec [%d] je prekoračil časovno omejitev", f.Seat)
	case f.Offence == Crash:
		return fmt.Sprintf("igralec [%d] je odigral neveljavno potezo (null)", f.Seat)
	}
	return fmt.Sprintf("igralec [%d] je odigral neveljavno potezo (%v)", f.Seat, f.Card)
}

func (p Points) String() string { return fmt.Sprintf("[%d, %d, %d, %d]", p[0], p[1], p[2], p[3]) }
