//go:build tools

package programtest

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSeesScriptsAndRequests(t *testing.T) {
	page := OpenPage(t, `<link rel="icon" href="data:,"><p>before</p><img src="picture.png"><script>document.querySelector("p").textContent = "after"</script>`)
	assert.Equal(t, []string{"after"}, page.Texts("p"))
	assert.Eventually(t, func() bool {
		return strings.HasSuffix(strings.Join(page.Requests(), " "), "/picture.png")
	}, time.Minute, 10*time.Millisecond)
}

func TestProgramSeesTheSizeAndTheKeys(t *testing.T) {
	term := StartTerminal(t, 50, 12, "sh", "-c", `stty size; read -r word; printf '\033[1m%s\033[m\n' "<$word>"; exit 3`)
	term.Await(`^12 50$`)
	term.Press("a", "Space", "b", "Enter")
	status, text := term.Wait()
	assert.Equal(t, 3, status)
	assert.Equal(t, "12 50\na b\n<a b>\n\n", text)
	assert.Contains(t, term.Styled(), "\x1b[1m<a b>")
}

func TestScreensPointAndSee(t *testing.T) {
	address := Serve(t, `<!DOCTYPE html><meta name="viewport" content="width=device-width">
		<button onclick="this.textContent = event.pointerType + ' ' + innerWidth">press</button>
		<div style="height: 40px; overflow: auto"><p id="clipped" style="height: 60px"></p></div>
		<p id="covered">text</p><p style="position: fixed; inset: 60px 0 0; background: red"></p>
		<p id="far" style="margin-top: 800px">text</p>`)
	OnScreens(t, func(t *testing.T, screen Screen) {
		p := screen.Visit(t, address)
		p.Click("button")
		assert.Equal(t, []string{map[Screen]string{Laptop: "mouse 1366", Phone: "touch 390"}[screen]}, p.Texts("button"))
		p.RequireInSight("button")
		for selector, reason := range map[string]string{"#clipped": "clipped", "#covered": "beneath", "#far": "overruns", "#absent": "none"} {
			assert.Contains(t, p.OutOfSight(selector), reason)
		}
	})
}
