//go:build tools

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

	const hello, welcome = "hello\n", "PRIJAVA USPESNA\n"
	for trouble, says := range map[string][]string{
		"does not answer: start 'cardlab tarok serve'":         nil,
		"did not let you in: Ime must have 1 to 64 characters": {hello},
		"ended the run before any game":                        {hello, welcome + "ADIJO\n"},
		// Another seat forfeits the first game before this one has its cards.
		"has gone away": {hello, welcome + "KONEC_IGRE a forfeit\nZACNI 12 T1 T2 T3 T4 T5 T6 T7 T8 T9 K7 K8 K14\n"},
	} {
		t.Run("the server "+trouble, func(t *testing.T) {
			for _, s := range starters {
				var said strings.Builder
				address := serveBriefly(t, says)
				client := s.connect(t, address)
				client.Stderr = &said
				require.EqualError(t, client.Run(), "exit status 1", s.command)
				assert.Equal(t, fmt.Sprintf("The server at %s %s.\n", address, trouble), regexp.MustCompile(`.*Picked up .*\n`).ReplaceAllString(said.String(), ""), s.command)
			}
		})
	}
}

// serveBriefly awaits one client's reply to each text, and hangs up. With no text it is gone at once.
func serveBriefly(t *testing.T, texts []string) (address string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	if texts == nil {
		listener.Close()
	}
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			replies := bufio.NewScanner(conn)
			for _, text := range texts {
				_, _ = io.WriteString(conn, text) // the client's words show a failure
				replies.Scan()
			}
		}
	}()
	return listener.Addr().String()
}
