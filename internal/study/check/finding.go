package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Finding is one thing that a solver gets wrong.
type Finding struct {
	// Warning marks what breaks no rule, and may be on purpose.
	Warning bool
	Title   string
	// Detail says what happened, and Remedy what to do about it.
	Detail, Remedy string
	// Evidence is short, printable lines of the dialogue.
	Evidence []string
}

const (
	titleStart      = "It cannot start"
	titleHandshake  = "Its handshake is wrong or missing"
	titleUnflushed  = "It does not flush its answer"
	titleNewline    = "Its answer does not end in a newline"
	titleStray      = "It prints more than answers on standard output"
	titleMalformed  = "Its answer has the wrong form"
	titleHang       = "It does not answer"
	titleSlow       = "It is too slow for the clock"
	titleCrash      = "It fails during a game"
	titleAfterGame  = "It fails when told the result"
	titleOneGame    = "It does not last from one game to the next"
	titleSwapped    = "It swaps rows and columns"
	titleFromOne    = "It counts from 1"
	titleOffBoard   = "It chooses a cell off the board, or none"
	titleReopens    = "It chooses a cell that is already open"
	titleNone       = "It fails under the start rule none"
	titleWords      = "It fails on further words"
	titleUnrepeated = "Its moves differ between two runs"
	titleHistory    = "Its moves depend on the games before"
	titleGuarantee  = "It ignores the guaranteed cell"
	titleLingers    = "It does not exit when its input closes"
)

// The marks of a dialogue, and of the lines that an excerpt leaves out.
const (
	sent     = "> "
	received = "< "
	omitted  = "…"
)

// excerpt returns the end of a game's dialogue, after the line that announced the game.
func excerpt(lines []string) []string {
	const shown = 4
	first := max(0, slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, sent+"game ") }))
	lines = lines[first:]
	if len(lines) > shown+2 {
		lines = slices.Concat([]string{lines[0], omitted}, lines[len(lines)-shown:])
	}
	return printable(lines...)
}

// printable returns lines that are harmless, and clipped to fit a terminal.
func printable(lines ...string) []string {
	const width = 90
	clipped := make([]string, len(lines))
	for i, line := range lines {
		clipped[i] = harmless(fmt.Sprintf("%.*s", width, line))
		if utf8.RuneCountInString(line) > width {
			clipped[i] += omitted
		}
	}
	return clipped
}

// harmless keeps a bot's bytes from steering the terminal.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// linesOf splits output into lines, each after a mark.
func linesOf(mark, output string) (lines []string) {
	for line := range strings.Lines(output) {
		lines = append(lines, mark+strings.TrimRight(line, "\r\n"))
	}
	return lines
}

// advice holds the remedies that depend on the kind of solver, in that kind's own terms.
type advice struct {
	start, slow, hang, offBoard, unrepeated, history string
	none                                             string // a Java entry is not told the start rule, so it has none
}

var execAdvice = advice{
	start: "An exec: command must run from this folder without a shell, and then wait for its input.",
	slow:  "Each turn says what is left. Keep your deductions from turn to turn, and answer with all the safe cells at once if you can.",
	hang:  "Look for an endless loop, or a line that it takes in without answering: game and end need an answer too.",
	unrepeated: "Seed your generator at the start of each game, with the game's random number or a constant. " +
		"Let no choice depend on the time, or on the order of a hash table that varies, as Go's maps and Python's sets of strings do.",
	history: "One process plays many games, and which ones depends on the number of workers. " +
		"At the start of each, forget the last one's cells, mines and plans, and seed your generator again.",
	none: "Without a guaranteed cell, the start cell is given as -1 -1 and the first move is a guess.",
}

var javaAdvice = advice{
	start:    "An entry is a public class that implements skupno.Stroj, with a public constructor without arguments.",
	slow:     "The second argument of izberi says what is left. Keep your deductions, and the safe cells yet to open, from call to call.",
	hang:     "Look for an endless loop: game stands for the constructor and zacetek, turn for izberi, and end for konecIgre.",
	offBoard: " A null from izberi counts as (-1, -1).",
	unrepeated: "Seed your generator with a constant, as in new Random(1), and do without Math.random. " +
		"Let no choice depend on the time, or on the order of a HashSet or HashMap whose keys have no hashCode of their own.",
	history: "Each game loads your classes anew, but one JVM plays many games. " +
		"Keep nothing in files or in the JDK's own classes, and give the keys of a HashSet or HashMap a hashCode of their own.",
}

var goAdvice = advice{
	start: "The strategy's New must return a solver, and no error.",
	slow:  "Turn.Left says what is left. Keep your deductions from turn to turn, and put all the safe cells in one Answer if you can.",
	hang:  "Look for an endless loop or a deadlock: game stands for Begin, turn for Choose, and end for End.",
	unrepeated: "Seed your generator in Begin, with Game.Random or a constant. " +
		"Let no choice depend on the time, or on the order of a map.",
	history: "One solver plays many games, and which ones depends on the number of workers. " +
		"In Begin, forget the last one's cells, mines and plans, and seed your generator again.",
	none: "When Game.Start.Rule is board.None, no cell is guaranteed and the first move is a guess.",
}

func (c *checker) advice() advice {
	switch {
	case c.isExec():
		return execAdvice
	case c.isJava():
		return javaAdvice
	}
	return goAdvice
}

func (c *checker) isJava() bool { return strings.HasPrefix(c.entrant.Strategy.Name, "java:") }

// linkageError matches what a class throws that was compiled against other classes than it runs with.
var linkageError = regexp.MustCompile(`^java\.lang\.(NoSuchField|NoSuchMethod|NoClassDefFound|AbstractMethod|IllegalAccess|IncompatibleClassChange)Error`)

const remedyLinkage = "It was compiled against another skupno, or against classes outside its own package. " +
	"Check its sources instead, and the compiler will name what is missing."
