//go:build unix

package tarok

import (
	"io"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestASuspendedServerChargesNoClientForIt(t *testing.T) {
	listener := listen(t)
	conn := dial(t, listener, "AVE a\n")
	bot := gather(t.Context(), t, listener, 1).Entrants(600 * time.Millisecond)[0].New(0)
	time.AfterFunc(20*time.Millisecond, func() {
		assert.NoError(t, exec.Command("sh", "-c", "kill -STOP $PPID; sleep 0.8; kill -CONT $PPID").Run())
		_, _ = io.WriteString(conn, "MHM\n")
	})
	assert.NoError(t, bot.Start(Contract{}))
}
