package poker

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func answers(j Judge, input string) (string, error) {
	var out strings.Builder
	err := j.Run(strings.NewReader(input), &out)
	return out.String(), err
}

// lines turns each " / " into a line break, and ends the last line.
func lines(text string) string { return strings.ReplaceAll(text, " / ", "\n") + "\n" }

const firstWins = "3d 3h\nAc Ts\nQd 8s 2c 4c Kh\n"

func TestReferenceShowdowns(t *testing.T) {
	for _, players := range []int{2, 3, 8} {
		got, err := answers(Judge{Players: players}, readReference(t, fmt.Sprintf("poker-%dp.in", players)))
		require.NoError(t, err)
		assert.Equal(t, readReference(t, fmt.Sprintf("poker-%dp.out", players)), got)
	}
}

func deckOf(rankLetters, suitLetters string) (cards []string) {
	for _, rank := range rankLetters {
		for _, suit := range suitLetters {
			cards = append(cards, string(rank)+string(suit))
		}
	}
	return cards
}

// deal shuffles the cards, and writes a showdown of the first ones.
func deal(random *rand.Rand, cards []string, players int) string {
	random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	var text strings.Builder
	for hole := range slices.Chunk(cards[:2*players], 2) {
		text.WriteString(strings.Join(hole, " ") + "\n")
	}
	return text.String() + strings.Join(cards[2*players:][:5], " ") + "\n"
}

// Short decks make the rare categories, and their ties, common.
func TestJudgeAgreesWithBestOf21(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 21))
	seen := make(map[string]bool)
	for _, cards := range [][]string{deckOf("23456789TJQKA", "hdsc"), deckOf("23456789TJQKA", "dc"), deckOf("KA2345", "hdsc")} {
		for players := MinPlayers; players <= MaxPlayers; players++ {
			var input strings.Builder
			var deals [][]string
			for range 150 {
				input.WriteString(deal(random, cards, players))
				deals = append(deals, slices.Clone(cards))
			}
			output, err := answers(Judge{Players: players, Explain: true}, input.String())
			require.NoError(t, err)
			got := slices.Collect(slices.Chunk(strings.Split(strings.TrimSpace(output), "\n"), players+1))
			require.Len(t, got, len(deals))
			for i, dealt := range deals {
				var hands []strength
				for p := range players {
					seven := slices.Concat(dealt[2*p:][:2], dealt[2*players:][:5])
					best := oracleSeven(seven)
					hands, seen[oracleCategories[best[0]]] = append(hands, best), true

					shown, ok := strings.CutPrefix(got[i][p], fmt.Sprintf("Player %d: %s ", p+1, oracleCategories[best[0]]))
					require.True(t, ok, "%v: %s", seven, got[i][p])
					picked := strings.Fields(shown)
					require.Equal(t, best, oracleFive(picked), seven)
					require.Len(t, slices.DeleteFunc(seven, func(c string) bool { return slices.Contains(picked, c) }), 2)
				}
				require.Equal(t, oracleVerdict(hands), got[i][players], dealt)
			}
		}
	}
	assert.Len(t, seen, len(oracleCategories))
}

func TestExplanationsShowTheCardsInTheOrderCompared(t *testing.T) {
	for input, want := range map[string]string{
		"Ah 2d / 6c Kd / 3s 4s 5h Kc Qd": "Player 1: Straight 5h 4s 3s 2d Ah / Player 2: Pair Kd Kc Qd 6c 5h / Player 1",
		"Ah 2d / 2c 2s / 3s 4s Jh Kc Qd": "Player 1: High card Ah Kc Qd Jh 4s / Player 2: Pair 2s 2c Kc Qd Jh / Player 2",
		"9d 9h / 4c 2h / 4h 4s 9c Kh Th": "Player 1: Full house 9h 9d 9c 4h 4s / Player 2: Three of a kind 4h 4s 4c Kh Th / Player 1",
		"Kd 2h / Ad 3d / Kh 4h 9h Th 9d": "Player 1: Flush Kh Th 9h 4h 2h / Player 2: Pair 9h 9d Ad Kh Th / Player 1",
	} {
		got, err := answers(Judge{Players: 2, Explain: true}, lines(input))
		require.NoError(t, err)
		assert.Equal(t, lines(want), got)
	}
}

func TestLayoutDoesNotMatter(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(firstWins)
	require.NoError(t, err)
	for name, input := range map[string]string{
		"CRLF":            strings.ReplaceAll(firstWins, "\n", "\r\n"),
		"padding":         " \t3d\t\r 3h \nAc  Ts\t\n\rQd 8s 2c 4c Kh \r\n",
		"C's white space": "\f\n3d\v3h\f\n\vAc\fTs\nQd 8s 2c 4c Kh\n",
		"blank lines":     "\n \t\r\n" + firstWins + "\n \n",
		"a long line":     strings.Repeat(" ", 2*bufferSize) + firstWins,
		"byte-order mark": "\uFEFF" + firstWins,
		"UTF-16":          utf16,
	} {
		var out strings.Builder
		require.NoError(t, Judge{Players: 2}.Run(iotest.HalfReader(strings.NewReader(input)), &out), name)
		assert.Equal(t, "Player 1\n", out.String(), name)
	}
	for _, input := range []string{"", "\n", "\uFEFF"} {
		got, err := answers(Judge{Players: 2}, input)
		require.NoError(t, err)
		assert.Empty(t, got)
	}
}

// faults maps what may follow a good showdown to its message.
var faults = map[string]string{
	"3d 1h\n":                           `line 4: malformed card "1h": write a rank from 23456789TJQKA, then a suit from hdsc`,
	"3d 10h\n":                          `line 4: malformed card "10h"`,
	"3D 3h\n":                           `line 4: malformed card "3D"`,
	"3d ah\n":                           `line 4: malformed card "ah"`,
	"3 d\n":                             `line 4: malformed card "3"`,
	"3d,3h\n":                           `line 4: malformed card "3d,3h"`,
	"3d\u00a03h\n":                      `line 4: malformed card "3d\u00a03h"`,
	"\x1b[2J\n":                         `line 4: malformed card "\x1b[2J"`,
	"♥♥♥♥♥♥♥♥♥♥♥♥\n":                    `line 4: malformed card "♥♥♥♥♥…"`,
	"3d3h\n":                            `line 4: no whitespace between cards in "3d3h"`,
	"3d 3h\nAc Ts\nQd8s2c4cKh\n":        `line 6: no whitespace between cards in "Qd8s2c4cKh"`,
	"3d 3d\n":                           "line 4: repeated card 3d: player 1 has it already",
	"3d 3h\nAc Ts\nQd 8s 2c 4c Ts\n":    "line 6: repeated card Ts: player 2 has it already",
	"3d 3h\nAc Ts\nQd 8s 2c 4c 4c\n":    "line 6: repeated card 4c: the board has it already",
	"\n\n3d\n":                          "line 6: wrong number of cards: player 1 needs 2, and the line has 1",
	"3d 3h\nAc Ts Td\n":                 "line 5: wrong number of cards: player 2 needs 2, and the line has 3",
	"3d 3h\n\nAc Ts\n":                  "line 5: wrong number of cards: player 2 needs 2, and the line has 0; a blank line may",
	"3d 3h\nAc Ts\nQd 8s\n":             "line 6: wrong number of cards: the board needs 5, and the line has 2; if there are not 2 players",
	"3d 3h\nAc Ts\nQd 8s 2c 4c Kh Kd\n": "line 6: wrong number of cards: the board needs 5, and the line has more than 5",
	"3d 3h\rAc Ts\rQd 8s 2c 4c Kh\r":    "line 4: wrong number of cards: player 1 needs 2, and the line has more than 5; a carriage return alone",
	"3d 3h\nAc Ts\nQd 8s 2c 4c Kh":      "line 6: missing final newline",
	"3d 3h\nAc Ts\nQd 8s 2c 4c Kh\r":    "line 6: missing final newline",
	" ":                                 "line 4: missing final newline",
	"3d":                                "line 4: unexpected end of input inside a showdown: player 1 lacks cards",
	"3d 3h":                             "line 4: unexpected end of input inside a showdown: player 2 lacks cards",
	"3d 3h\n":                           "line 5: unexpected end of input inside a showdown: player 2 lacks cards",
	"3d 3h\nAc Ts\n":                    "line 6: unexpected end of input inside a showdown: the board lacks cards",
	"3d 3h\nAc Ts\nQd 8s":               "line 6: unexpected end of input inside a showdown: the board lacks cards",
}

func TestFaultsAreNamedAndEarlierAnswersStay(t *testing.T) {
	for input, want := range faults {
		got, err := answers(Judge{Players: 2}, firstWins+input)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, "Player 1\n", got, want)
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestEndlessLinesAreRefused(t *testing.T) {
	assert.ErrorContains(t, Judge{Players: 2}.Run(endless("\x00"), io.Discard), "malformed card")
	assert.ErrorContains(t, Judge{Players: 2}.Run(endless("As "), io.Discard), "wrong number of cards")
}

func TestFailuresOfInputAndOutputAreReported(t *testing.T) {
	broken := errors.New("broken")
	var out strings.Builder
	err := Judge{Players: 2}.Run(io.MultiReader(strings.NewReader(firstWins), iotest.ErrReader(broken)), &out)
	require.ErrorIs(t, err, broken)
	assert.Equal(t, "Player 1\n", out.String())

	nobody, pipe := io.Pipe()
	nobody.CloseWithError(broken)
	assert.ErrorIs(t, Judge{Players: 2}.Run(endless(firstWins), pipe), broken)
}

func TestAnswersComeWhileTheInputIsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails on a deadlock
		in, ask := io.Pipe()
		hear, out := io.Pipe()
		go func() { assert.NoError(t, Judge{Players: 2}.Run(in, out)) }()
		defer ask.Close()
		for range 2 {
			_, err := io.WriteString(ask, firstWins)
			require.NoError(t, err)
			answer, err := bufio.NewReader(hear).ReadString('\n')
			require.NoError(t, err)
			assert.Equal(t, "Player 1\n", answer)
		}
	})
}

func TestMemoryDoesNotGrowWithTheInput(t *testing.T) {
	allocations := func(showdowns int) float64 {
		input := strings.Repeat(firstWins, showdowns)
		return testing.AllocsPerRun(3, func() {
			assert.NoError(t, Judge{Players: 2, Explain: true}.Run(strings.NewReader(input), io.Discard))
		})
	}
	assert.Equal(t, allocations(1), allocations(10_000))
}

// FuzzJudge checks the reader against the format, applied to whole lines.
func FuzzJudge(f *testing.F) {
	for input := range faults {
		f.Add(firstWins + input)
	}
	cards := deckOf("23456789TJQKA", "hdsc")
	f.Fuzz(func(t *testing.T, input string) {
		input = "\n" + input // no byte-order mark
		var want strings.Builder
		var dealt []string
		sound := true
		for line := range strings.Lines(input) {
			words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) })
			sound = strings.HasSuffix(line, "\n") && slices.Contains([][2]int{{0, 0}, {0, 2}, {2, 2}, {4, 5}}, [2]int{len(dealt), len(words)})
			for _, word := range words {
				sound = sound && slices.Contains(cards, word) && !slices.Contains(dealt, word)
				dealt = append(dealt, word)
			}
			if !sound {
				break
			}
			if len(dealt) == 9 {
				fmt.Fprintln(&want, oracleVerdict([]strength{oracleSeven(slices.Concat(dealt[:2], dealt[4:])), oracleSeven(dealt[2:])}))
				dealt = nil
			}
		}
		got, err := answers(Judge{Players: 2}, input)
		assert.Equal(t, want.String(), got)
		assert.Equal(t, sound && dealt == nil, err == nil, err)
	})
}

func BenchmarkJudge(b *testing.B) {
	for _, players := range []int{MinPlayers, MaxPlayers} {
		b.Run(fmt.Sprint("2^18 showdowns of ", players), func(b *testing.B) {
			random, cards := rand.New(rand.NewPCG(1, 1)), deckOf("23456789TJQKA", "hdsc")
			var input strings.Builder
			for range 1 << 18 {
				input.WriteString(deal(random, cards, players))
			}
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, Judge{Players: players}.Run(strings.NewReader(input.String()), io.Discard))
			}
		})
	}
}
