package tarok

import (
	"context"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience is a limit that no test should reach.
const patience = time.Minute

// listen takes a free loopback port. Tests connect to nothing else.
func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}

// dial connects a client that the test speaks for, and sends its lines ahead.
func dial(t *testing.T, listener net.Listener, text string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", listener.Addr().String())
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(patience)))
	write(t, conn, text)
	return conn
}

func write(t *testing.T, conn net.Conn, text string) {
	t.Helper()
	_, err := io.WriteString(conn, text)
	require.NoError(t, err)
}

// heard returns all that the other end sends until it hangs up.
func heard(conn net.Conn) string {
	text, _ := io.ReadAll(conn)
	return string(text)
}

func gather(ctx context.Context, t *testing.T, listener net.Listener, n int) *Clients {
	t.Helper()
	clients, err := Lobby{Clients: n, Wait: patience, LoginTime: patience, Log: io.Discard}.Gather(ctx, listener)
	require.NoError(t, err)
	t.Cleanup(clients.Dismiss)
	return clients
}

func stacked(t *testing.T) shuffledDeck {
	t.Helper()
	p := parse(`54
		K7 K8 K9 K10 K11 K12 K13 K14 T1 T2 T3 T4
		S7 S8 S9 S10 S11 S12 S13 S14 T5 T6 T7 T8
		R7 R8 R9 R10 R11 R12 R13 R14 T9 T10 P7 P8
		T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 T22
		P9 P10 P11 P12 P13 P14`)
	deal := shuffledDeck(p.cards(0, deckSize))
	require.NoError(t, p.finish())
	return deal
}

// playLast has the one client play in seat 3 against dumb bots, and returns the outcome.
func playLast(t *testing.T, clients *Clients, clock time.Duration) string {
	t.Helper()
	dumb := dumbEntrant.New(0)
	return playGame(stacked(t), [Seats]Bot{dumb, dumb, dumb, clients.Entrants(clock)[0].New(0)}).outcome()
}

func TestTheServerSaysExactlyThis(t *testing.T) {
	listener := listen(t)
	conn := dial(t, listener, "AVE Ana Č\r\nPREDLAGAM N2S\r\nLEZIM  2 P12 P11 2 P11 T11 \nMHM\nVRZEM T22\nMHM\nVRZEM T11\n")
	clients := gather(t.Context(), t, listener, 1)
	assert.Equal(t, "Ana Č", clients.Entrants(patience)[0].Name)
	playLast(t, clients, patience)
	clients.Dismiss()
	assert.Equal(t, `cardlab tarok
PRIJAVA USPESNA
ZACNI 12 T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 T22
ZALOZI 3 2 P9 P10 2 P11 P12 2 P13 P14
IGRAJ 3 3 N2S 4 P9 P10 P13 P14 2 P11 P12
VRZI 0 3 K7 T5 T9
POVZETEK 0 3 4 K7 T5 T9 T22
VRZI 3 0
KONEC_IGRE seat_3_forfeits_played_T11_which_it_does_not_hold
ADIJO
`, heard(conn))
}

const (
	dealt    = "ZACNI 12 K14 K7 K8 K9 S7 S8 S9 R7 R8 R9 T1 T2\n"
	talon    = "ZALOZI 2 3 P7 P8 P9 3 T20 T21 T22\n"
	contract = "IGRAJ 0 0 N3K 3 P7 P8 P9 3 T20 T21 T22\n"
)

// joinScripted connects dumb to a server that sends the text and no more.
func joinScripted(t *testing.T, text string) (replies string, games int, err error) {
	t.Helper()
	listener := listen(t)
	var client sync.WaitGroup
	client.Go(func() { games, err = Connect(t.Context(), listener.Addr().String(), dumbEntrant, 1) })
	conn, failure := listener.Accept()
	require.NoError(t, failure)
	defer conn.Close()
	write(t, conn, text)
	_ = conn.(*net.TCPConn).CloseWrite() // the client may have hung up already
	replies = heard(conn)
	client.Wait()
	return replies, games, err
}

func TestTheClientSaysExactlyThis(t *testing.T) {
	replies, games, err := joinScripted(t, "Pozdravljen!\r\nPRIJAVA USPESNA\r\n"+dealt+talon+contract+
		"VRZI 0 0\nPOVZETEK 0 1 4 K14 T3 K10 K11\nVRZI 1 3 K12 K13 T4\nKONEC_IGRE kar tako\n"+dealt+"ADIJO\n")
	require.NoError(t, err)
	assert.Equal(t, 2, games)
	assert.Equal(t, "AVE dumb\nPREDLAGAM N3K\nLEZIM 3 T20 T21 T22 3 K7 K8 K9\nMHM\nVRZEM K14\nMHM\nVRZEM T1\nPREDLAGAM N3K\n", replies)
}

func TestTheClientExplainsABadServer(t *testing.T) {
	const in = "hello\nPRIJAVA USPESNA\n"
	for text, cause := range map[string]string{
		"hello\nNE\n":                              `sent "NE": want PRIJAVA USPESNA`,
		in + dealt:                                 "disconnected",
		in + "VRZI 0 0\n":                          "no such line at this point",
		in + "ZACNI 1 K7\n":                        `"1" is not a count of cards from 12 to 12`,
		in + dealt + "ZALOZI 0\n":                  "not a count of groups",
		in + dealt + contract + "VRZI 4 0\n":       `"4" is not a seat`,
		in + strings.Repeat("x", maxLine+1):        "more than 4096 bytes",
		in + strings.Replace(dealt, "K7", "K8", 1): "a card is repeated",
	} {
		_, _, err := joinScripted(t, text)
		assert.ErrorContains(t, err, cause)
	}
}

func TestABadReplyCostsOneGame(t *testing.T) {
	listener := listen(t)
	conn := dial(t, listener, "AVE a\n")
	clients := gather(t.Context(), t, listener, 1)
	for replies, cause := range map[string]string{
		"\n":                            `sent "": PREDLAGAM is missing`,
		"MHM\n":                         `sent "MHM": want PREDLAGAM`,
		"PREDLAGAM N3X\n":               `"N3X" is not a bid`,
		"PREDLAGAM N3K \x1b[2J\n":       `"\x1b[2J" is a word too many`,
		"PREDLAGAM S1X\nLEZIM -1\n":     `"-1" is not a count of cards`,
		"PREDLAGAM S1X\nLEZIM 1 P9 1\n": "a card is missing",
		"PREDLAGAM N3K\nOK\n":           "want MHM",
		"PREDLAGAM N3K\nMHM\nVRZEM 5\n": `"5" is not a card`,
	} {
		write(t, conn, replies)
		assert.Contains(t, playLast(t, clients, patience), cause)
	}
}

func TestALostClientForfeitsOneGameAndIsThenAbsent(t *testing.T) {
	for cause, act := range map[string]func(net.Conn){
		"disconnected":                        func(conn net.Conn) { conn.Close() },
		"sent a line of more than 4096 bytes": func(conn net.Conn) { write(t, conn, strings.Repeat("x", maxLine)) },
	} {
		listener := listen(t)
		conn := dial(t, listener, "AVE a\n")
		clients := gather(t.Context(), t, listener, 1)
		act(conn)
		assert.Equal(t, "seat 3 forfeits: "+cause, playLast(t, clients, patience))
		_, err := clients.Entrants(patience)[0].New(0).Bid(nil)
		assert.ErrorIs(t, err, errAbsent)
	}
}

func TestALateClientPlaysOnAndAStalledOneIsDropped(t *testing.T) {
	const short, late = 20 * time.Millisecond, "seat 3 forfeits: ran out of time"
	listener := listen(t)
	conn := dial(t, listener, "AVE a\nPREDLAGAM N")
	clients := gather(t.Context(), t, listener, 1)
	assert.Equal(t, late, playLast(t, clients, short))
	write(t, conn, "3K\nPREDLAGAM N3K\nMHM\nVRZEM K7\n")
	assert.Contains(t, playLast(t, clients, patience), "played K7")

	assert.Equal(t, late, playLast(t, clients, short))
	_, err := clients.Entrants(short)[0].New(0).Bid(nil)
	assert.ErrorIs(t, err, errAbsent)
	assert.NotContains(t, heard(conn), goodbye)
}

func TestTheClockRunsThroughAGame(t *testing.T) {
	listener := listen(t)
	conn := dial(t, listener, "AVE a\n")
	bot := gather(t.Context(), t, listener, 1).Entrants(patience)[0].New(0).(*remote)
	for range 2 {
		before := bot.left
		time.AfterFunc(20*time.Millisecond, func() { _, _ = io.WriteString(conn, "MHM\n") })
		require.NoError(t, bot.Start(Contract{}))
		assert.Less(t, bot.left, before)
	}
}

type signal chan string

func (s signal) Write(line []byte) (int, error) { s <- string(line); return len(line), nil }

func TestStrangersTakeNoSeat(t *testing.T) {
	listener, log := listen(t), make(signal, 1)
	var clients *Clients
	var err error
	var server sync.WaitGroup
	server.Go(func() { clients, err = Lobby{2, patience, patience, log}.Gather(t.Context(), listener) })
	silent := dial(t, listener, "")
	for _, c := range [][2]string{
		{"HELLO\n", "want AVE"},
		{"AVE\n", "1 to 64 characters"},
		{"AVE " + strings.Repeat("ž", 65) + "\n", "1 to 64 characters"},
		{"AVE z\x1b\xffz\n", "z ?z joined (1 of 2)"},
		{"AVE a\n", "a joined (2 of 2)"},
	} {
		dial(t, listener, c[0])
		assert.Contains(t, <-log, c[1])
	}
	server.Wait()
	require.NoError(t, err)
	defer clients.Dismiss()
	assert.Equal(t, "a", clients.Entrants(patience)[0].Name)
	assert.NotContains(t, heard(silent), welcome)
}

func TestTheLobbyDoesNotWaitForEver(t *testing.T) {
	_, err := Lobby{1, time.Millisecond, patience, io.Discard}.Gather(t.Context(), listen(t))
	require.EqualError(t, err, "only 0 of 1 clients joined within 1ms")

	listener, log := listen(t), make(signal, 1)
	ctx, stop := context.WithCancel(t.Context())
	var server sync.WaitGroup
	server.Go(func() { _, err = Lobby{1, patience, time.Millisecond, log}.Gather(ctx, listener) })
	dial(t, listener, "")
	assert.Contains(t, <-log, "ran out of time")
	stop()
	server.Wait()
	assert.ErrorIs(t, err, context.Canceled)
}

func TestEndingTheRunEndsTheWaitForAReply(t *testing.T) {
	listener := listen(t)
	dial(t, listener, "AVE a\n")
	ctx, stop := context.WithCancel(t.Context())
	clients := gather(ctx, t, listener, 1)
	stop()
	assert.Contains(t, playLast(t, clients, patience), "disconnected")
}

// Addresses are only parsed here.
func TestAddressesAreOnLoopbackUnlessTheyNameAHost(t *testing.T) {
	for text, want := range map[string]string{"7": "127.0.0.1:7", ":0": "127.0.0.1:0", "[::1]:7": "[::1]:7", "referee.example:7": "referee.example:7"} {
		got, err := ParseAddress(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "localhost", "a:", ":65536", "::1", ":-1"} {
		_, err := ParseAddress(text)
		assert.ErrorContains(t, err, "is not an address", text)
	}
}

func FuzzClient(f *testing.F) {
	f.Add(dealt + talon + contract + "VRZI 0 0\nPOVZETEK 0 1 4 K14 T3 K10 K11\nVRZI 1 3 K12 K13 T4\nKONEC_IGRE x")
	f.Add(dealt + "IGRAJ 1 0 S1X 5 P7 P8 P9 T20 T21 1 T22\nVRZI 0 1 S14")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"dumb", "random", "strong:samples=1"} {
			entrant, err := ParseBot(name)
			require.NoError(t, err)
			c := client{entrant: entrant}
			for line := range strings.Lines(text) {
				if _, err := c.answer(strings.TrimSpace(line)); err != nil {
					assert.NotContains(t, err.Error(), "\n")
					break
				}
			}
		}
	})
}
