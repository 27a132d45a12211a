package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

const handshake = sent + "sweeplab 1"

// A form is the answer that is due to a kind of line.
type form struct {
	words   string
	pattern *regexp.Regexp
}

var (
	okForm = form{`"ok"`, regexp.MustCompile(`^< ok$`)}
	forms  = map[string]form{
		"sweeplab": {`"ready NAME" or "ready NAME guesses", with a NAME of one word`, regexp.MustCompile(`^< ready \S+( guesses)?$`)},
		"game":     okForm,
		"turn":     {`"open ROW COL", or "open" and several such pairs`, regexp.MustCompile(`^< open( [-+]?\d+ [-+]?\d+)+$`)},
		"guess":    {`"open ROW COL", with one cell only`, regexp.MustCompile(`^< open [-+]?\d+ [-+]?\d+$`)},
		"end":      okForm,
	}
)

// kind returns the first word of a question, which is a dialogue's line.
func kind(question string) string { return strings.Fields(question)[1] }

func (f form) fits(answer string) bool {
	return f.pattern.MatchString(strings.Join(strings.Fields(answer), " "))
}

// questions returns the referee's lines in some games, as a new process must hear them.
func questions(games ...*game) []string {
	asked := []string{handshake}
	for _, g := range games {
		for _, line := range g.lines {
			if strings.HasPrefix(line, sent) && line != handshake {
				asked = append(asked, line)
			}
		}
	}
	return asked
}

// command returns the command of an exec: bot.
func (c *checker) command() (string, bool) {
	return strings.CutPrefix(c.entrant.Strategy.Name, "exec:")
}

func (c *checker) isExec() bool { return strings.HasPrefix(c.entrant.Strategy.Name, "exec:") }

// A probe is a process of an exec: bot that is read lines without a referee.
type probe struct {
	child *process.Process
	limit time.Duration
	lines []string // the dialogue
}

// withProbe lends a new process to use, unless none can be started, and then kills it.
func (c *checker) withProbe(use func(*probe)) {
	command, _ := c.command()
	words, err := process.SplitCommand(command)
	if err != nil {
		return
	}
	child, err := process.Start(c.ctx, process.Config{Args: process.FillWords(words, c.entrant.Settings), Dir: c.entrant.Strategy.Program.Dir})
	if err != nil {
		return
	}
	defer child.Kill()
	use(&probe{child: child, limit: max(c.Patience, c.Clock)})
}

func wire(question string) []byte { return []byte(strings.TrimPrefix(question, sent) + "\n") }

// ask reports whether each question got an answer of the right form.
func (p *probe) ask(questions ...string) bool {
	for _, question := range questions {
		p.lines = append(p.lines, question)
		answer, err := p.child.Ask(wire(question), p.limit)
		if err != nil {
			return false
		}
		p.lines = append(p.lines, received+string(answer))
		if !forms[kind(question)].fits(received + string(answer)) {
			return false
		}
	}
	return true
}

// grace is how long a bot gets to react when its input closes.
func (c *checker) grace() time.Duration { return min(c.Patience, 2*time.Second) }

// replayLines reads a game to a new process, and closes its input a little after
// the last question. The result is zero if the process does not get that far.
func (c *checker) replayLines(g *game) (question string, shutdown process.Shutdown) {
	asked := questions(g)
	question = asked[len(asked)-1]
	c.withProbe(func(p *probe) {
		if p.ask(asked[:len(asked)-1]...) {
			shutdown = p.child.ShutDown(wire(question), c.grace()/8, c.grace())
		}
	})
	return question, shutdown
}

const inputClosed = "(its input is closed)"

// explainSilence tells an answer that is held back from none at all.
func (c *checker) explainSilence(g *game) Finding {
	question, shutdown := c.replayLines(g)
	output := linesOf(received, shutdown.Output)
	switch {
	case forms[kind(question)].fits(received+shutdown.Output) && !strings.Contains(shutdown.Output, "\n"):
		return Finding{
			Title: titleNewline, Detail: "It wrote this answer, but the referee waits for the end of the line.",
			Evidence: append(g.evidence(-1), printable(output...)...),
			Remedy:   "End each answer with a newline, and then flush it.",
		}
	case shutdown.Held && slices.ContainsFunc(output, forms[kind(question)].fits):
		return Finding{
			Title: titleUnflushed, Detail: "The answer turned up only when its input was closed, which in a game is too late.",
			Evidence: slices.Concat(g.evidence(-1), []string{inputClosed}, excerpt(output)),
			Remedy: "Flush after each answer: print(answer, flush=True) in Python, std::endl in C++, fflush(stdout) in C, " +
				"flush() in Java. And answer each line before reading the next.",
		}
	case question == handshake:
		return Finding{
			Title: titleHandshake, Detail: fmt.Sprintf("It did not answer the first line within %v.", c.Patience), Evidence: g.evidence(-1),
			Remedy: fmt.Sprintf("Answer it on standard output with %s. If the bot only needs longer to start, raise --patience.", forms[kind(question)].words),
		}
	}
	return c.hang(g)
}

// explainBadAnswer tells a line that stands in the way of the answer from a wrong answer.
func (c *checker) explainBadAnswer(g *game) Finding {
	question, shutdown := c.replayLines(g)
	due := forms[kind(question)]
	if slices.ContainsFunc(linesOf(received, shutdown.Output), due.fits) {
		return strayOutput(g.evidence(-1))
	}
	f := Finding{
		Title: titleMalformed, Detail: fmt.Sprintf("The last line below is no answer to %q.", kind(question)),
		Evidence: g.evidence(-1), Remedy: fmt.Sprintf("Answer with %s.", due.words),
	}
	if question == handshake {
		f.Title, f.Detail = titleHandshake, "The first line that it printed is not the one that is due."
	}
	return f
}

func strayOutput(evidence []string) Finding {
	return Finding{
		Title: titleStray, Detail: "It prints the right answer, but another line too, which the referee takes for an answer.",
		Evidence: evidence,
		Remedy: "Print exactly one line for each that you read. Send all else to standard error: " +
			"print(…, file=sys.stderr) in Python, std::cerr in C++, System.err in Java.",
	}
}

// explainRestart finds out why the process that played one game could not play the next.
func (c *checker) explainRestart(before, g *game) Finding {
	question, shutdown := c.replayLines(before)
	if output := linesOf(received, shutdown.Output); len(output) > 1 {
		return strayOutput(excerpt(append([]string{question}, output...)))
	}
	return Finding{
		Title:    titleOneGame,
		Detail:   "After a game it exited, or failed on the next game line. A run would start it again each time, which is slow.",
		Evidence: printable(slices.Concat(before.lines[len(before.lines)-2:], g.lines[:slices.Index(g.lines, handshake)])...),
		Remedy:   "Keep reading until the input closes, and set everything up anew on each game line.",
	}
}

// tryFurtherWords repeats two games with longer game and end lines.
func (c *checker) tryFurtherWords(games []*game) {
	asked := questions(games[:2]...)
	for i, question := range asked {
		if kind(question) == "game" || kind(question) == "end" {
			asked[i] += " 7 more"
		}
	}
	c.withProbe(func(p *probe) {
		if !p.ask(asked...) {
			c.add(Finding{
				Title: titleWords, Detail: `It plays these games, but not with "7 more" added to each game and end line.`,
				Evidence: excerpt(p.lines),
				Remedy:   "Later versions may add words to these lines. Read a whole line, take the words you know, and ignore the rest.",
			})
		}
	})
}

func (c *checker) tryClosingInput() {
	c.withProbe(func(p *probe) {
		if p.ask(handshake) && !p.child.ShutDown(nil, 0, c.grace()).Exited {
			c.add(Finding{
				Warning: true, Title: titleLingers,
				Detail:   fmt.Sprintf("It was still running %v later. A run kills it, so it cannot save anything.", c.grace()),
				Evidence: append(excerpt(p.lines), inputClosed),
				Remedy:   "Leave the loop that reads lines at the end of the input, and exit.",
			})
		}
	})
}
