//go:build tools

package herc

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// One test has all that needs javac, which is slow to start.
func TestJavaEntry(t *testing.T) {
	programtest.NeedAwkwardJDK(t)
	const seat = 2
	var printed strings.Builder
	entrant, err := ParseBot(t.Context(), "Prvi", Options{Entries: "testdata/contest", Stderr: &printed})
	require.NoError(t, err)
	player, err := entrant.New(t.Context())
	require.NoError(t, err)
	defer player.Close()

	var game Game
	for i := range game.Players {
		game.Players[i], _ = Chooser(first).entrant("first").New(t.Context())
	}
	game.Players[seat] = player
	var callbacks strings.Builder
	moves := 0
	game.Watch = func(turn Turn) {
		if moves++; moves%Seats == 1 {
			fmt.Fprintf(&callbacks, "trick %d\n", turn.Seat)
		}
		if turn.Seat == seat {
			callbacks.WriteString("choose\n")
		} else {
			fmt.Fprintf(&callbacks, "move %d %d\n", turn.Seat, turn.Card)
		}
	}
	play := func() Result {
		result, err := game.play(t.Context())
		require.NoError(t, err)
		return result
	}

	dealer := Shuffled(1)
	for i, want := range []Points{{0, 162, 0, 162}, {0, 76, 0, 76}} { // from the original referee's log
		fmt.Fprintf(&callbacks, "game %d seat %d\n", i+1, seat)
		game.Deal, game.Leader = dealer(), Seat(i)
		assert.Equal(t, Result{Points: want}, play())
		fmt.Fprintln(&callbacks, want)
	}
	twoGames := callbacks.String()

	crash := play()
	require.NotNil(t, crash.Forfeit)
	assert.Equal(t, Points{0, 208, 0, 208}, crash.Points)
	assert.Regexp(t, `OutOfMemoryError.* at s00000001.Stroj_Prvi.novaPartija`, crash.Forfeit.Cause.Error())

	assert.Nil(t, play().Forfeit, "a new JVM takes over")
	player.(*program).tournament = true
	assert.Nil(t, play().Forfeit)

	player.Close()
	got := regexp.MustCompile(`\r|.*Picked up .*\n`).ReplaceAllString(printed.String(), "") // the JVM echoes its variables
	assert.Equal(t, twoGames, got[:min(len(got), len(twoGames))])
	assert.Equal(t, []string{"game 1", "game 2", "game 3", "game 1", "game 1"}, regexp.MustCompile(`game \d`).FindAllString(got, -1))
}

func TestAVirtualThreadEndsWithItsGame(t *testing.T) {
	programtest.NeedVirtualThreads(t)
	dir := programtest.Files{"Stroj_Nit.java": `package s00000002;
import skupno.*;
public class Stroj_Nit implements Stroj {
    public void novaPartija(int seat, MnozicaKart hand) { System.out.println("pid " + ProcessHandle.current().pid()); }
    public void pricetekStiha(int leader) {}
    public void sprejmiPotezo(int seat, Karta card) {}
    public Karta izberiPotezo(long left) { return null; }
    public void rezultat(int[] points) {
        Thread.startVirtualThread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); });
    }
}`}.Folder(t)
	var printed strings.Builder
	var warnings []string
	entrant, err := ParseBot(t.Context(), "Nit", Options{
		Entries: dir, Skupno: "testdata/contest", Stderr: &printed,
		Warn: func(message string) { warnings = append(warnings, message) },
	})
	require.NoError(t, err)
	other := Chooser(first).entrant("first")
	run := Run{Entrants: [...]Entrant{entrant, other, other, other}, Dealer: Shuffled(1), Games: 2}
	require.NoError(t, run.Play(t.Context()))

	pids := regexp.MustCompile(`pid \d+`).FindAllString(printed.String(), -1)
	require.Len(t, pids, 2)
	assert.NotEqual(t, pids[0], pids[1])
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "left threads running")
}
