package analyser

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
)

// Opened is what a link or a file holds: a position to analyse, or a game.
type Opened struct {
	Position    *position       `json:"position"`
	IgnoreFlags bool            `json:"ignoreFlags"`
	Objective   guess.Objective `json:"objective"`
	Game        *game           `json:"game"`
	// At is how many of the game's actions to show.
	At int `json:"at"`
}

// OpenPosition returns a position as the page takes it.
func OpenPosition(marked boardfile.Marked) *Opened {
	o := &Opened{IgnoreFlags: marked.IgnoreFlags, Objective: cmp.Or(guess.Objective(marked.Objective), guess.Win)}
	marked.Flags = append(marked.Flags, marked.Ignored...)
	o.Position = new(positionOf(marked))
	return o
}

// linkParts has a link's query and its fragment. The address before them may be missing.
var linkParts = regexp.MustCompile(`^\s*<?(?:[^\s?#]*/[^\s?#]*|[\w.-]+:\d+)?(?:\?([^\s#>]*))?(?:#([^\s>]*))?>?\s*$`)

// OpenGame returns the game of a link, or nil if the text is no such link.
func OpenGame(ctx context.Context, link string) (*Opened, error) {
	parts := linkParts.FindStringSubmatch(link)
	if parts == nil {
		return nil, nil
	}
	words, errWords := url.ParseQuery(cmp.Or(parts[2], parts[1]))
	if !words.Has("board") || words.Has("analysis") { // JSMinesweeper's positions name their board too
		return nil, nil
	}
	g := &game{Board: words.Get("board"), Start: words.Get("start"), Seed: words.Get("seed"), Player: words.Get("player"), Actions: []int{}}
	damaged := errors.New("the link's moves are damaged: copy all of it again")
	for word := range strings.FieldsFuncSeq(words.Get("moves"), func(r rune) bool { return r == '.' }) {
		action, err := strconv.Atoi(word)
		if err != nil {
			return nil, damaged
		}
		g.Actions = append(g.Actions, action)
	}
	at, err := strconv.ParseUint(cmp.Or(words.Get("at"), strconv.Itoa(len(g.Actions))), 10, 31)
	if err != nil || errWords != nil {
		return nil, damaged
	}
	if _, err := g.replay(ctx); err != nil {
		return nil, err
	}
	return &Opened{Objective: guess.Win, Game: g, At: min(int(at), len(g.Actions))}, nil
}

// A file is whatever was pasted or dropped, or the page's own address.
type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
	// Mines is as it was typed.
	Mines   string            `json:"mines"`
	Dialect boardfile.Dialect `json:"dialect"`
}

func read(ctx context.Context, f file) (*Opened, error) {
	if opened, err := OpenGame(ctx, string(f.Data)); opened != nil || err != nil {
		return opened, err
	}
	options := boardfile.PositionOptions{Dialect: f.Dialect}
	if typed := strings.TrimSpace(f.Mines); typed != "" {
		mines, err := strconv.ParseUint(typed, 10, 31)
		if err != nil {
			return nil, fmt.Errorf("%.20s is no number of mines: give a whole number", typed)
		}
		options.Mines, options.NoMines = int(mines), mines == 0
	}
	marked, err := boardfile.ReadPosition(bytes.NewReader(f.Data), cmp.Or(f.Name, "The text"), options)
	if err != nil {
		return nil, err
	}
	return OpenPosition(marked), nil
}

// save returns a .mine file, from which any reader gets the page's odds.
func save(ctx context.Context, s subject) (string, error) {
	var marked boardfile.Marked
	if s.Game == nil {
		var err error
		marked, err = s.trusted()
		if err != nil {
			return "", err
		}
	} else {
		played, err := s.Game.replay(ctx)
		if err != nil {
			return "", err
		}
		marked.Position = played.Position()
	}
	var text strings.Builder
	err := boardfile.WritePosition(&text, marked)
	return text.String(), err
}
