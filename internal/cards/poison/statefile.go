package poison

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// The keys of a state file's lines. A player's or pile's number goes before the last three.
const (
	activeKey    = "active player"
	playersKey   = "players number"
	thresholdKey = "explosion threshold"
	unseenKey    = "unseen cards"
	handKey      = "player hand cards"
	deckKey      = "player deck cards"
	pileKey      = "pile cards"
)

func numbered(index int, key string) string { return strconv.Itoa(index+1) + " " + key }

func (s *State) lines() []string {
	lines := []string{
		fmt.Sprintf("%s = %d", activeKey, s.Active+1),
		fmt.Sprintf("%s = %d", playersKey, len(s.Hands)),
		fmt.Sprintf("%s = %d", thresholdKey, s.Threshold),
	}
	list := func(key string, cards Cards) {
		lines = append(lines, strings.TrimSpace(key+": "+cards.String()))
	}
	for player := range s.Hands {
		list(numbered(player, handKey), s.Hands[player])
		list(numbered(player, deckKey), s.Decks[player])
	}
	for i, pile := range s.Piles {
		list(numbered(i, pileKey), pile)
	}
	if len(s.Unseen) > 0 {
		list(unseenKey, s.Unseen)
	}
	return lines
}

func (s *State) String() string { return strings.Join(s.lines(), "\n") + "\n" }

// ParseState reads a state file. Its lines may come in any order. A state that
// no game could reach is no error: [State.Validity] judges that.
func ParseState(text string) (*State, error) {
	f, err := splitEntries(text)
	if err != nil {
		return nil, err
	}
	players := f.number(playersKey, 2, MaxCards)
	s := &State{Active: f.number(activeKey, 1, players) - 1, Threshold: standardThreshold}
	if f.has(thresholdKey) {
		s.Threshold = f.number(thresholdKey, 1, MaxThreshold)
	}
	for player := range players {
		s.Hands = append(s.Hands, f.cards(numbered(player, handKey)))
		s.Decks = append(s.Decks, f.cards(numbered(player, deckKey)))
	}
	for len(s.Piles) < maxPiles && f.has(numbered(len(s.Piles), pileKey)) {
		s.Piles = append(s.Piles, f.cards(numbered(len(s.Piles), pileKey)))
	}
	if f.has(unseenKey) {
		s.Unseen = f.cards(unseenKey)
	}
	switch {
	case f.err != nil:
		return nil, f.err
	case len(f.entries) > 0:
		return nil, f.entries[0].surplus(s)
	case f.faceDown != len(s.Unseen):
		return nil, fmt.Errorf("the hands hide %s, but the line %q lists %d", english.Count(f.faceDown, "card"), unseenKey, len(s.Unseen))
	}
	return s, nil
}

// An entry is a line of a state file.
type entry struct {
	line       int
	key, value string
}

// surplus explains an entry for which the state has no place.
func (e entry) surplus(s *State) error {
	if strings.HasSuffix(e.key, pileKey) {
		return fmt.Errorf("line %d: %.40q is out of place: piles are numbered from 1 without gaps, up to %d", e.line, e.key, maxPiles)
	}
	return fmt.Errorf("line %d: %.40q is out of place: the players are 1 to %d", e.line, e.key, len(s.Hands))
}

// stateFile gives out each entry once, and keeps the first error.
type stateFile struct {
	entries          []entry
	faceUp, faceDown int
	err              error
}

func splitEntries(text string) (*stateFile, error) {
	const maxEntries = 2*MaxCards + maxPiles + 4
	f := new(stateFile)
	for at, line := range userfile.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		end := strings.IndexAny(line, "=:")
		key := strings.ToLower(strings.Join(strings.Fields(line[:max(end, 0)]), " "))
		switch {
		case !isKey(key):
			return nil, fmt.Errorf(`line %d: %.40q is no line of a state, such as "active player = 1" or "1 pile cards: 4 green"`, at, line)
		case f.has(key):
			return nil, fmt.Errorf("line %d: %.40q is already on line %d", at, key, f.entries[f.index(key)].line)
		case len(f.entries) == maxEntries:
			return nil, fmt.Errorf("line %d: more lines than the limit of %d players needs", at, MaxCards)
		}
		f.entries = append(f.entries, entry{at, key, strings.TrimSpace(line[end+1:])})
	}
	if len(f.entries) == 0 {
		return nil, errors.New("the state is empty")
	}
	return f, nil
}

func isKey(key string) bool {
	first, rest, _ := strings.Cut(key, " ")
	if _, err := strconv.Atoi(first); err == nil {
		return rest == handKey || rest == deckKey || rest == pileKey
	}
	return key == activeKey || key == playersKey || key == thresholdKey || key == unseenKey
}

func (f *stateFile) index(key string) int {
	return slices.IndexFunc(f.entries, func(e entry) bool { return e.key == key })
}

func (f *stateFile) has(key string) bool { return f.index(key) >= 0 }

// take passes the value of a line that must be there to read.
func (f *stateFile) take(key string, read func(value string) error) {
	if f.err != nil {
		return
	}
	i := f.index(key)
	if i < 0 {
		f.err = fmt.Errorf("the line %q is missing", key)
		return
	}
	if err := read(f.entries[i].value); err != nil {
		f.err = fmt.Errorf("line %d: %w", f.entries[i].line, err)
	}
	f.entries = slices.Delete(f.entries, i, i+1)
}

func (f *stateFile) number(key string, low, high int) (n int) {
	f.take(key, func(value string) (err error) {
		n, err = number("the "+key, value, low, high)
		return err
	})
	return n
}

func (f *stateFile) cards(key string) (cards Cards) {
	f.take(key, func(value string) error {
		for words := strings.Fields(value); len(words) > 0; {
			if words[0] == faceDownMark && strings.HasSuffix(key, handKey) {
				cards, words = append(cards, Card{}), words[1:]
				f.faceDown++
			} else {
				card, err := parseCard(words)
				if err != nil {
					return fmt.Errorf("card %d: %w", len(cards)+1, err)
				}
				cards, words = append(cards, card), words[2:]
				f.faceUp++
			}
			if max(f.faceUp, f.faceDown) > MaxCards {
				return fmt.Errorf("the state has more than the limit of %d cards", MaxCards)
			}
		}
		return nil
	})
	return cards
}

// parseCard reads the first two words.
func parseCard(words []string) (Card, error) {
	value, err := number("its value", words[0], 1, maxValue)
	if err != nil {
		return Card{}, err
	}
	if len(words) == 1 {
		return Card{}, fmt.Errorf("the value %d has no colour after it", value)
	}
	colour := slices.Index(colourNames[:], strings.ToLower(words[1]))
	if colour < 0 {
		return Card{}, fmt.Errorf("%.20q is none of the colours %s", words[1], strings.Join(colourNames[:], ", "))
	}
	return Card{int32(value), Colour(colour)}, nil
}
