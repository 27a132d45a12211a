package tournament

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

// Budget is the one setting of a game's strong bot, as in strong:KEY=N.
type Budget struct {
	Key           string
	Default, Most int
}

// Parse returns the N in a bot's name, or the default if the name has no setting.
func (b Budget) Parse(bot string) (int, error) {
	_, setting, isSet := strings.Cut(bot, ":")
	if !isSet {
		return b.Default, nil
	}
	digits, found := strings.CutPrefix(setting, b.Key+"=")
	n, err := strconv.Atoi(digits)
	if !found || err != nil || n < 1 || n > b.Most {
		return 0, fmt.Errorf("its one setting is %s=N, from 1 to %d", b.Key, b.Most)
	}
	return n, nil
}

// ParseCommand returns the words of the COMMAND in exec:COMMAND, whose program must exist.
func ParseCommand(command string) ([]string, error) {
	args, err := process.SplitCommand(command)
	if err == nil {
		_, err = process.Find(args[0], "")
	}
	return args, err
}

// maxSignals is how often a bot is ended by a signal in one game before that counts as its own doing.
const maxSignals = 3

// An Attempt is one try at a game or a turn.
type Attempt struct {
	// Fault is a bot's failure, if there was one.
	Fault error
	// Spare is the least time that a clock had left. It is below 0 if one ran out.
	Spare time.Duration
}

// Replay calls play until the last attempt is the bots' own doing: again if a signal
// ended a bot, and alone, with a meter, if one ran out of time. Its error is no bot's loss.
func Replay(ctx context.Context, play func(*process.ContentionMeter) Attempt) error {
	var last Attempt
	pastSignals := func(meter *process.ContentionMeter) {
		for range maxSignals {
			last = play(meter)
			if !errors.Is(last.Fault, process.ErrSignalled) {
				return
			}
		}
	}
	err := process.PlayShared(ctx, func() error {
		pastSignals(nil)
		return nil
	})
	if err != nil || last.Spare >= 0 {
		return err
	}
	err = process.PlayAlone(ctx, func(meter *process.ContentionMeter) (time.Duration, error) {
		pastSignals(meter)
		return last.Spare, nil
	})
	if errors.Is(err, process.ErrBusy) {
		return fmt.Errorf("a bot ran out of time, and %w: try again when it is quieter", err)
	}
	return err
}
