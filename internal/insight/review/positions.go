package review

import (
	"fmt"
	"os"
	"regexp"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
)

// savedName matches the names that SavePositions gives, and no others.
var savedName = regexp.MustCompile(`^\d{2,3}-seed\d+-move\d+\.mine$`)

// SavePositions saves the costliest decisions as .mine files, in place of those
// of an earlier review. It makes the folder if need be, and leaves its other files.
func (r *Review) SavePositions(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Type().IsRegular() && savedName.MatchString(entry.Name()) {
			if err := os.Remove(userfile.Resolve(entry.Name(), dir)); err != nil {
				return err
			}
		}
	}
	for n, d := range r.Costliest {
		name := fmt.Sprintf("%02d-seed%d-move%d.mine", n+1, d.Seed, d.Move)
		if err := userfile.Create(userfile.Resolve(name, dir), d.mineFile(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// mineFile has the moves below the grid, where the format's readers stop.
func (d *Decision) mineFile() []byte {
	made := "none"
	if d.Kind != Forfeit {
		made = d.Chosen.inWords()
	}
	if d.Chord != nil {
		made += fmt.Sprintf(", with all of %v", d.Chord)
	}
	return fmt.Appendf(replay.MineFile(d.position(d.transcript.Start)),
		"\nMove %d was %s.\nMove made: %s\nBetter move: %s\nCells are (row, column), counted from 0.\n",
		d.Move, d.Description(), made, d.Reference.inWords())
}

func (c Choice) inWords() string {
	return fmt.Sprintf("%v, risk %s, value %s", c.Cell, english.Percent(c.Risk, 1), english.Percent(c.Value, 1))
}
