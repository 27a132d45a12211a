package boardfile

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

// A link's code is JSMinesweeper's: the width, the height and the mines in base 62, and then runs of cells.
// The digits are dealt to the symbols, and a run is its length in its symbol's own digits.
const (
	linkDigits  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	linkSymbols = "000000000011111112222233333444455566678IIIIHHHHHHHHHHFFFFFFFFO"
	linkHeader  = 8
)

var (
	linkPattern = regexp.MustCompile(`(?m)^[ \t]*(?:[^\s#]\S*[?&#]|[?#])?analysis=([^\s&#]*)`)
	textLink    = regexp.MustCompile(`^\s*(?:[^\s#]*#|\S*\?)text=([^\s&]*)\S*\s*$`)
	linkSetting = regexp.MustCompile(`&(flags|objective|start)=([\w@%]*(?:,\d+)?)`)
	// No side is so long that its first digit is past e.
	bareCode = regexp.MustCompile(`^\s*([a-e][[:alnum:]][a-e][[:alnum:]]{6,})\s*$`)
	address  = regexp.MustCompile(`\w://|\w\?\w+=|^\?\w+=|analysis=`)
	// layoutLink is how board editors share a layout: its size, and its mines.
	layoutLink = regexp.MustCompile(`[?&]b=\w+&(\S*&)?m=`)
)

// IsLink reports whether [ReadPosition] takes a text for a link, or for a link's code alone.
func IsLink(text string) bool {
	return linkPattern.MatchString(text) || textLink.MatchString(text) || bareCode.MatchString(text)
}

// parseLink takes any numbers, since a link may show a position that is still being entered.
func parseLink(text string, options PositionOptions) (Marked, error) {
	if match := textLink.FindStringSubmatch(text); match != nil {
		return parseTextLink(text, match[1], options)
	}
	matches := append(linkPattern.FindAllStringSubmatch(text, 2), bareCode.FindAllStringSubmatch(text, 1)...)
	switch {
	case len(matches) > 1:
		return Marked{}, errors.New("there are several links: give one")
	case len(matches) == 1:
	case strings.Contains(text, "analysis="):
		return Marked{}, errors.New("there are words before the link: give the link alone")
	case layoutLink.MatchString(text):
		return Marked{}, errors.New("this link holds a layout, which has no open cells: give a position, as a link with analysis=CODE, a .mine file or a plain grid")
	default:
		return Marked{}, errors.New("this link has no analysis=CODE, and links are never fetched: give the position itself")
	}
	size, symbols, err := decodeLink(strings.TrimRight(matches[0][1], `>)]"'.,`))
	if err != nil {
		return Marked{}, fmt.Errorf("the link is damaged: %w: copy all of it again", err)
	}
	if err := options.checkMines("link", size.Mines); err != nil {
		return Marked{}, err
	}
	at := func(c board.Cell) byte { return symbols[c.Row*size.Width+c.Col] }
	var marked Marked
	rows := make([][]int, size.Height)
	for cell := range size.Cells() {
		number := board.Closed
		switch symbol := at(cell); symbol {
		case 'F', 'O':
			marked.Flags = append(marked.Flags, cell)
		case 'H', 'I':
		default:
			number = int(symbol - '0')
			for next := range size.Neighbours(cell) {
				if at(next) == 'F' || at(next) == 'I' { // a number is stored less these
					number++
				}
			}
		}
		rows[cell.Row] = append(rows[cell.Row], number)
	}
	marked.Position, err = board.NewPosition(rows, size.Mines)
	if err != nil {
		return Marked{}, fmt.Errorf("the link holds no position: %w", err)
	}
	return withSettings(marked, text)
}

// withSettings takes in what the analyser writes after a link's position.
func withSettings(marked Marked, link string) (_ Marked, err error) {
	for _, match := range linkSetting.FindAllStringSubmatch(link, -1) {
		key := match[1]
		switch value, _ := url.QueryUnescape(match[2]); { // what cannot be read is empty, and so refused
		case key == "flags" && value == "ignore":
			marked.IgnoreFlags, marked.Ignored, marked.Flags = true, append(marked.Ignored, marked.Flags...), nil
		case key == "objective" && (value == "win" || value == "score"):
			marked.Objective = value
		case key == "start":
			marked.Position, err = withStart(marked.Position, value)
		default:
			err = fmt.Errorf("its %s is %.40q", key, match[2])
		}
		if err != nil {
			return Marked{}, fmt.Errorf("the link is damaged: %w: copy all of it again", err)
		}
	}
	return marked, nil
}

// parseTextLink reads a link that holds a .mine file.
func parseTextLink(link, escaped string, options PositionOptions) (Marked, error) {
	text, err := url.QueryUnescape(escaped)
	if err != nil {
		return Marked{}, fmt.Errorf("the link is damaged: %w: copy all of it again", err)
	}
	marked, err := parseMine(splitLines(text), options)
	if err != nil {
		return Marked{}, err
	}
	return withSettings(marked, link)
}

func decodeLink(code string) (size board.Size, symbols []byte, err error) {
	for _, digit := range code {
		if !strings.ContainsRune(linkDigits, digit) {
			return size, nil, fmt.Errorf("it has a %q", digit)
		}
	}
	if len(code) <= linkHeader {
		return size, nil, errors.New("it is too short")
	}
	number := func(digits string) (n int) {
		for _, digit := range digits {
			n = n*len(linkDigits) + strings.IndexRune(linkDigits, digit)
		}
		return n
	}
	size = board.Size{Width: number(code[:2]), Height: number(code[2:4]), Mines: number(code[4:linkHeader])}
	if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > board.MaxSide {
		return size, nil, fmt.Errorf("it has %d columns and %d rows, and sides run from 1 to %d", size.Width, size.Height, board.MaxSide)
	}
	cells, run := size.Height*size.Width, 0
	for n := linkHeader; n < len(code); n++ {
		digit := strings.IndexByte(linkDigits, code[n])
		symbol := linkSymbols[digit]
		if base := strings.Count(linkSymbols, string(symbol)); base == 1 {
			run++
		} else {
			run = run*base + digit - strings.IndexByte(linkSymbols, symbol)
		}
		if len(symbols)+run > cells {
			return size, nil, fmt.Errorf("it has more than its %s", english.Count(cells, "cell"))
		}
		if n+1 == len(code) || linkSymbols[strings.IndexByte(linkDigits, code[n+1])] != symbol {
			symbols, run = append(symbols, strings.Repeat(string(symbol), run)...), 0
		}
	}
	if len(symbols) < cells {
		return size, nil, fmt.Errorf("it has only %d of its %s", len(symbols), english.Count(cells, "cell"))
	}
	return size, symbols, nil
}
