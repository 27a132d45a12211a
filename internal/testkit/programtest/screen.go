//go:build tools

package programtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// A Screen is a window's size, and whether a finger or a mouse points at it.
type Screen struct {
	Name          string
	Width, Height int64
	Touch         bool
}

// The screens that pages are made for.
var (
	Laptop = Screen{"laptop", 1366, 650, false}
	Tablet = Screen{"tablet", 820, 1100, true}
	Phone  = Screen{"phone", 390, 720, true}
)

// OnScreens runs a test on a Laptop, a Phone and any others, in one browser.
func OnScreens(t *testing.T, test func(*testing.T, Screen), others ...Screen) {
	t.Helper()
	ShareBrowser(t)
	for _, screen := range append([]Screen{Laptop, Phone}, others...) {
		t.Run(screen.Name, func(t *testing.T) { test(t, screen) })
	}
}

// Visit loads the address of a server that the test has started on 127.0.0.1.
func (s Screen) Visit(t testing.TB, address string) *Page {
	t.Helper()
	p := &Page{t: t, tab: newTab(t), url: address, touch: s.Touch}
	require.NoError(t, chromedp.Listen(p.tab, p.record))
	p.Do(s.emulate(), chromedp.Navigate(address))
	return p
}

func (s Screen) emulate() chromedp.Action[chromedp.Void] {
	if s.Touch {
		return chromedp.EmulateViewport(s.Width, s.Height, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	return chromedp.EmulateViewport(s.Width, s.Height)
}

// Settle waits until the page has drawn what it has to draw.
func (p *Page) Settle() {
	p.t.Helper()
	Eval[bool](p, `(window.drawn = false, requestAnimationFrame(() => requestAnimationFrame(() => window.drawn = true)), true)`)
	p.Await("window.drawn")
}

// Click scrolls to the first element that matches a CSS selector, and clicks it or, on a touch screen, taps it.
// Options, such as another button, always take the mouse.
func (p *Page) Click(selector string, options ...chromedp.MouseOption) {
	p.t.Helper()
	p.Await(fmt.Sprintf("document.querySelector(%q).checkVisibility()", selector))
	at := Eval[[2]float64](p, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + Math.min(box.width / 2, 12), box.y + box.height / 2];
	})(document.querySelector(%q))`, selector))
	if p.touch && len(options) == 0 {
		p.Tap(at[0], at[1])
	} else {
		p.Do(chromedp.MouseClickXY(at[0], at[1], options...))
	}
}

// Tap puts a finger on a point of the window and lifts it.
func (p *Page) Tap(x, y float64) {
	p.t.Helper()
	p.Settle() // a touch is aimed at what was last drawn
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(p.tab, input.DispatchTouchEvent, event)
		require.NoError(p.t, err)
	}
	p.Settle() // the click follows the touch
}

// obstacle is a function that says why an element cannot be wholly seen, or else returns "".
const obstacle = `e => {
	if (!e.checkVisibility()) return "it is hidden";
	const own = e.getBoundingClientRect(), name = e => e.cloneNode().outerHTML, root = document.documentElement;
	const overruns = (x, y, {clientWidth, clientHeight}) => own.left < x - 1 || own.top < y - 1 || own.right > x + clientWidth + 1 || own.bottom > y + clientHeight + 1;
	if (overruns(0, 0, root)) return "it overruns the window, at " + JSON.stringify(own);
	for (let box = e.parentElement; box !== root; box = box.parentElement) {
		const {x, y} = box.getBoundingClientRect();
		if (getComputedStyle(box).overflow !== "visible" && overruns(x + box.clientLeft, y + box.clientTop, box)) return "it is clipped by " + name(box);
	}
	const top = document.elementFromPoint(own.x + own.width / 2, own.y + own.height / 2);
	for (let over = top; over && !over.contains(e); over = over.parentElement) {
		if (!e.contains(over) && /sticky|fixed/.test(getComputedStyle(over).position)) return "it is beneath " + name(over);
	}
	return "";
}`

// OutOfSight says why the elements that match a CSS selector are not all wholly in the window, unclipped
// by any scrolling box, and clear of sticky bars and messages. If there are some and they are, it returns "".
func (p *Page) OutOfSight(selector string) string {
	p.t.Helper()
	reasons := Eval[[]string](p, fmt.Sprintf("Array.from(document.querySelectorAll(%q), %s)", selector, obstacle))
	if len(reasons) == 0 {
		return "there is none"
	}
	for i, reason := range reasons {
		if reason != "" {
			return fmt.Sprintf("match %d: %s", i+1, reason)
		}
	}
	return ""
}

// RequireInSight fails the test if what any of the selectors matches is OutOfSight.
func (p *Page) RequireInSight(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		require.Empty(p.t, p.OutOfSight(selector), selector)
	}
}

// Screenshot saves a picture of the window, if SWEEPLAB_TEST_PICTURES names a folder for it.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("SWEEPLAB_TEST_PICTURES")
	if dir == "" {
		return
	}
	picture, err := chromedp.Run(p.tab, chromedp.CaptureScreenshot())
	require.NoError(p.t, err)
	file := strings.ReplaceAll(p.t.Name(), "/", "-") + "-" + name + ".png"
	require.NoError(p.t, os.WriteFile(filepath.Join(dir, file), picture, 0o666))
}
