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
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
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

func (w hercWindow) proxy(t *testing.T) *httputil.ReverseProxy {
	t.Helper()
	referee, err := url.Parse(w.address)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(referee)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	return proxy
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

	p.AwaitText("#status", "Seat 1: choose a card.")
	assert.Equal(t, []string{"random", "human", "<b>x</b>", "strong"}, p.Texts(".name"))
	assert.Equal(t, strings.Fields("sA sK sT s4 s2 pK pT p8 p6 a9 a6 a3 r6"), hand(p, 3))
	illegal := programtest.Eval[string](p, `document.querySelector(".asked button:disabled").dataset.card`)
	p.Click("[data-card=" + illegal + "]")
	programtest.Eval[bool](p, `(e => (e.disabled = false, e.click(), e.disabled = true))(document.querySelector(".asked button:disabled"))`)
	p.AwaitText("#message", strings.ToUpper(illegal)+" is not allowed")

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
	p.AwaitText("#status", "Seat 1: choose a card.")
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
	proxy := w.proxy(t)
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
	p.AwaitText("#status", "Seat 0: choose a card.")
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

func awaitTurn(p *programtest.Page, cards int) {
	p.Await(fmt.Sprintf(`document.querySelectorAll(".asked button").length == %d`, cards))
}

func TestTheTableFitsAndNoCardIsPlayedByAccident(t *testing.T) {
	t.Parallel()
	programtest.OnScreens(t, func(t *testing.T, screen programtest.Screen) {
		w := startHercWindow(t, noDelays, "-", "first", "a-bot-with-a-rather-long-name-of-its-own=first", "first")
		var (
			broken atomic.Bool
			plays  atomic.Int32
		)
		proxy := w.proxy(t)
		network := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/api/play" {
				plays.Add(1)
				if broken.Load() {
					panic(http.ErrAbortHandler)
				}
			}
			proxy.ServeHTTP(out, r)
		}))
		t.Cleanup(network.Close)
		p := screen.Visit(t, network.URL+"/")
		awaitTurn(p, 13)
		p.RequireInSight("#status, #game, .name, .captured, #seat0 button")
		play := func(card string) {
			if screen.Touch {
				p.Click("[data-card=" + card + "]")
			}
			p.Click("[data-card=" + card + "]")
		}

		if screen.Touch {
			p.Click("[data-card=s5]")
			p.Click("[data-card=pJ]")
			p.AwaitText("#status", "Tap the jack of spades again")
			p.Screenshot("picked")
			assert.Zero(t, plays.Load())
			assert.True(t, programtest.Eval[bool](p, `Array.from(document.querySelectorAll("#seat0 button")).every(e => {
				const {left, right, y, height} = e.getBoundingClientRect();
				return right - left >= 44 && [left + 2, right - 2].every(x => e.contains(document.elementFromPoint(x, y + height / 2)));
			})`), "each card is whole, and as wide as a finger")
			assert.Equal(t, "seat0", programtest.Eval[string](p, `(({x, y}) => document.elementFromPoint(x + 20, y - 12).closest(".seat").id)(document.querySelector("#seat0 button").getBoundingClientRect())`), "the name above the hand is its own")
		} else {
			p.Click("[data-card=s5]", chromedp.ClickCount(2))
			p.Settle()
			assert.Zero(t, plays.Load(), "the second half of a double click")
		}

		broken.Store(true)
		play("s5")
		p.AwaitText("#message", "That did not reach the referee. Try again.")
		p.RequireInSight("#message, #seat0 button")
		p.Screenshot("failed")
		broken.Store(false)
		play("s3")
		awaitTurn(p, 12)
		assert.Contains(t, hand(p, 0), "s5", "the click that failed is not played later")
		assert.Contains(t, p.OutOfSight("#message"), "hidden")
		p.RequireInSight("#trick .card, #seat0 button")
		p.Screenshot("trick")

		assert.True(t, programtest.Eval[bool](p, `document.activeElement.matches("#seat0 .hand")`), "the focus stays with the hand, but on no card")
		p.Do(chromedp.KeyEvent(kb.ArrowRight))
		for cards := 12; cards > 0; cards-- {
			awaitTurn(p, cards)
			p.Do(chromedp.KeyEvent(kb.Enter))
		}
		p.AwaitText("#outcome", "score")
		p.RequireInSight("#outcome, #totals, #next")
		p.Screenshot("result")
		p.Do(chromedp.KeyEvent(kb.Enter))
		p.AwaitText("#game", "Game 2.")
	})
}
