package tournament

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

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
