package bot

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// revision is raised when the referee's part of a bot's game changes its moves.
const revision = 1

// Exec returns the strategy that runs a command. The command is split into
// words as a POSIX shell would, but nothing is expanded and no shell reads it.
// Each {key} in it is a parameter of the strategy, whose value stays one word.
func Exec(command string, options Options) (solver.Strategy, error) {
	words, err := process.SplitCommand(command)
	switch {
	case err != nil:
		return solver.Strategy{}, err
	case !utf8.ValidString(command):
		return solver.Strategy{}, fmt.Errorf("the command %.200q is not UTF-8, so a run cannot record it: rename its files", command)
	}
	b := &execBot{name: "exec:" + command, words: words, options: options, logs: newLogStore(options), warn: options.warnOnce()}
	b.slow = options.warnOfWait(b.name)
	fingerprint := func(s solver.Settings) (map[string]string, error) { return b.files.fingerprint(b.args(s), options.Dir) }
	return solver.Strategy{
		Name: b.name, Summary: "a program that speaks the bot protocol", Revision: revision, Params: paramsOf(words),
		Program: &solver.Program{Dir: options.Dir, Fingerprint: fingerprint},
		New:     b.newSolver,
	}, nil
}

// An execBot makes the solvers of one command, for several workers at once.
type execBot struct {
	// name is the solver as users spell it, as in "exec:python3 bot.py". A run
	// records it, and makes the strategy from it again to verify it.
	name    string
	words   []string
	options Options
	logs    *logStore
	warn    func(string)
	slow    func()
	files   hashedFiles
}

func (b *execBot) args(settings solver.Settings) []string {
	return process.FillWords(b.words, settings.Values())
}

// newSolver starts the bot at once, so that a failure to start stops the run and loses no game.
func (b *execBot) newSolver(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
	name, args := process.FillPlaceholders(b.name, settings.Values()), b.args(settings)
	log, err := b.logs.open(name)
	if err != nil {
		return nil, err
	}
	p := &player{log: log}
	p.connect = func() (*connection, error) {
		if err := b.files.checkUnchanged(args, b.options.Dir); err != nil {
			return nil, err
		}
		return connect(ctx, args, b.options, log, b.slow)
	}
	p.replaced = func(cause error) {
		if ctx.Err() == nil {
			b.warn(fmt.Sprintf("%s had to be started again between games, which cost it none: %v", name, cause))
		}
	}
	p.conn, err = p.connect()
	if err != nil {
		log.close()
		return nil, err
	}
	return p, nil
}

func paramsOf(words []string) (params []solver.Param) {
	for _, key := range process.Placeholders(strings.Join(words, " ")) {
		params = append(params, solver.Text(key, "stands for {"+key+"} in the command"))
	}
	return params
}

// A player is the solver that stands for a bot. What a bot does wrong after
// one game must not cost it the next, so a used process that fails at the start
// of a game is replaced.
type player struct {
	connect  func() (*connection, error)
	replaced func(cause error)
	log      *log
	conn     *connection // nil if it did not start again
	engine   prob.Engine // for a bot that only guesses
	game     solver.Game
	// used says that the process has ended a game, and has not moved since.
	used bool
}

func (p *player) Begin(game solver.Game) error {
	p.game = game
	p.engine.Reset()
	if p.used && p.conn.child.SaidMore() {
		return p.replace(errSaidMore)
	}
	err := p.conn.begin(game)
	if err != nil && p.used {
		return p.replace(err)
	}
	return err
}

var errSaidMore = errors.New(`it printed more than one line in answer to "end"`)

// replace announces the game to a new process. A bot that never gets the game has not lost it.
func (p *player) replace(cause error) (err error) {
	p.conn.child.Kill()
	p.used = false
	p.conn, err = p.connect()
	if err != nil {
		return process.BlameMachine(fmt.Errorf("it did not start again: %w", err))
	}
	if err := p.conn.begin(p.game); err != nil {
		return err
	}
	p.replaced(cause)
	return nil
}

func (p *player) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := p.choose(turn)
	if err != nil && p.used && isLateOK(err) {
		if err := p.replace(errSaidMore); err != nil {
			return answer, err
		}
		return p.choose(turn)
	}
	return answer, err
}

// isLateOK recognises the answer to a game line in place of the first move,
// which shows that a spare ok from the game before was taken for it.
func isLateOK(err error) bool {
	f, ok := errors.AsType[*fault](err)
	return ok && isOK([]byte(f.answer))
}

func (p *player) choose(turn solver.Turn) (answer solver.Answer, err error) {
	if p.conn.guesses {
		answer, err = p.deduceOrGuess(turn)
		answer.Assisted = true
		return answer, err
	}
	answer.Cells, err = p.conn.turn(turn.Position, turn.Left)
	p.used = p.used && err != nil
	return answer, err
}

func (p *player) deduceOrGuess(turn solver.Turn) (solver.Answer, error) {
	began := awake.Now()
	cells, err := p.engine.Safe(turn.Position)
	if err != nil || len(cells) > 0 {
		return solver.Answer{Cells: cells}, err
	}
	odds, err := p.engine.Odds(turn.Position)
	if err != nil {
		return solver.Answer{}, err
	}
	if turn.Left != solver.NoClock {
		turn.Left -= awake.Now() - began
	}
	cells, err = p.conn.guess(turn.Position, odds.Mine, turn.Left)
	p.used = p.used && err != nil
	return solver.Answer{Cells: cells, Estimated: !odds.Exact()}, err
}

func (p *player) End(result solver.Result) error {
	p.used = true
	return p.conn.end(result)
}

func (p *player) Close() error {
	if p.conn != nil {
		p.conn.close()
	}
	p.log.close()
	return nil
}

// hashedFiles remembers the files of a bot as a run recorded them, by their paths.
// A process that started from other files would be another solver.
type hashedFiles struct{ byPath sync.Map }

type hashedFile struct {
	hash     string
	modified time.Time
}

// fingerprint hashes the files of a command, by their names.
func (f *hashedFiles) fingerprint(args []string, dir string) (map[string]string, error) {
	paths, err := process.Files(args, dir)
	if err != nil {
		return nil, err
	}
	hashes := make(map[string]string, len(paths))
	for name, path := range paths {
		file, err := hashFile(path)
		if err != nil {
			return nil, err
		}
		f.byPath.Store(path, file)
		hashes[name] = file.hash
	}
	return hashes, nil
}

// checkUnchanged fails if a file of the command is not as its latest fingerprint found it.
func (f *hashedFiles) checkUnchanged(args []string, dir string) error {
	paths, _ := process.Files(args, dir) // starting the program reports that it is missing
	for _, path := range paths {
		stored, hashed := f.byPath.Load(path)
		info, err := os.Stat(path)
		if !hashed || err != nil || info.ModTime().Equal(stored.(hashedFile).modified) {
			continue
		}
		if now, err := hashFile(path); err != nil || now.hash != stored.(hashedFile).hash {
			return fmt.Errorf("its file %s has changed since the run began: restore it, and name no file that the bot writes in its command", path)
		}
	}
	return nil
}

// hashFile spells the SHA-256 in hexadecimal.
func hashFile(path string) (hashedFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return hashedFile{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return hashedFile{}, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hashedFile{hex.EncodeToString(hash.Sum(nil)), info.ModTime()}, err
}
