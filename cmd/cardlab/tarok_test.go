package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tarokTable is a server on a free loopback port, and its clients, each a process.
type tarokTable struct {
	server    *exec.Cmd
	address   string
	standings strings.Builder
	// log is the server's standard error, where the statistics go.
	log     *bufio.Scanner
	clients []*exec.Cmd
}

// seatTarokClients connects the bots under the names a, b, c and d.
func seatTarokClients(t *testing.T, serve []string, bots ...string) *tarokTable {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(stop)
	table := &tarokTable{server: exec.CommandContext(ctx, "cardlab", append([]string{"tarok", "serve", "--listen", "127.0.0.1:0", "--format", "csv"}, serve...)...)}
	table.server.Stdout = &table.standings
	stderr, err := table.server.StderrPipe()
	require.NoError(t, err)
	table.log = bufio.NewScanner(stderr)
	launch(t, table.server)
	table.address = table.await(t, `^listening on (127\.0\.0\.1:\d+) `)[1]
	for i, bot := range bots {
		table.seat(t, exec.CommandContext(ctx, "cardlab", "tarok", "connect", bot, "--server", table.address, "--name", "abcd"[i:i+1]))
	}
	return table
}

func launch(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
}

func (table *tarokTable) seat(t *testing.T, client *exec.Cmd) {
	t.Helper()
	launch(t, client)
	table.clients = append(table.clients, client)
}

func (table *tarokTable) await(t *testing.T, pattern string) []string {
	t.Helper()
	for wanted := regexp.MustCompile(pattern); table.log.Scan(); {
		if match := wanted.FindStringSubmatch(table.log.Text()); match != nil {
			return match
		}
	}
	require.FailNow(t, "the server never said "+pattern)
	return nil
}

// finish waits for a clean end of the server and of the clients, and returns
// each entrant's rank, total, games, declared, made and forfeits.
func (table *tarokTable) finish(t *testing.T, clients []*exec.Cmd) map[string][]string {
	t.Helper()
	for table.log.Scan() {
		assert.NotContains(t, table.log.Text(), "cardlab:")
	}
	require.NoError(t, table.server.Wait())
	for _, client := range clients {
		require.NoError(t, client.Wait())
	}
	return tarokStandings(t, strings.NewReader(table.standings.String()))
}

func tarokStandings(t *testing.T, text io.Reader) map[string][]string {
	t.Helper()
	rows, err := csv.NewReader(text).ReadAll()
	require.NoError(t, err)
	standings := map[string][]string{}
	for _, row := range rows[1:5] {
		standings[row[1]] = append(row[:1:1], row[7:]...)
	}
	return standings
}

// dumbStandings returns those of one of four dumb bots in a tournament, which are all the same.
func dumbStandings(t *testing.T, flags ...string) []string {
	t.Helper()
	text, err := exec.CommandContext(t.Context(), "cardlab", append([]string{"tarok", "tournament", "dumb", "--format", "csv"}, flags...)...).Output()
	require.NoError(t, err)
	return tarokStandings(t, strings.NewReader(string(text)))["dumb"]
}

func TestTarokOverTCPIsTheSameAsInProcess(t *testing.T) {
	table := seatTarokClients(t, []string{"-s", "3", "-q"}, "dumb", "dumb", "dumb", "dumb")
	remote := table.finish(t, table.clients)
	local := dumbStandings(t, "-n", "1", "-s", "3")
	assert.NotEqual(t, "0", local[1])
	assert.Equal(t, map[string][]string{"a": local, "b": local, "c": local, "d": local}, remote)
}

func TestTarokTournamentStopsWithoutAKilledClient(t *testing.T) {
	results := filepath.Join(t.TempDir(), "results.csv")
	// The server stops when its unread statistics fill the pipe, long before the
	// last game. So the kill lands mid-tournament, however late it comes.
	table := seatTarokClients(t, []string{"-s", "1", "-n", "12", "--csv", results}, "strong:samples=1", "random", "dumb", "dumb")
	table.await(t, `^Game 30: `)
	require.NoError(t, table.clients[3].Process.Kill())
	table.await(t, `^cardlab: deal \d+: d cannot play on: it disconnected$`)
	require.EqualError(t, table.server.Wait(), "exit status 1")
	assert.Empty(t, table.standings.String())
	rows, err := os.ReadFile(results)
	require.NoError(t, err)
	assert.LessOrEqual(t, strings.Count(string(rows), ",forfeit,"), 1, "it loses no game but the one that it was in")
}

func TestTarokServerMixesClientsAndBotsAtOneTable(t *testing.T) {
	table := seatTarokClients(t, []string{"--games", "3", "--clients", "1", "random"}, "strong:samples=1")
	standings := table.finish(t, table.clients)
	for _, name := range []string{"a", "random", "dumb", "dumb (2)"} {
		require.Contains(t, standings, name)
		assert.Equal(t, []string{"3", "0"}, []string{standings[name][2], standings[name][5]}, name)
	}
}

// A player that was written to the contest's rules takes its arguments by position.
func TestTarokStartersHaveTheRulesOrderOfArguments(t *testing.T) {
	rules := map[string]string{
		"zacniIgro":     "hand",
		"zalozi":        "hand groups",
		"zacniRedniDel": "seat declarer contract untaken taken",
		"vrziKarto":     "hand table leader",
		"konecKroga":    "won leader winner table",
		"konecIgre":     "reason",
	}
	argument := regexp.MustCompile(`\b(hand|groups|seat|declarer|contract|untaken|taken|table|leader|won|winner|reason)\b`)
	for _, file := range []string{"python/igralec.py", "java/Igralec.java", "cpp/igralec.hpp", "csharp/Igralec.cs"} {
		source, err := os.ReadFile(filepath.Join("../../examples/tarok", file))
		require.NoError(t, err)
		for callback, want := range rules {
			signature := regexp.MustCompile(callback + `\([^)]*\)`).FindString(string(source))
			assert.Equal(t, want, strings.Join(argument.FindAllString(signature, -1), " "), "%s in %s", callback, file)
		}
	}
}
