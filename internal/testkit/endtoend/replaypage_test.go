//go:build tools

package endtoend

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
)

func startPlainWeb(t *testing.T) (address string) {
	cmd := exec.CommandContext(t.Context(), "sweeplab", "web", "--no-open")
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	address, err = bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(address)
}

// It is not parallel, since another test's server would take the port.
func TestAReplaysPositionKeepsItsOddsInAPlainWebAndInAnalyze(t *testing.T) {
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", boardpage.AnalyserAddress)
	if err != nil {
		programtest.Lack(t, err.Error())
	}
	require.NoError(t, free.Close())
	first, second := startPlainWeb(t), startPlainWeb(t)
	require.NotEqual(t, first, second)

	// This solver leaves the guaranteed cells closed, and opens a mine in the corner.
	html := output(t, "", "", "ownlab", "replay", "--board", "9x9_10", "--start", "opening@4,4", "-s", "1", "--solver", "mine", "--format", "html")
	address := programtest.Serve(t, html)
	programtest.OnScreens(t, func(t *testing.T, screen programtest.Screen) {
		p := screen.Visit(t, address)
		require.Contains(t, p.Texts(".caption")[0], "13.89%", "10 mines in the 72 cells outside the opening, not in all 81")
		p.Click("#end")
		assert.Equal(t, []string{"The end: mine at (0, 0), risk 13.89%"}, p.Texts(".caption"))

		dir, name := t.TempDir(), "board-9x9_10-seed-1-mine-end.mine"
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), p.Download(name, func() { p.Click(".save") }), 0o666))
		assert.Contains(t, output(t, dir, "", "sweeplab", "analyze", name, "--format", "json"), "0.13888")

		link := func() string { return programtest.Eval[string](p, `document.querySelector(".analyse").href`) }
		plain := link()
		require.True(t, strings.HasPrefix(plain, first+"#"), plain)
		assert.Equal(t, []string{"sweeplab web"}, p.Texts("#serve code"))

		p.Fill("#analyser", "ftp://x")
		p.AwaitText("#bad-address", "no address")
		p.Fill("#analyser", strings.Trim(strings.TrimPrefix(second, "http:"), "/"))
		assert.Equal(t, strings.Replace(plain, first, second, 1), link())

		p.Do(chromedp.Navigate(plain))
		p.Await(`document.querySelectorAll("#editor .board .p14").length === 72 && document.querySelectorAll("#editor .board .p0").length === 9`)
	})
}
