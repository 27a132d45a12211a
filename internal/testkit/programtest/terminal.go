//go:build tools

package programtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/stretchr/testify/require"
)

// Terminal is a window with a tmux server of its own, until the test ends.
type Terminal struct {
	t   *testing.T
	dir string
}

// Button is a mouse button or a turn of the wheel, as xterm numbers them.
type Button int

// The buttons.
const (
	Left      Button = 0
	Middle    Button = 1
	Right     Button = 2
	WheelUp   Button = 64
	WheelDown Button = 65
)

// The shell outlives the program, to keep its last screen and to say how it ended.
const wrapper = `"$@"; printf '\n[exit %d]' $?; read -r _`

// StartTerminal runs a command, in the current folder, in a window of the given size.
// The terminal has 24-bit colour; "env" in front of the command can change
// that. Without tmux on the PATH it skips the test, or fails it if CI is true.
func StartTerminal(t *testing.T, width, height int, command ...string) *Terminal {
	t.Helper()
	Need(t, "tmux")

	dir, err := os.MkdirTemp("", "tmux") //nolint:usetesting // t.TempDir can be too long for a socket
	require.NoError(t, err)
	term := &Terminal{t: t, dir: dir}
	t.Cleanup(func() {
		_ = term.command("kill-server").Run() // it may never have started
		require.NoError(t, os.RemoveAll(dir))
	})
	term.tmux(append([]string{
		"set-option", "-g", "status", "off", ";",
		"new-session", "-d", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height),
		"env", "-u", "NO_COLOR", "-u", "TMUX", "TERM=xterm-256color", "COLORTERM=truecolor", "sh", "-c", wrapper, "sh",
	}, command...)...)
	return term
}

func (term *Terminal) command(args ...string) *exec.Cmd {
	return exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(term.dir, "socket")}, args...)...)
}

func (term *Terminal) tmux(args ...string) string {
	term.t.Helper()
	output, err := term.command(args...).CombinedOutput()
	require.NoError(term.t, err, "tmux %v: %s", args, output)
	return string(output)
}

// Press sends keys by tmux's names for them: a, Space, Enter, Left, NPage, C-c.
func (term *Terminal) Press(keys ...string) {
	term.t.Helper()
	term.tmux(append([]string{"send-keys", "--"}, keys...)...)
}

// Click presses and releases a button over a character, counted from 0.
func (term *Terminal) Click(button Button, x, y int) {
	term.t.Helper()
	event := fmt.Sprintf("\x1b[<%d;%d;%d", button, x+1, y+1)
	events := event + "M"
	if button < WheelUp {
		events += event + "m"
	}
	term.tmux("send-keys", "-l", events)
}

// Resize changes the size of the window.
func (term *Terminal) Resize(width, height int) {
	term.t.Helper()
	term.tmux("resize-window", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
}

// Text returns what the window shows, without spaces at the ends of lines.
func (term *Terminal) Text() string {
	term.t.Helper()
	return term.tmux("capture-pane", "-p")
}

// Styled returns what the window shows, with the escape sequences of its colours.
func (term *Terminal) Styled() string {
	term.t.Helper()
	return term.tmux("capture-pane", "-p", "-e", "-N")
}

// Record begins to copy all that the program writes. The function that it
// returns waits for the program to end, and gives those bytes.
func (term *Terminal) Record() func() string {
	term.t.Helper()
	path := filepath.Join(term.dir, "output")
	term.tmux("pipe-pane", "cat >"+shellquote.Join(path))
	return func() (output string) {
		term.t.Helper()
		require.Eventually(term.t, func() bool {
			data, _ := os.ReadFile(path) // it may not be there yet
			before, _, ended := strings.Cut(string(data), "\r\n[exit ")
			output = before
			return ended
		}, patience, pause)
		return output
	}
}

// Await returns the window's text once it matches a regular expression, in
// which ^ and $ match at each line.
func (term *Terminal) Await(pattern string) string {
	term.t.Helper()
	want := regexp.MustCompile("(?m)" + pattern)
	for deadline := time.Now().Add(patience); ; time.Sleep(pause) {
		text := term.Text()
		if want.MatchString(text) {
			return text
		}
		if time.Now().After(deadline) || exitLine.MatchString(text) {
			require.FailNow(term.t, "the window does not show "+pattern, strings.TrimRight(text, "\n"))
		}
	}
}

var exitLine = regexp.MustCompile(`(?m)^\[exit (\d+)\]$`)

// Wait returns the program's exit status, and the text that it left in the window.
func (term *Terminal) Wait() (status int, text string) {
	term.t.Helper()
	text = term.Await(exitLine.String())
	at := exitLine.FindStringSubmatchIndex(text)
	status, err := strconv.Atoi(text[at[2]:at[3]])
	require.NoError(term.t, err)
	return status, text[:at[0]]
}
