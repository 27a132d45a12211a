//go:build tools

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

const noDelays = "CAKANJE_PO_RACUNALNIKOVI_POTEZI = 0\nCAKANJE_PRED_PREMIKOM_STIHA = 0\nCAKANJE_PRED_ZAPRTJEM_STIHA = 0\n"

// hercWindow is a referee with seed 1, in a folder of its own.
type hercWindow struct {
	*exec.Cmd
	address string
}

func startHercWindow(t *testing.T, delays string, args ...string) hercWindow {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "cardlab", append([]string{"herc", "--window", "--no-open", "-s", "1", "-q"}, args...)...)
	cmd.Dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, "cakanje.txt"), []byte(delays), 0o666))
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	launch(t, cmd)
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	return hercWindow{cmd, strings.TrimSpace(address)}
}

// logWithoutTimes reads a log in the window's folder.
func (w hercWindow) logWithoutTimes(t *testing.T, name string) string {
	t.Helper()
	log, err := os.ReadFile(filepath.Join(w.Dir, name))
	require.NoError(t, err)
	return regexp.MustCompile(` \d{4}-\S+`).ReplaceAllString(string(log), "")
}

func hand(p *programtest.Page, seat int) []string {
	return programtest.Eval[[]string](p, fmt.Sprintf(`Array.from(document.querySelectorAll("#seat%d button"), e => e.dataset.card)`, seat))
}

// clickLastLegal waits for the turn of a person with so many cards, and returns the card.
func clickLastLegal(p *programtest.Page, cards int) string {
	p.Await(fmt.Sprintf(`document.querySelectorAll(".asked button").length == %d`, cards))
	card := programtest.Eval[string](p, `Array.from(document.querySelectorAll(".asked button:enabled")).at(-1).dataset.card`)
	p.Click("[data-card=" + card + "]")
	return card
}

func TestAClickedGameOfHercIsTheTypedOne(t *testing.T) {
	t.Parallel()
	seats := []string{"random", "-", "<b>x</b>=first", "strong"}
	w := startHercWindow(t, noDelays, append(seats, "-d", "clicked")...)
	p := programtest.Visit(t, w.address)

	p.AwaitText("#status", "Seat 1: click a card.")
	assert.Equal(t, []string{"random", "human", "<b>x</b>", "strong"}, p.Texts(".name"))
	assert.Equal(t, strings.Fields("sA sK sT s4 s2 pK pT p8 p6 a9 a6 a3 r6"), hand(p, 3))
	illegal := programtest.Eval[string](p, `document.querySelector(".asked button:disabled").dataset.card`)
	p.Click("[data-card=" + illegal + "]")
	programtest.Eval[bool](p, `(e => (e.disabled = false, e.click(), e.disabled = true))(document.querySelector(".asked button:disabled"))`)
	p.AwaitText("#message", illegal+" is not allowed")

	var typed string
	for cards := 13; cards > 0; cards-- {
		if cards == 7 {
			p.Reload()
		}
		typed += clickLastLegal(p, cards) + "\n"
	}
	p.AwaitText("#outcome", "score")
	p.Reload()
	p.AwaitText("#outcome", "score")

	text := exec.CommandContext(t.Context(), "cardlab", append([]string{"herc", "-s", "1", "-d", "typed"}, seats...)...)
	text.Dir, text.Stdin = w.Dir, strings.NewReader(typed)
	said, err := text.Output()
	require.NoError(t, err)
	points := strings.Join(p.Texts("#points td"), ", ")
	assert.Contains(t, string(said), fmt.Sprintf("Points: [%s, %[1]s]", points))
	assert.Equal(t, p.Texts("#points td"), p.Texts("#totals td"))
	assert.Equal(t, w.logWithoutTimes(t, "typed"), w.logWithoutTimes(t, "clicked"))

	p.Click("#next")
	p.AwaitText("#game", "Game 2.")
	p.AwaitText("#status", "Seat 1: click a card.")
	require.NoError(t, w.Process.Kill())
	p.AwaitText("#message", "The referee has stopped")
	assert.Len(t, hand(p, 1), 13)
}

func TestHiddenHandsNeverReachThePage(t *testing.T) {
	t.Parallel()
	w := startHercWindow(t, noDelays, "-", "first", `bad=exec:hercbot turn "play r2"`, "first", "-h")
	var (
		mutex sync.Mutex
		sent  bytes.Buffer
	)
	referee, err := url.Parse(w.address)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(referee)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	proxy.ModifyResponse = func(answer *http.Response) error {
		body, err := io.ReadAll(answer.Body)
		answer.Body = io.NopCloser(bytes.NewReader(body))
		mutex.Lock()
		defer mutex.Unlock()
		sent.Write(body)
		return err
	}
	recorder := httptest.NewServer(proxy)
	t.Cleanup(recorder.Close)

	p := programtest.Visit(t, recorder.URL+"/")
	p.AwaitText("#status", "Seat 0: click a card.")
	assert.Equal(t, make([]string, 13), hand(p, 2))
	assert.Len(t, p.Texts("#seat2 .back"), 13)
	p.Click("[data-card=s5]")
	p.AwaitText("#forfeit", "Seat 2, bad, forfeits: an illegal card (r2).")
	assert.Equal(t, []string{"0", "208"}, p.Texts("#points td"))

	mutex.Lock()
	defer mutex.Unlock()
	_, scenes, _ := strings.Cut(sent.String(), `{"version"`)
	named := regexp.MustCompile(`\b[spar][AKQJT2-9]\b`).FindAllString(scenes, -1)
	assert.Subset(t, strings.Fields("s5 s3 pJ p3 p2 aA aQ aJ a8 a7 rA rK r9  s9 r2"), named, "the person's hand, and what was played")
	assert.Contains(t, named, "s9")
}

func TestTheWindowAnnouncesACrashWithItsCause(t *testing.T) {
	t.Parallel()
	p := programtest.Visit(t, startHercWindow(t, noDelays, "first", "bad=exec:hercbot turn exit", "first", "first").address)
	p.AwaitText("#forfeit", "Seat 1, bad, forfeits: a crash")
	p.AwaitText("#forfeit", "last words")
	p.Click("#next")
	p.AwaitText("#totals td", "416")
}

func TestTheWindowWaitsAsTheDelaysFileSays(t *testing.T) {
	t.Parallel()
	const held = "\ufeff# as Notepad saves it\r\nCAKANJE_PO_RACUNALNIKOVI_POTEZI=0\r\nCAKANJE_PRED_PREMIKOM_STIHA = 0\r\nCAKANJE_PRED_ZAPRTJEM_STIHA = 3600000\r\n"
	p := programtest.Visit(t, startHercWindow(t, held, "first", "first", "first", "first").address)
	for range 2 {
		p.AwaitText("#seat3 .captured", "40 captured")
		assert.Len(t, p.Texts(`#trick[data-stage="taken"][data-turn="3"] .card`), 4)
		assert.Len(t, hand(p, 3), 12)
		p.Reload()
	}
}
