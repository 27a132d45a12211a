package bot

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/solver"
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
