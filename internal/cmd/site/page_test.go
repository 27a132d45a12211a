//go:build tools && !js

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// The published position, of whose 360 layouts 285 are won from (0, 2).
const golf, golfCode = "5x4x5\nHHHHH\nH1HHH\nH3HHH\nHHHHH\n", "afaeaaafXlVxZ"

// A page is the analyser in a window, with a host of its own.
type page struct {
	*programtest.Page
	*host
	t      testing.TB
	screen programtest.Screen
}

func visit(t testing.TB, screen programtest.Screen, engine string) page {
	h := startHost(t, engine)
	p := page{screen.Visit(t, h.url+"#analysis="+golfCode), h, t, screen}
	p.requireShown(golf)
	return p
}

var loads atomic.Int64

// load opens an address as a new document.
func (p page) load(link string) {
	p.t.Helper()
	if !strings.HasPrefix(link, "?") {
		link = fmt.Sprint("?", loads.Add(1), link) // another fragment alone would keep the document
	}
	p.Do(chromedp.Navigate(p.url + link))
}

// open is load for a link that can be read.
func (p page) open(link string) {
	p.t.Helper()
	p.load(link)
	p.Await(`document.querySelector("main:not([hidden]) .board div")`)
}

func cell(i int) string { return fmt.Sprintf("main:not([hidden]) .board div:nth-of-type(%d)", i+1) }

func (p page) address() string { return programtest.Eval[string](p.Page, "location.href") }

func (p page) awaitAddress(ending string) {
	p.t.Helper()
	p.Await(fmt.Sprintf("decodeURIComponent(location.href).endsWith(%q)", ending))
}

func (p page) run(script string) { programtest.Eval[bool](p.Page, "("+script+", true)") }

func (p page) press(keys string, options ...chromedp.KeyOption) {
	p.Do(chromedp.KeyEvent(keys, options...))
}

// pressSpace sends one event for the key and its character, so that the page can keep it from scrolling, as with a keyboard.
func (p page) pressSpace() {
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: " ", Code: "Space", Text: " ", WindowsVirtualKeyCode: ' '})
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: " ", Code: "Space", WindowsVirtualKeyCode: ' '})
}

func (p page) undoByKey() { p.press("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)) }

func (p page) value(selector string) string {
	return programtest.Eval[string](p.Page, fmt.Sprintf("document.querySelector(%q).value", selector))
}

// typeInto replaces a field's text, and stays in the field.
func (p page) typeInto(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.run(fmt.Sprintf("document.querySelector(%q).select()", selector))
	p.press(text)
}

// pick opens a menu and chooses from it.
func (p page) pick(menu, value string) {
	p.t.Helper()
	p.Click(fmt.Sprintf("[popovertarget=%q]", menu))
	p.RequireInSight("#" + menu)
	p.Click(fmt.Sprintf("#%s [value=%q]", menu, value))
}

func (p page) export(size, format string) []byte {
	p.t.Helper()
	return p.Download("position-"+size+"."+format, func() { p.pick("export", format) })
}

// flag sets one in the game, as that is done on the screen.
func (p page) flag(i int) {
	p.t.Helper()
	if !p.screen.Touch {
		p.Click(cell(i), chromedp.ButtonRight)
		return
	}
	p.Click("#flagging")
	p.Click(cell(i))
	p.Click("#flagging")
}

// middle returns where a cell is in the window.
func (p page) middle(i int) (x, y float64) {
	at := programtest.Eval[[2]float64](p.Page, fmt.Sprintf("(box => [box.x + box.width / 2, box.y + box.height / 2])(document.querySelector(%q).getBoundingClientRect())", cell(i)))
	return at[0], at[1]
}

// awaitMarked waits until a cell has a class of board.css.
func (p page) awaitMarked(i int, mark string) {
	p.t.Helper()
	p.Await(fmt.Sprintf("document.querySelector(%q)", cell(i)+"."+mark))
}

// give pastes a text, or drops it as a file if it has a name.
func (p page) give(name, text string) {
	p.run(fmt.Sprintf(`((name, text) => {
		const data = new DataTransfer();
		name ? data.items.add(new File([text], name)) : data.setData("text/plain", text);
		document.body.dispatchEvent(name ? new DragEvent("drop", {dataTransfer: data, bubbles: true}) : new ClipboardEvent("paste", {clipboardData: data, bubbles: true}));
	})(%q, %q)`, name, text))
}

// shortcut presses Ctrl and a key, with the editing command that the system would add.
func (p page) shortcut(key, command string) {
	p.press(key, chromedp.KeyModifiers(chromedp.ModifierCtrl), func(event *input.DispatchKeyEventParams) {
		if event.Type != "keyUp" {
			event.Commands = []string{command}
		}
	})
}

// picture takes a screenshot in the light and in the dark.
func (p page) picture(name string) {
	if os.Getenv("SWEEPLAB_TEST_PICTURES") == "" {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		p.Screenshot(name + "-" + scheme)
	}
}

func call[Params, Result any](p page, command cdp.Command[Params, Result], params Params) {
	p.t.Helper()
	p.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	}))
}

func read(t testing.TB, text string) boardfile.Marked {
	marked, err := boardfile.ReadPosition(strings.NewReader(text), "text", boardfile.PositionOptions{})
	require.NoError(t, err)
	return marked
}

// boardText is what the editor's cells say, once the page has read its address.
const boardText = `(document.querySelector("#editor").hidden || document.querySelector("#editor").inert ? "" :
	Array.from(document.querySelectorAll("#editor .board div"), e => e.textContent).join())`

// cellTexts returns the boardText of a position, with the odds of analyze or without any.
func cellTexts(t testing.TB, marked boardfile.Marked) (withOdds, without string) {
	a, err := analysis.New(marked.Position, marked.Flags)
	if _, clashes := errors.AsType[*analysis.Conflict](err); !clashes {
		require.NoError(t, err)
	}
	var texts, numbers []string
	for c := range marked.Position.Size().Cells() {
		number := strings.TrimPrefix(fmt.Sprint(max(marked.Position.Number(c), 0)), "0")
		text := number
		if err == nil && marked.Position.Number(c) == board.Closed && !slices.Contains(marked.Ignored, c) {
			text = strings.TrimPrefix(english.WholePercent(a.Risk(c)), "100")
		}
		texts = append(texts, text)
		numbers = append(numbers, number)
	}
	return strings.Join(texts, ","), strings.Join(numbers, ",")
}

// requireShown checks that the page comes to show a position with the odds of analyze, and that its address holds it.
func (p page) requireShown(text string) {
	p.t.Helper()
	want := read(p.t, text)
	withOdds, _ := cellTexts(p.t, want)
	p.Await(fmt.Sprintf(`%s === %q && document.querySelector("#summary").ariaBusy === "false" && !document.querySelector("#progress").textContent`, boardText, withOdds))
	got := read(p.t, p.address())
	require.Equal(p.t, want.Position.String(), got.Position.String())
	require.Equal(p.t, want.Position.Size(), got.Position.Size())
	require.Equal(p.t, want.Flags, got.Flags)
}

func expert(t testing.TB) string {
	text, err := os.ReadFile("../../../docs/images/heatmap.mine")
	require.NoError(t, err)
	return string(text)
}

// checks are what must hold of the page, by name. Each begins by opening a link.
type checks map[string]func(page)

// run makes them on the screens, which each have one window.
func (c checks) run(t *testing.T, engine string, screens ...programtest.Screen) {
	t.Parallel()
	programtest.ShareBrowser(t)
	for _, screen := range screens {
		t.Run(screen.Name, func(t *testing.T) {
			h := startHost(t, engine)
			window := screen.Visit(t, "about:blank")
			for _, name := range slices.Sorted(maps.Keys(c)) {
				t.Run(name, func(t *testing.T) {
					defer h.mend()
					defer func() { t.Log("the last address:", programtest.Eval[string](window, "location.href")) }()
					c[name](page{window.For(t), h, t, screen})
				})
			}
			for _, request := range window.Requests() {
				assert.Regexp(t, "^(blob:)?http://127.0.0.1:", request)
			}
		})
	}
}

var bothScreens = []programtest.Screen{programtest.Laptop, programtest.Phone}
