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
