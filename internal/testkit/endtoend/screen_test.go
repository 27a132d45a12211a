package endtoend

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/internal/testkit/terminaltest"
)

func TestATerminalGetsOneScreenWithTheConclusionLast(t *testing.T) {
	t.Parallel()
	const run = "sweeplab run -n 20 --solver a=prob --solver b=prob --solver random"
	for command, want := range map[string]string{
		run: `\AScore out of 15.*\n.*\n Rank .* Board 4\n.*\n +=1 +a (?s:.*)\n\na and b tie for first.*\s*\z`,
		run + " --board 9x9_10 -o out >/dev/null; sweeplab report out":                  `\AWin rate \(%\) on 9x9_10, start contest(?s:.*)tie for first.*\s*\z`,
		"sweeplab compare prob random --board 1":                                        `\AScore(?s:.*)\nVerdict: prob is better than random\.\s*\z`,
		"ownlab tune mine --param cell=0..3 --board 3 -n 2 --generations 1 2>/dev/null": `\AThe tuned(?s:.*)\nVerdict: .*\n\nTuned solver: .*\s*\z`,
		run + " --full":            `(?m)^Digest: `,
		run + " | cat":             `(?m)^Digest: `,
		run + " --format markdown": `(?m)^Digest: `,
	} {
		// The wrapper's two lines follow the 30.
		status, text := terminaltest.Start(t, 80, 32, "sh", "-c", `cd "$0"; `+command, t.TempDir()).Wait()
		assert.Zero(t, status, command)
		assert.Regexp(t, want, text, command)
	}
}
