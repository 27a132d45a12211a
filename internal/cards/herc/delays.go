package herc

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// DelaysFile is the original's name for it, and MaxDelaysFile its largest size.
const (
	DelaysFile    = "cakanje.txt"
	MaxDelaysFile = 1 << 20
)

const longestDelay = time.Hour

// Delays give people time to follow the game. They are on nobody's clock.
type Delays struct {
	afterBot, beforeMoving, beforeClearing time.Duration
}

// DefaultDelays are the original's.
var DefaultDelays = Delays{500 * time.Millisecond, 750 * time.Millisecond, 750 * time.Millisecond}

// ParseDelays reads lines of KEY = MILLISECONDS, with # comments. A missing key keeps its default.
func ParseDelays(text string) (Delays, error) {
	d, seen := DefaultDelays, make(map[*time.Duration]bool)
	for number, line := range userfile.Lines(text) {
		if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) == "" {
			continue
		}
		if err := d.set(line, seen); err != nil {
			return d, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return d, nil
}

func (d *Delays) set(line string, seen map[*time.Duration]bool) error {
	const afterBot, beforeMoving, beforeClearing = "CAKANJE_PO_RACUNALNIKOVI_POTEZI", "CAKANJE_PRED_PREMIKOM_STIHA", "CAKANJE_PRED_ZAPRTJEM_STIHA"
	key, value, found := strings.Cut(line, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	delay := map[string]*time.Duration{afterBot: &d.afterBot, beforeMoving: &d.beforeMoving, beforeClearing: &d.beforeClearing}[strings.ToUpper(key)]
	ms, err := strconv.ParseInt(value, 10, 64)
	switch {
	case !found:
		return errors.New("write KEY = MILLISECONDS")
	case delay == nil:
		return fmt.Errorf("unknown key %.60q: use %s, %s or %s", key, afterBot, beforeMoving, beforeClearing)
	case err != nil || ms < 0 || ms > longestDelay.Milliseconds():
		return fmt.Errorf("%.20q is no delay: give whole milliseconds from 0 to %d", value, longestDelay.Milliseconds())
	case seen[delay] && delay.Milliseconds() != ms:
		return fmt.Errorf("%s has another value above: keep one", key)
	}
	*delay, seen[delay] = time.Duration(ms)*time.Millisecond, true
	return nil
}
