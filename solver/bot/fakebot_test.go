package bot_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/kballard/go-shellquote"

	"github.com/sweeplab/sweeplab"
)

// The test binary is also the bots of these tests, and the command that runs them.
func init() {
	switch {
	case len(os.Args) > 2 && os.Args[1] == "as-bot":
		(&fakeBot{act: os.Args[2], args: os.Args[3:]}).serve()
		os.Exit(0)
	case len(os.Args) > 1 && os.Args[1] == "as-sweeplab":
		os.Args = slices.Delete(os.Args, 1, 2)
		sweeplab.Main()
	}
}

func testBinary() string {
	path, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return path
}

func fakeBotCommand(act string, args ...string) string {
	return shellquote.Join(append([]string{testBinary(), "as-bot", act}, args...)...)
}

// A fakeBot opens the centre and then the first closed cell. In the games whose
// random number is odd, it also misbehaves as its act says.
type fakeBot struct {
	act           string
	args          []string
	height, width int
	open          map[string]bool // by "ROW COL"
	faulty        bool
	lock          *flock.Flock
	think         func() // if set, comes before its first move
}

func (p *fakeBot) serve() {
	p.prepare()
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "sweeplab":
			p.greet()
		case "game":
			p.begin(words[1:])
		case "turn":
			p.turn(words[2:])
		case "guess":
			p.guess(words[2], words[3:])
		case "end":
			p.end()
		}
	}
	if p.act == "spawn" {
		hang()
	}
}

func hang() { time.Sleep(time.Minute); os.Exit(0) }

func die(last string) { fmt.Fprintln(os.Stderr, last); os.Exit(3) }

func (p *fakeBot) prepare() {
	switch p.act {
	case "dies-at-start":
		die("no module named numpy")
	case "mute":
		hang()
	case "starts-once":
		if os.Mkdir(p.args[0], 0o777) != nil {
			die("not again")
		}
	case "echo":
		fmt.Fprintf(os.Stderr, "%q\n", p.args)
	case "spawn":
		p.spawn()
	case "instant":
		instant()
	}
}

// spawn holds a shared lock for life, and starts as many generations as it is told.
func (p *fakeBot) spawn() {
	if p.lock = flock.New(p.args[0]); p.lock.RLock() != nil {
		die("no lock")
	}
	if generations, _ := strconv.Atoi(p.args[1]); generations > 0 {
		child := exec.Command(testBinary(), "as-bot", "spawn", p.args[0], strconv.Itoa(generations-1), "-")
		child.Stdin, child.Stderr = strings.NewReader("sweeplab 1\n"), os.Stderr
		greeting, _ := child.StdoutPipe()
		if child.Start() != nil || !bufio.NewScanner(greeting).Scan() {
			die("no child")
		}
	}
}

// instant answers as fast as a program can.
func instant() {
	answers := map[byte][]byte{'s': []byte("ready instant\n"), 'g': []byte("ok\n"), 't': []byte("open 1 1\n")}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		_, _ = os.Stdout.Write(answers[lines.Bytes()[0]])
	}
}

func (p *fakeBot) say(line string) {
	if p.act == "crlf" {
		line = " \t" + line + " \r"
	}
	fmt.Println(line)
}

func (p *fakeBot) greet() {
	switch p.act {
	case "greeting":
		p.say(p.args[0])
	case "guesser", "greedy-guesser":
		p.say("ready fake guesses")
	default:
		p.say("ready fake")
	}
}

func (p *fakeBot) begin(words []string) {
	p.height, _ = strconv.Atoi(words[0])
	p.width, _ = strconv.Atoi(words[1])
	random, _ := strconv.Atoi(words[6])
	p.open, p.faulty = make(map[string]bool), random%2 == 1
	p.say("ok")
}

func (p *fakeBot) turn(cells []string) {
	for cell := range slices.Chunk(cells, 3) {
		p.open[cell[0]+" "+cell[1]] = true
	}
	if p.act == "spawn" && p.args[2] != "-" {
		_ = os.WriteFile(p.args[2], nil, 0o666)
		hang()
	}
	if len(p.open) == 0 {
		if p.think != nil {
			p.think()
		}
		p.say(fmt.Sprint("open ", p.height/2, p.width/2))
		if p.faulty && p.act == "deaf" {
			hang()
		}
		return
	}
	if p.faulty && p.misbehave() {
		return
	}
	for i := range p.height * p.width {
		if cell := fmt.Sprint(i/p.width, i%p.width); !p.open[cell] {
			p.say("open " + cell)
			return
		}
	}
}

// misbehave reports whether it has answered.
func (p *fakeBot) misbehave() bool {
	switch p.act {
	case "exit", "starts-once":
		die("out of cheese")
	case "hang":
		hang()
	case "close":
		os.Stdout.Close()
		hang()
	case "unfinished":
		fmt.Print("open 0 0")
		os.Exit(0)
	case "answer":
		line, _ := strconv.Unquote(p.args[0])
		p.say(line)
		return true
	case "flood":
		for text, _ := strconv.Unquote(p.args[0]); ; {
			fmt.Print(strings.Repeat(text, 1000))
		}
	case "flood-stderr":
		fmt.Fprint(os.Stderr, strings.Repeat("thinking\n", 200_000))
	}
	return false
}

// guess takes the first closed cell of the lowest probability.
func (p *fakeBot) guess(view string, probabilities []string) {
	best, lowest := 0, 2.0
	for i, symbol := range strings.ReplaceAll(view, "/", "") {
		if risk, _ := strconv.ParseFloat(probabilities[i], 64); symbol == '?' && risk < lowest {
			best, lowest = i, risk
		}
	}
	cell := fmt.Sprint(" ", best/p.width, best%p.width)
	if p.act == "greedy-guesser" {
		cell += cell
	}
	p.say("open" + cell)
}

func (p *fakeBot) end() {
	if !p.faulty {
		p.say("ok")
		return
	}
	switch p.act {
	case "exit-at-end":
		die("done")
	case "hang-at-end":
		hang()
	case "exit-after-end":
		p.say("ok")
		os.Exit(0)
	case "hang-after-end":
		p.say("ok")
		hang()
	case "stray-after-end":
		p.say("ok\n" + p.args[0])
	case "late-stray-after-end":
		p.say("ok")
		time.Sleep(20 * time.Millisecond)
		p.say(p.args[0])
	default:
		p.say("ok")
	}
}
