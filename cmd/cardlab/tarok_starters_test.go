package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// strict holds the flags that make a compiler's warnings errors.
var strict = map[string]string{"javac": "-Xlint -Werror --release 11", "g++": "-Wall -Wextra -Wpedantic -Wconversion -Werror", "mcs": "-warn:4 -warnaserror"}

// A starter is a built client, and the manual's command that connects it.
type starter struct{ dir, command string }

func (s starter) connect(t *testing.T, address string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec "+s.command+" "+address)
	cmd.Dir, cmd.Env = s.dir, append(cmd.Environ(), "PYTHONWARNINGS=error")
	return cmd
}

// buildStarters follows the manual's table.
func buildStarters(t *testing.T) (starters []starter) {
	programtest.NeedPython(t)
	for _, program := range []string{"sh", "javac", "g++", "mcs", "mono"} {
		programtest.Need(t, program)
	}
	manual, err := os.ReadFile("../../docs/cards/tarok.md")
	require.NoError(t, err)
	for _, row := range regexp.MustCompile("(?m)^\\| `(python|java|cpp|csharp)` \\|.*\\| (?:`(\\S+) (.*)`, then )?`(.*)` \\|").FindAllStringSubmatch(string(manual), -1) {
		folder, compiler, arguments := row[1], row[2], row[3]
		s := starter{t.TempDir(), row[4]}
		require.NoError(t, os.CopyFS(s.dir, os.DirFS(filepath.Join("../../examples/tarok", folder))))
		if compiler != "" {
			said, err := starter{s.dir, compiler + " " + strict[compiler]}.connect(t, arguments).CombinedOutput()
			require.NoError(t, err, "%s", said)
		}
		starters = append(starters, s)
	}
	require.Len(t, starters, 4)
	return starters
}

// One test has all that needs the compilers.
func TestTarokStarters(t *testing.T) {
	t.Parallel()
	starters := buildStarters(t)

	t.Run("play a tournament as dumb does", func(t *testing.T) {
		table := seatTarokClients(t, []string{"-s", "3", "-n", "2", "-q"})
		for _, s := range starters {
			table.seat(t, s.connect(t, table.address))
		}
		dumb := dumbStandings(t, "-s", "3", "-n", "2")
		assert.Equal(t, "0", dumb[5], "forfeits")
		assert.Equal(t, map[string][]string{"Python": dumb, "Java": dumb, "C++": dumb, "C#": dumb}, table.finish(t, table.clients))
	})

	for _, s := range starters {
		t.Run(s.command+" says what became of the server", func(t *testing.T) {
			listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
			require.NoError(t, err)
			go leaveAfterABid(listener)
			for _, trouble := range []string{"has gone away", "does not answer: start 'cardlab tarok serve'"} {
				var said strings.Builder
				client := s.connect(t, listener.Addr().String())
				client.Stderr = &said
				require.EqualError(t, client.Run(), "exit status 1")
				assert.Equal(t, fmt.Sprintf("The server at %v %s.\n", listener.Addr(), trouble), regexp.MustCompile(`.*Picked up .*\n`).ReplaceAllString(said.String(), ""))
			}
		})
	}
}

// leaveAfterABid serves one client, whose first game another seat forfeits before it has its cards.
func leaveAfterABid(listener net.Listener) {
	conn, err := listener.Accept()
	if listener.Close(); err != nil {
		return
	}
	defer conn.Close()
	replies := bufio.NewScanner(conn)
	for _, lines := range []string{"hello\n", "PRIJAVA USPESNA\nKONEC_IGRE a forfeit\nZACNI 12 T1 T2 T3 T4 T5 T6 T7 T8 T9 K7 K8 K14\n"} {
		_, _ = io.WriteString(conn, lines) // the client's words show a failure
		replies.Scan()
	}
}
